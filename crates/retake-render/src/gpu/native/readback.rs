//! A surface that is not shown, and whose pixels can be read.

use super::{GpuError, device::Gpu};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Readback {
    pub texture: wgpu::Texture,
    buffer: wgpu::Buffer,
    /// In the buffer, where rows are padded.
    bytes_per_row: u32,
}

impl Readback {
    /// `format` is `Rgba8Unorm` or `Bgra8Unorm`.
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let bytes_per_row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(bytes_per_row) * u64::from(height);
        Self {
            texture: gpu.texture([width, height], format, usage),
            buffer: gpu.buffer(bytes, wgpu::BufferUsages::MAP_READ),
            bytes_per_row,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    /// Waits for what has been drawn, and copies it out as `0xAARRGGBB`.
    pub fn read(&self, gpu: &Gpu, pixels: &mut [u32]) -> Result<(), GpuError> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let bytes_per_row = Some(self.bytes_per_row);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), target, self.texture.size());
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;

        // If mapping fails, so does asking for the mapped range.
        self.buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        // wgpu panics if the device is lost during the wait.
        let wait = || gpu.device.poll(wgpu::PollType::wait_indefinitely());
        let waited = catch_unwind(AssertUnwindSafe(wait));
        gpu.check()?;
        waited
            .map_err(|_| GpuError::Lost("it stopped answering".into()))?
            .map_err(GpuError::failed)?;
        let bytes = self.buffer.get_mapped_range(..).map_err(GpuError::failed)?;

        let red_first = self.texture.format() == wgpu::TextureFormat::Rgba8Unorm;
        let rows = pixels.chunks_mut(self.texture.width() as usize);
        for (row, padded) in rows.zip(bytes.chunks(self.bytes_per_row as usize)) {
            for (pixel, &[first, green, third, alpha]) in row.iter_mut().zip(padded.as_chunks().0) {
                let (red, blue) = if red_first { (first, third) } else { (third, first) };
                *pixel = u32::from_be_bytes([alpha, red, green, blue]);
            }
        }
        drop(bytes);
        self.buffer.unmap();
        Ok(())
    }
}
