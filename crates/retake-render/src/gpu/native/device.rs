//! Finding an adapter, and watching its device for failure.

use super::{Adapters, GpuError};
use std::sync::{Arc, OnceLock};

/// An open device.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The most pixels on a side of a texture or a surface.
    pub largest_side: u32,
    /// The first thing that went wrong. wgpu reports through callbacks, and panics without them.
    failure: Arc<OnceLock<GpuError>>,
}

impl Gpu {
    /// Opens the best adapter. `connect` makes an instance for some back ends, and the surface
    /// that the adapter must be able to draw on, if any.
    pub fn open(
        adapters: Adapters,
        connect: impl Fn(wgpu::Backends) -> Result<Connection, GpuError>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), GpuError> {
        if adapters == Adapters::Hardware && !may_have_hardware() {
            return Err(GpuError::NoHardware);
        }
        let mut refusal = GpuError::NoAdapter;
        // OpenGL is slow to start, so it is loaded only when nothing else will do.
        for backends in [wgpu::Backends::PRIMARY, wgpu::Backends::GL] {
            let Ok((instance, surface)) = connect(backends) else { continue };
            let request = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::HighPerformance,
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            let Ok(adapter) = pollster::block_on(instance.request_adapter(&request)) else {
                continue;
            };
            let info = adapter.get_info();
            if adapters == Adapters::Hardware && info.device_type == wgpu::DeviceType::Cpu {
                refusal = GpuError::OnlySoftware(info.name);
                continue;
            }
            match Self::on(adapter) {
                Ok(gpu) => return Ok((gpu, surface)),
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    fn on(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let largest_side = limits.max_texture_dimension_2d;
        let request = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&request)).map_err(GpuError::failed)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| GpuError::failed(error));
        }));
        device.set_device_lost_callback(move |reason, message| {
            let words = if message.is_empty() { format!("{reason:?}") } else { message };
            on_loss.get_or_init(|| GpuError::Lost(words));
        });
        Ok(Self { adapter, device, queue, largest_side, failure })
    }

    /// An error if anything has gone wrong so far.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// An error if a texture or surface cannot have this size.
    pub fn check_size(&self, what: &'static str, size: [u32; 2]) -> Result<(), GpuError> {
        GpuError::check_size(what, size, self.largest_side)
    }

    /// A texture with one level, full of zeros.
    pub fn texture(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// A buffer of this many bytes.
    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Copies rows with no gaps between them into a part of a texture.
    pub fn upload(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let target = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
        let bytes_per_row = Some(bytes.len() as u32 / size[1]);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(target, bytes, layout, extent(size));
    }
}

/// An instance, and a window's surface in it if there is a window.
pub type Connection = (wgpu::Instance, Option<wgpu::Surface<'static>>);

/// An instance of those `backends` that the `WGPU_BACKEND` variable does not rule out.
pub fn instance(descriptor: wgpu::InstanceDescriptor, backends: wgpu::Backends) -> wgpu::Instance {
    let mut descriptor = descriptor.with_env();
    descriptor.backends &= backends;
    wgpu::Instance::new(descriptor)
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

/// On Linux every GPU has a device file. Looking for one spares loading a software driver, at a
/// cost of tens of megabytes, only to refuse it.
fn may_have_hardware() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];
    !cfg!(target_os = "linux") || devices.iter().any(|path| std::path::Path::new(path).exists())
}
