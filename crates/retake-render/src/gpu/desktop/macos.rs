//! OpenGL on macOS, through CGL.

use super::context::Context;
use crate::gpu::{Drivers, GpuError};
use glutin::config::Config;
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference};
use winit::raw_window_handle::{AppKitDisplayHandle, RawWindowHandle};

pub fn interfaces(_: RawWindowHandle) -> [DisplayApiPreference; 1] {
    [DisplayApiPreference::Cgl]
}

pub fn fits_window(_: &Config, _: RawWindowHandle) -> bool {
    true
}

/// The wait is unreliable here, so the loop's timer paces the frames alone.
pub fn swap_may_wait(_: RawWindowHandle) -> bool {
    false
}

pub fn offscreen(drivers: Drivers) -> Result<Context, GpuError> {
    // SAFETY: this kind of handle points to nothing.
    let display =
        unsafe { Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl) };
    Context::without_window(&display.map_err(GpuError::no_driver)?, drivers)
}

pub fn make_current_without_surface(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    let PossiblyCurrentContext::Cgl(context) = context;
    context.make_current_surfaceless()
}
