//! A console's events. A shutdown comes to the window instead.
#![allow(unsafe_code, reason = "the standard library has no way to hear a console's events")]

use super::{ASKED, HEARD, PATIENCE_SECONDS};
use std::sync::atomic::Ordering::SeqCst;
use std::{thread::sleep, time::Duration};
use windows_sys::Win32::Foundation::{BOOL, FALSE, STATUS_CONTROL_C_EXIT, TRUE};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

/// Longer than Windows waits for a program whose console is being closed.
const LAST_MOMENTS: Duration = Duration::from_secs(30);

/// Listens until it is dropped.
pub(crate) struct Listener;

impl Listener {
    pub fn new() -> Self {
        // SAFETY: the handler may run on any thread at any moment.
        unsafe { SetConsoleCtrlHandler(Some(ask), TRUE) };
        Self
    }
}

/// Ends the process as Ctrl+C would have, so that a shell knows that it was cut short.
pub(crate) fn pass_on() {
    std::process::exit(STATUS_CONTROL_C_EXIT);
}

impl Drop for Listener {
    /// Windows holds a lock on its handlers while one runs, so one that has been called stays.
    fn drop(&mut self) {
        if !ASKED.load(SeqCst) {
            // SAFETY: it takes back what `new` has added.
            unsafe { SetConsoleCtrlHandler(Some(ask), FALSE) };
        }
    }
}

/// It has a thread of its own. The process ends if it returns `FALSE`, or from a closing console.
extern "system" fn ask(event: u32) -> BOOL {
    if ASKED.swap(true, SeqCst) && event != CTRL_CLOSE_EVENT {
        return FALSE;
    }
    sleep(Duration::from_secs(PATIENCE_SECONDS.into()));
    if event == CTRL_CLOSE_EVENT && HEARD.load(SeqCst) {
        sleep(LAST_MOMENTS);
    }
    HEARD.load(SeqCst).into()
}
