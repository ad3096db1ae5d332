//! A window's surface, kept at the size of the frames.

use super::{GpuError, device::Gpu};
use wgpu::{CurrentSurfaceTexture as Current, TextureFormat};

pub struct WindowSurface {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before its next frame.
    stale: bool,
}

impl WindowSurface {
    pub fn new(gpu: &Gpu, surface: wgpu::Surface<'static>, vsync: bool) -> Result<Self, GpuError> {
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let mut wanted = plain.into_iter().chain(plain.map(|format| format.add_srgb_suffix()));
        let (format, defaults) = wanted
            .find(|format| offered.contains(format))
            .zip(surface.get_default_config(&gpu.adapter, 1, 1))
            .ok_or(GpuError::failed("the window offers no format with eight bits a channel"))?;
        let configuration = wgpu::SurfaceConfiguration {
            format,
            view_formats: Vec::from_iter(
                Some(format.remove_srgb_suffix()).filter(|&f| f != format),
            ),
            present_mode: match vsync {
                true => wgpu::PresentMode::AutoVsync,
                false => wgpu::PresentMode::AutoNoVsync,
            },
            ..defaults
        };
        Ok(Self { surface, configuration, stale: true })
    }

    /// The format in which to view its textures.
    pub fn format(&self) -> TextureFormat {
        self.configuration.format.remove_srgb_suffix()
    }

    /// The texture for the next frame, or `None` if the window cannot take one just now.
    pub fn next_frame(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.stale |= size != [self.configuration.width, self.configuration.height];
        [self.configuration.width, self.configuration.height] = size;
        for _attempt in 0..2 {
            if std::mem::take(&mut self.stale) {
                self.surface.configure(&gpu.device, &self.configuration);
                gpu.check()?;
            }
            match self.surface.get_current_texture() {
                Current::Success(frame) => return Ok(Some(frame)),
                Current::Suboptimal(frame) => {
                    self.stale = true;
                    return Ok(Some(frame));
                }
                Current::Outdated => self.stale = true,
                Current::Timeout | Current::Occluded => break,
                Current::Lost | Current::Validation => {
                    gpu.check()?;
                    return Err(GpuError::Lost("the window's surface has gone".into()));
                }
            }
        }
        Ok(None)
    }
}
