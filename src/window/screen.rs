//! Showing frames in a window, by the GPU or the CPU.

use crate::options::RendererChoice;
use crate::painter::gpu_refused;
use crate::shell::Screen;
use crate::{Error, Result};
use retake_core::{Workers, draw::DrawList};
use retake_render::CpuRenderer;
#[cfg(feature = "gpu")]
use retake_render::{Drivers, GpuRenderer};
use std::{num::NonZeroU32, sync::Arc};
use winit::window::Window;

type Surface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

pub(super) struct WindowScreen {
    window: Arc<Window>,
    #[cfg(feature = "gpu")]
    gpu: Option<(GpuRenderer, RendererChoice)>,
    cpu: CpuRenderer,
    /// Made when the CPU first draws.
    surface: Option<Surface>,
    renderer_name: &'static str,
    has_failed: bool,
}

impl WindowScreen {
    #[cfg(feature = "gpu")]
    pub fn new(
        window: Arc<Window>,
        choice: RendererChoice,
        vsync: bool,
        workers: Workers,
    ) -> Result<Self> {
        let start = |drivers| GpuRenderer::for_window(window.clone(), drivers, vsync);
        let gpu = match choice {
            RendererChoice::Auto => start(Drivers::Hardware).ok(),
            RendererChoice::Gpu => Some(start(Drivers::Any).map_err(gpu_refused)?),
            RendererChoice::Cpu => None,
        };
        let (renderer_name, gpu) =
            (if gpu.is_some() { "gpu" } else { "cpu" }, gpu.map(|gpu| (gpu, choice)));
        Ok(Self {
            window,
            gpu,
            cpu: CpuRenderer::new(workers),
            surface: None,
            renderer_name,
            has_failed: false,
        })
    }

    #[cfg(not(feature = "gpu"))]
    pub fn new(
        window: Arc<Window>,
        choice: RendererChoice,
        _vsync: bool,
        workers: Workers,
    ) -> Result<Self> {
        match choice {
            RendererChoice::Gpu => {
                Err(gpu_refused("this game was built without Retake's feature `gpu`"))
            }
            _ => Ok(Self {
                window,
                cpu: CpuRenderer::new(workers),
                surface: None,
                renderer_name: "cpu",
                has_failed: false,
            }),
        }
    }

    pub fn renderer_name(&self) -> &'static str {
        self.renderer_name
    }

    /// Draws a frame into memory, by whichever renderer draws the window.
    pub fn render(&mut self, list: &DrawList, pixels: &mut [u32]) -> Result {
        #[cfg(feature = "gpu")]
        if let Some((gpu, _)) = &mut self.gpu {
            return gpu.render(list, pixels).map_err(gpu_refused);
        }
        self.cpu.render(list, pixels);
        Ok(())
    }

    /// Whether the last frame could not be shown.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    fn present_by_cpu(
        &mut self,
        list: &DrawList,
    ) -> std::result::Result<(), softbuffer::SoftBufferError> {
        let [Some(width), Some(height)] = list.size.map(NonZeroU32::new) else { return Ok(()) };
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => {
                Surface::new(&softbuffer::Context::new(self.window.clone())?, self.window.clone())?
            }
        };
        let surface = self.surface.insert(surface);
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        self.cpu.render(list, &mut buffer);
        self.window.pre_present_notify();
        buffer.present()
    }

    fn show(&mut self, list: &DrawList) -> Result {
        #[cfg(feature = "gpu")]
        if let Some((gpu, choice)) = &mut self.gpu {
            match gpu.present(list) {
                Ok(()) => return Ok(()),
                Err(why) if *choice == RendererChoice::Gpu || super::system::has_lost_display() => {
                    return Err(gpu_refused(why));
                }
                Err(why) => crate::console::warn(&format!("{why}; the CPU will draw from here on")),
            }
            (self.gpu, self.renderer_name) = (None, "cpu");
        }
        self.present_by_cpu(list)
            .map_err(|why| Error::new(format!("cannot draw in the window: {why}")))
    }
}

impl Screen for WindowScreen {
    fn present(&mut self, list: &DrawList) -> Result {
        // Set first, in case of a panic.
        self.has_failed = true;
        self.show(list).inspect(|()| self.has_failed = false)
    }
}
