//! The GPU renderer on a desktop, in a window or into memory.

mod context;
mod readback;

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    target_os = "macos" => {
        mod macos;
        use macos as system;
    }
    _ => {
        mod linux;
        use linux as system;
    }
}

use super::frame::FrameRenderer;
use super::{Drivers, GpuError};
use context::{Context, first_that_opens};
use glutin::display::Display;
use retake_core::draw::DrawList;
use std::sync::Arc;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

/// Draws frames with OpenGL.
pub struct GpuRenderer {
    frames: FrameRenderer,
    context: Context,
    /// After the context, which must go first.
    window: Option<Arc<Window>>,
}

impl GpuRenderer {
    /// A renderer for a window. With `vsync`, frames keep in step with the display.
    pub fn for_window(
        window: Arc<Window>,
        drivers: Drivers,
        vsync: bool,
    ) -> Result<Self, GpuError> {
        check_for_hardware(drivers)?;
        let display = window.display_handle().map_err(GpuError::no_driver)?.as_raw();
        let handle = window.window_handle().map_err(GpuError::no_driver)?.as_raw();
        let context = first_that_opens(system::interfaces(handle), |interface| {
            // SAFETY: the renderer holds the window, and so its display, longer than the context.
            unsafe {
                let display = Display::new(display, interface).map_err(GpuError::no_driver)?;
                Context::for_window(&display, handle, window.inner_size().into(), drivers)
            }
        })?;
        context.set_swap_waits(vsync && system::swap_may_wait(handle));
        Ok(Self { frames: FrameRenderer::new(&context.gl)?, context, window: Some(window) })
    }

    /// A renderer with no window, for [`render`](Self::render) alone. It needs no display.
    pub fn offscreen(drivers: Drivers) -> Result<Self, GpuError> {
        check_for_hardware(drivers)?;
        let context = system::offscreen(drivers)?;
        Ok(Self { frames: FrameRenderer::new(&context.gl)?, context, window: None })
    }

    /// Shows a frame in the window, whose size must be `list.size`. If it has no area, the frame
    /// is dropped and that is no error.
    pub fn present(&mut self, list: &DrawList) -> Result<(), GpuError> {
        let Some(window) = &self.window else {
            return Err(GpuError::Failed("an offscreen renderer has no window".into()));
        };
        if list.size.contains(&0) {
            return Ok(());
        }
        self.context.make_current()?;
        self.context.resize(list.size);
        self.frames.draw(&self.context.gl, list, None)?;
        // Before the swap, so that a spoilt frame is never shown.
        self.context.check()?;
        // On Wayland, the next request for a frame is then answered when the display is ready.
        window.pre_present_notify();
        self.context.swap()
    }

    /// Draws a frame and reads it back, as [`CpuRenderer::render`](crate::CpuRenderer::render)
    /// would give it. The window, if there is one, is left as it is.
    ///
    /// # Panics
    /// If there are fewer pixels than `list.size` needs.
    pub fn render(&mut self, list: &DrawList, pixels: &mut [u32]) -> Result<(), GpuError> {
        if list.size.contains(&0) {
            return Ok(());
        }
        self.context.make_current()?;
        let gl = &self.context.gl;
        readback::capture(gl, list.size, pixels, |home| self.frames.draw(gl, list, Some(home)))?;
        self.context.check()
    }
}

/// What tests cannot cause or see from outside.
impl GpuRenderer {
    /// Makes the driver report an error, as it does when it is reset or runs out of memory.
    pub fn cause_driver_error(&mut self) -> Result<(), GpuError> {
        self.context.make_current()?;
        // SAFETY: the context is current, and a call with an unknown name has no other effect.
        unsafe { glow::HasContext::enable(&self.context.gl, 0) };
        Ok(())
    }

    /// Such as "Mesa Intel(R) UHD Graphics 620".
    pub fn driver_name(&self) -> &str {
        &self.context.driver_name
    }

    /// How many texels the copies of textures take up.
    pub fn resident_texels(&self) -> u32 {
        self.frames.atlas.pages().map(|page| page.size[0] * page.size[1]).sum()
    }
}

impl GpuError {
    fn no_driver(reason: impl ToString) -> Self {
        Self::NoDriver(reason.to_string())
    }
}

/// On Linux every GPU has a device file. Looking for one spares loading a software driver, at a
/// cost of tens of megabytes, only to refuse it.
fn check_for_hardware(drivers: Drivers) -> Result<(), GpuError> {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];
    let has_none = cfg!(target_os = "linux")
        && !devices.iter().any(|path| std::path::Path::new(path).exists());
    if drivers == Drivers::Hardware && has_none { Err(GpuError::NoHardware) } else { Ok(()) }
}
