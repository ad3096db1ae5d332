//! Giving wgpu a part of a frame to draw.

use super::pipeline::{MASK_GROUP, PAGE_GROUP, Pipeline, SURFACE_GROUP};
use super::{GpuError, device::Gpu};
use crate::batch::Part;
use crate::gpu::atlas::{Atlas, Pages};
use crate::gpu::calls::{Call, Calls};
use crate::gpu::{MASK_ROW, channels};

/// A texture, and what to bind in order to draw from it.
type Bound = (wgpu::Texture, wgpu::BindGroup);

impl Pages for (&Gpu, &Pipeline) {
    type Page = Bound;

    fn create(&self, size: [u32; 2]) -> Result<Bound, GpuError> {
        self.0.check_size("an image", size)?;
        Ok(self.1.texture(self.0, size, wgpu::TextureFormat::Rgba8Unorm))
    }

    fn upload(&self, page: &Bound, corner: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        self.0.upload(&page.0, corner, size, bytes);
    }
}

/// Holds what stays on the GPU from frame to frame.
pub struct Painter {
    pub atlas: Atlas<Bound>,
    pipeline: Pipeline,
    instance_buffer: wgpu::Buffer,
    calls: Calls,
    masks: Bound,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipeline = Pipeline::new(gpu, format);
        Self {
            atlas: Atlas::new(),
            instance_buffer: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            calls: Calls::default(),
            masks: pipeline.texture(gpu, [MASK_ROW, 64], wgpu::TextureFormat::R8Unorm),
            pipeline,
        }
    }

    /// Draws a part of a frame on `target`, which has this size.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        part: &Part,
        target: &wgpu::TextureView,
        [width, height]: [u32; 2],
    ) -> Result<(), GpuError> {
        self.calls.collect(part, &mut self.atlas, &(gpu, &self.pipeline))?;
        self.upload_instances(gpu);
        self.upload_masks(gpu, part.masks)?;
        let size = [width as f32, height as f32];
        gpu.queue.write_buffer(&self.pipeline.surface_size, 0, bytemuck::bytes_of(&size));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let load = part.clear.map_or(wgpu::LoadOp::Load, |color| wgpu::LoadOp::Clear(wide(color)));
        self.record(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        }));
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    fn upload_instances(&mut self, gpu: &Gpu) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.calls.instances);
        if bytes.len() as u64 > self.instance_buffer.size() {
            let size = bytes.len().next_power_of_two() as u64;
            self.instance_buffer = gpu.buffer(size, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.instance_buffer, 0, bytes);
    }

    fn upload_masks(&mut self, gpu: &Gpu, masks: &[u8]) -> Result<(), GpuError> {
        let (rows, rest) = masks.as_chunks::<{ MASK_ROW as usize }>();
        let whole = rows.len() as u32;
        if whole >= self.masks.0.height() {
            gpu.check_size("a sheet of text and polygons", [MASK_ROW, whole + 1])?;
            let size = [MASK_ROW, (whole + 1).next_power_of_two().min(gpu.largest_side)];
            self.masks = self.pipeline.texture(gpu, size, wgpu::TextureFormat::R8Unorm);
        }
        if !rows.is_empty() {
            gpu.upload(&self.masks.0, [0, 0], [MASK_ROW, whole], rows.as_flattened());
        }
        if !rest.is_empty() {
            gpu.upload(&self.masks.0, [0, whole], [rest.len() as u32, 1], rest);
        }
        Ok(())
    }

    fn record(&self, mut pass: wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline.pipeline);
        pass.set_vertex_buffer(0, self.instance_buffer.slice(..));
        pass.set_bind_group(SURFACE_GROUP, &self.pipeline.surface_binding, &[]);
        pass.set_bind_group(MASK_GROUP, &self.masks.1, &[]);
        // Something must be bound, even where no picture reads it.
        pass.set_bind_group(PAGE_GROUP, &self.masks.1, &[]);
        for Call { instances, page, clip } in &self.calls.calls {
            if let Some(page) = *page {
                pass.set_bind_group(PAGE_GROUP, &self.atlas.page(page).1, &[]);
            }
            let (width, height) = (clip.width() as u32, clip.height() as u32);
            pass.set_scissor_rect(clip.left as u32, clip.top as u32, width, height);
            pass.draw(0..4, instances.clone());
        }
    }
}

fn wide(color: u32) -> wgpu::Color {
    let [r, g, b, a] = channels(color).map(f64::from);
    wgpu::Color { r, g, b, a }
}
