//! OpenGL on Linux: through GLX or EGL on X11, and through EGL on Wayland or with no display.

use super::context::{Context, first_that_opens};
use crate::gpu::{Drivers, GpuError};
use glutin::api::egl;
use glutin::config::Config;
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference};
use glutin::platform::x11::X11GlConfigExt;
use winit::platform::x11::register_xlib_error_hook;
use winit::raw_window_handle::RawWindowHandle;

/// The ways to reach a window, best first.
pub fn interfaces(window: RawWindowHandle) -> Vec<DisplayApiPreference> {
    let glx = DisplayApiPreference::Glx(Box::new(register_xlib_error_hook));
    match window {
        RawWindowHandle::Xlib(_) => vec![glx, DisplayApiPreference::Egl],
        _ => vec![DisplayApiPreference::Egl],
    }
}

/// An X11 window keeps the visual that it was made with.
pub fn fits_window(config: &Config, window: RawWindowHandle) -> bool {
    let RawWindowHandle::Xlib(window) = window else { return true };
    config.x11_visual().is_some_and(|visual| visual.visual_id() == window.visual_id)
}

/// On Wayland a swap that waits would never end while the window is hidden.
pub fn swap_may_wait(window: RawWindowHandle) -> bool {
    !matches!(window, RawWindowHandle::Wayland(_))
}

/// A context on the first device that gives one. EGL lists real GPUs before software.
pub fn offscreen(drivers: Drivers) -> Result<Context, GpuError> {
    let devices = egl::device::Device::query_devices().map_err(GpuError::no_driver)?;
    first_that_opens(devices, |device| {
        // SAFETY: no display's handle is given.
        let display = unsafe { egl::display::Display::with_device(&device, None) };
        Context::without_window(&Display::Egl(display.map_err(GpuError::no_driver)?), drivers)
    })
}

pub fn make_current_without_surface(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    match context {
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        PossiblyCurrentContext::Glx(context) => context.make_current_surfaceless(),
    }
}
