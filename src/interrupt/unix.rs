//! Signals. Handlers use only atomics and calls that POSIX allows there.
#![allow(unsafe_code, reason = "the standard library has no way to handle a signal")]

use super::{ASKED, HEARD, PATIENCE_SECONDS};
use libc::{SIG_DFL, SIGALRM, SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Listens until it is dropped.
pub(crate) struct Listener(Vec<c_int>);

impl Listener {
    /// A signal that the program handles itself, or ignores as under `nohup`, is left alone.
    pub fn new() -> Self {
        let is_free = |&signal: &c_int| {
            // SAFETY: with no new action, this only fills in the old one, for which zeros are valid.
            unsafe {
                let mut old: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut old) == 0
                    && old.sa_sigaction == SIG_DFL
            }
        };
        let signals = Vec::from_iter([SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_free));
        signals.iter().for_each(|&signal| handle(signal, Some(ask)));
        Self(signals)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.iter().for_each(|&signal| handle(signal, None));
        if ASKED.swap(false, SeqCst) {
            // SAFETY: it only cancels the alarm that `ask` has set.
            unsafe { libc::alarm(0) };
            HEARD.store(false, SeqCst);
        }
    }
}

/// Ends the process as the signal would have, so that a shell knows that it was cut short.
pub(crate) fn pass_on() {
    let signal = SIGNAL.load(SeqCst);
    handle(signal, None);
    // SAFETY: the signal's default action runs no code of this program.
    unsafe { libc::raise(signal) };
}

fn handle(signal: c_int, handler: Option<extern "C" fn(c_int)>) {
    // SAFETY: each handler in this file may run at any moment.
    unsafe { libc::signal(signal, handler.map_or(SIG_DFL, |handler| handler as sighandler_t)) };
}

/// Signals often come in pairs, so a second one at once changes nothing.
extern "C" fn ask(signal: c_int) {
    if !ASKED.swap(true, SeqCst) {
        SIGNAL.store(signal, SeqCst);
        handle(SIGALRM, Some(lose_patience));
        // SAFETY: the alarm has a handler.
        unsafe { libc::alarm(PATIENCE_SECONDS) };
    }
}

/// A game that is still finishing may go on, until it gets the signal again.
extern "C" fn lose_patience(_: c_int) {
    if HEARD.load(SeqCst) { handle(SIGNAL.load(SeqCst), None) } else { pass_on() }
}
