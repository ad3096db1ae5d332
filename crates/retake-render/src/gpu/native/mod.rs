//! The renderer for a GPU, through wgpu. It asks for no more than WebGL2 has.

mod device;
mod painter;
mod pipeline;
mod readback;
mod window;

use super::{Adapters, GpuError};
use crate::batch::Batcher;
use device::{Gpu, instance};
use painter::Painter;
use readback::Readback;
use retake_core::draw::DrawList;
use std::{fmt::Debug, sync::Arc};
use wgpu::InstanceDescriptor;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use window::WindowSurface;

/// Draws frames with a GPU, in a window or into memory.
pub struct GpuRenderer {
    batcher: Batcher,
    painter: Painter,
    format: wgpu::TextureFormat,
    window: Option<WindowSurface>,
    readback: Option<Readback>,
    gpu: Gpu,
}

impl GpuRenderer {
    /// A renderer for a window. With `vsync`, [`present`](Self::present) waits for the display.
    pub fn for_window<W>(window: Arc<W>, adapters: Adapters, vsync: bool) -> Result<Self, GpuError>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let (gpu, surface) = Gpu::open(adapters, |backends| {
            let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(window.clone()));
            let instance = instance(descriptor, backends);
            let surface = instance.create_surface(window.clone()).map_err(GpuError::failed)?;
            Ok((instance, Some(surface)))
        })?;
        let window = surface.map(|surface| WindowSurface::new(&gpu, surface, vsync)).transpose()?;
        Self::new(gpu, window)
    }

    /// A renderer with no window, for [`render`](Self::render) alone. It needs no display.
    pub fn offscreen(adapters: Adapters) -> Result<Self, GpuError> {
        let (gpu, _) = Gpu::open(adapters, |backends| {
            Ok((instance(InstanceDescriptor::new_without_display_handle(), backends), None))
        })?;
        Self::new(gpu, None)
    }

    fn new(gpu: Gpu, window: Option<WindowSurface>) -> Result<Self, GpuError> {
        let format = window.as_ref().map_or(wgpu::TextureFormat::Rgba8Unorm, WindowSurface::format);
        let painter = Painter::new(&gpu, format);
        gpu.check()?;
        Ok(Self { batcher: Batcher::default(), painter, format, window, readback: None, gpu })
    }

    /// The adapter and the interface to it, such as "Intel(R) UHD Graphics 620 (vulkan)".
    pub fn adapter_name(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// Shows a frame in the window, whose size must be `list.size`. While the window is hidden,
    /// busy or of no size, the frame is dropped and that is no error.
    pub fn present(&mut self, list: &DrawList) -> Result<(), GpuError> {
        self.gpu.check()?;
        let Some(window) = &mut self.window else {
            return Err(GpuError::failed("an offscreen renderer has no window to present in"));
        };
        if list.size.contains(&0) {
            return Ok(());
        }
        self.gpu.check_size("a window", list.size)?;
        if let Some(frame) = window.next_frame(&self.gpu, list.size)? {
            self.draw(list, &frame.texture)?;
            self.gpu.queue.present(frame);
        }
        self.gpu.check()
    }

    /// Draws a frame and reads it back, as [`CpuRenderer::render`](crate::CpuRenderer::render)
    /// would give it.
    ///
    /// # Panics
    /// If there are fewer pixels than `list.size` needs.
    pub fn render(&mut self, list: &DrawList, pixels: &mut [u32]) -> Result<(), GpuError> {
        self.gpu.check()?;
        if list.size.contains(&0) {
            return Ok(());
        }
        self.gpu.check_size("a surface", list.size)?;
        let pixels = &mut pixels[..list.size[0] as usize * list.size[1] as usize];
        let readback = self.readback.take().filter(|readback| readback.size() == list.size);
        let readback = readback.unwrap_or_else(|| Readback::new(&self.gpu, list.size, self.format));
        self.draw(list, &readback.texture)?;
        self.readback.insert(readback).read(&self.gpu, pixels)
    }

    fn draw(&mut self, list: &DrawList, target: &wgpu::Texture) -> Result<(), GpuError> {
        let view = wgpu::TextureViewDescriptor { format: Some(self.format), ..Default::default() };
        let view = target.create_view(&view);
        self.painter.atlas.evict();
        let mut outcome = Ok(());
        self.batcher.for_each_part(list, |part| {
            if outcome.is_ok() {
                outcome = self.painter.paint(&self.gpu, &part, &view, list.size);
            }
        });
        outcome
    }
}

/// What tests cannot cause or see from outside.
impl GpuRenderer {
    /// Loses the device, as when a driver is reset.
    pub fn lose_device(&self) {
        self.gpu.device.destroy();
    }

    /// How many texels the copies of textures take up.
    pub fn resident_texels(&self) -> u32 {
        self.painter.atlas.pages().map(|(page, _)| page.width() * page.height()).sum()
    }
}
