//! OpenGL on Windows, through WGL.

use super::context::Context;
use crate::gpu::{Drivers, GpuError};
use glutin::config::Config;
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference};
use std::{io, num::NonZeroIsize, ptr::null};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, RegisterClassW, WNDCLASSW, WS_POPUP,
};
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

pub fn interfaces(window: RawWindowHandle) -> [DisplayApiPreference; 1] {
    [DisplayApiPreference::Wgl(Some(window))]
}

pub fn fits_window(_: &Config, _: RawWindowHandle) -> bool {
    true
}

pub fn swap_may_wait(_: RawWindowHandle) -> bool {
    true
}

/// WGL gives no context without a window, so this makes one that is never shown.
pub fn offscreen(drivers: Drivers) -> Result<Context, GpuError> {
    let window = hidden_window().map_err(GpuError::no_driver)?;
    let [interface] = interfaces(window);
    // SAFETY: the window lasts as long as this thread, which a context cannot leave.
    unsafe {
        let display = Display::new(WindowsDisplayHandle::new().into(), interface);
        Context::for_window(&display.map_err(GpuError::no_driver)?, window, [1, 1], drivers)
    }
}

pub fn make_current_without_surface(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    match context {
        PossiblyCurrentContext::Wgl(context) => context.make_current_surfaceless(),
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
    }
}

/// winit makes windows only in an event loop, and a program may run only one of those.
fn hidden_window() -> io::Result<RawWindowHandle> {
    let name = windows_sys::w!("Retake offscreen");
    // SAFETY: the name is static, and zero is the default for the rest of a class.
    let (program, window) = unsafe {
        let program = GetModuleHandleW(null());
        // This fails, harmlessly, from the second time on.
        RegisterClassW(&WNDCLASSW {
            style: CS_OWNDC,
            lpfnWndProc: Some(DefWindowProcW),
            hInstance: program,
            lpszClassName: name,
            ..std::mem::zeroed()
        });
        (program, CreateWindowExW(0, name, name, WS_POPUP, 0, 0, 1, 1, 0, 0, program, null()))
    };
    let mut handle =
        Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?);
    handle.hinstance = NonZeroIsize::new(program);
    Ok(handle.into())
}
