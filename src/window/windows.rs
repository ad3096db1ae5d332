//! What a window needs on Windows: somewhere for its words to go, and ticks while it is held.
#![allow(unsafe_code, reason = "neither winit nor the standard library makes these system calls")]

use crate::{Error, Game};
use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, Once, PoisonError};
use std::{cell::Cell, panic, thread, time::Duration};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW, SendMessageW, WM_CLOSE, WM_CONTEXTMENU,
    WM_ENDSESSION, WM_NCLBUTTONDOWN, WM_NCRBUTTONDOWN, WM_PAINT, WM_SYSCOMMAND,
};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

/// How often a window that is held is offered a frame.
const NUDGE_PERIOD: Duration = Duration::from_millis(8);

/// What the last panic said, if nobody can have read it.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// A released game has no console. If it was started from a terminal, it takes that one.
pub fn prepare() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: a stream that was redirected is given back the handle that it had.
        unsafe {
            let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
            let given = streams.map(|stream| (stream, GetStdHandle(stream)));
            if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
                given.into_iter().filter(|it| it.1 > 0).for_each(|it| _ = SetStdHandle(it.0, it.1));
            }
        }
        if is_unread() {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) =
                    format!("The game {panic}\n\n");
                report(panic);
            }));
        }
    });
}

/// Whether standard error goes nowhere, or to a console that will close along with the game.
fn is_unread() -> bool {
    // SAFETY: the list has room for the one process that it is said to.
    unsafe {
        GetStdHandle(STD_ERROR_HANDLE) <= 0
            || stderr().is_terminal() && GetConsoleProcessList(&mut 0, 1) == 1
    }
}

/// Shows a message box, unless the failure can be read on standard error.
pub fn show_failure(title: &str, error: &Error) {
    if is_unread() {
        let panic = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let text = format!("{panic}Error: {error}\n\nCtrl+C copies this message.");
        let [text, title] = [&text, title]
            .map(|it| Vec::from_iter(it.replace('\0', " ").encode_utf16().chain([0])));
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe { MessageBoxW(0, text.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) };
    }
}

pub fn is_wayland(_: &ActiveEventLoop) -> bool {
    false
}

pub fn named(attributes: WindowAttributes, _: &Game) -> WindowAttributes {
    attributes
}

/// Looks at the window's messages before winit does.
pub fn adopt(window: &Window) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
        // SAFETY: the window belongs to this thread, and the procedure keeps no data.
        unsafe { SetWindowSubclass(handle.hwnd.get(), Some(on_message), 0, 0) };
    }
}

pub fn watch_display(_: &EventLoop<()>) {}

pub fn has_lost_display() -> bool {
    false
}

extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: it is called from within the window's procedure, with that one's arguments.
    let pass_on = |message| unsafe { DefSubclassProc(window, message, first, second) };
    match message {
        // The process may be ended as soon as this is answered.
        WM_ENDSESSION if first != 0 => pass_on(WM_CLOSE),
        // These return only when the title bar, a border, a button or the window's menu is let go.
        WM_NCLBUTTONDOWN | WM_NCRBUTTONDOWN | WM_SYSCOMMAND | WM_CONTEXTMENU => {
            while_nudged(window, || pass_on(message))
        }
        _ => pass_on(message),
    }
}

/// Keeps asking for frames during one of the system's own loops. Some of those let no timer's
/// message through, but all deliver what another thread sends.
fn while_nudged(window: HWND, hold: impl FnOnce() -> LRESULT) -> LRESULT {
    thread_local!(static IS_HELD: Cell<bool> = const { Cell::new(false) });
    if IS_HELD.replace(true) {
        return hold();
    }
    let (_holding, let_go) = mpsc::channel::<()>();
    _ = thread::Builder::new().name("held window".into()).spawn(move || {
        while let_go.recv_timeout(NUDGE_PERIOD) == Err(RecvTimeoutError::Timeout) {
            // SAFETY: the message has no arguments, and is refused if the window has gone.
            unsafe { SendMessageW(window, WM_PAINT, 0, 0) };
        }
    });
    let answer = hold();
    IS_HELD.set(false);
    answer
}
