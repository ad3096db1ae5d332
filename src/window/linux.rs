//! What a window needs under X11 and Wayland.
#![allow(unsafe_code, reason = "winit does not say that a display is lost, and Xlib would exit")]

use crate::{Error, Game};
use std::ffi::{CStr, c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::{mem::transmute, panic, ptr::null_mut};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::wayland::{ActiveEventLoopExtWayland, WindowAttributesExtWayland};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowAttributes};

type Pointer = *mut c_void;
type SocketOf = unsafe extern "C" fn(Pointer) -> c_int;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn(Pointer) -> c_int) -> Pointer;
type SetExitHandler = unsafe extern "C" fn(Pointer, extern "C" fn(Pointer, Pointer), Pointer);

/// The connection to the display. A program has only one event loop, and so only one of these.
static SOCKET: AtomicI32 = AtomicI32::new(-1);
static IS_LOST: AtomicBool = AtomicBool::new(false);

pub fn prepare() {}

/// Desktops keep a program's standard error in their log.
pub fn show_failure(_title: &str, _: &Error) {}

pub fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    event_loop.is_wayland()
}

/// Gives it the game's id as its application id on Wayland, and as its class on X11.
pub fn named(attributes: WindowAttributes, game: &Game) -> WindowAttributes {
    attributes.with_name(&game.id, &game.id)
}

pub fn adopt(_: &Window) {}

/// From now on, the loss of the display neither ends the process nor is reported as a panic.
pub fn watch_display(event_loop: &EventLoop<()>) {
    let socket = event_loop.display_handle().ok().and_then(|handle| socket_of(handle.as_raw()));
    SOCKET.store(socket.unwrap_or(-1), Relaxed);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_winits = panic.location().is_some_and(|place| place.file().contains("winit-"));
        if !(is_winits && has_lost_display()) {
            report(panic);
        }
    }));
}

pub fn has_lost_display() -> bool {
    let mut socket = libc::pollfd { fd: SOCKET.load(Relaxed), events: 0, revents: 0 };
    // SAFETY: it is given one entry, and does not wait.
    unsafe { libc::poll(&mut socket, 1, 0) };
    IS_LOST.load(Relaxed) || socket.revents & (libc::POLLHUP | libc::POLLERR) != 0
}

fn socket_of(display: RawDisplayHandle) -> Option<c_int> {
    extern "C" fn note_loss(_: Pointer) -> c_int {
        IS_LOST.store(true, Relaxed);
        0
    }
    extern "C" fn go_on(_: Pointer, _: Pointer) {}

    let xlib = |name| function(c"libX11.so.6", name);
    // SAFETY: each function has the type in its library's header, and the display is that library's.
    unsafe {
        let (socket_of, display) = match display {
            RawDisplayHandle::Wayland(handle) => {
                (function(c"libwayland-client.so.0", c"wl_display_get_fd")?, handle.display)
            }
            RawDisplayHandle::Xlib(handle) => {
                // Before version 1.7, nothing keeps Xlib from exiting.
                let (on_exit, display) = (xlib(c"XSetIOErrorExitHandler")?, handle.display?);
                transmute::<Pointer, SetExitHandler>(on_exit)(display.as_ptr(), go_on, null_mut());
                transmute::<Pointer, SetErrorHandler>(xlib(c"XSetIOErrorHandler")?)(note_loss);
                (xlib(c"XConnectionNumber")?, display)
            }
            _ => return None,
        };
        Some(transmute::<Pointer, SocketOf>(socket_of)(display.as_ptr()))
    }
}

/// A function of a library that winit has loaded.
fn function(library: &CStr, name: &CStr) -> Option<Pointer> {
    // SAFETY: nothing new is loaded, so none of a library's code runs.
    let function = unsafe {
        let library = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if library.is_null() { null_mut() } else { libc::dlsym(library, name.as_ptr()) }
    };
    (!function.is_null()).then_some(function)
}
