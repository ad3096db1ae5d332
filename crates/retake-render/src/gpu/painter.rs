//! From batches to draw calls.

use super::atlas::Atlas;
use super::pipeline::{MASK_GROUP, MASK_ROW, PAGE_GROUP, Pipeline, SURFACE_GROUP};
use super::{GpuError, device::Gpu};
use crate::batch::Part;
use retake_core::draw::{Area, Quad};
use std::ops::Range;

/// Instances that are drawn with one call.
struct Call {
    instances: Range<u32>,
    /// `None` if none of them is a picture.
    page: Option<usize>,
    clip: Area,
}

/// Holds what stays on the GPU from frame to frame.
pub struct Painter {
    pub atlas: Atlas,
    pipeline: Pipeline,
    /// The quads in drawing order, with their regions moved to where the atlas has them.
    instances: Vec<Quad>,
    instance_buffer: wgpu::Buffer,
    calls: Vec<Call>,
    masks: (wgpu::Texture, wgpu::BindGroup),
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipeline = Pipeline::new(gpu, format);
        Self {
            atlas: Atlas::default(),
            instances: Vec::new(),
            instance_buffer: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            calls: Vec::new(),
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
        self.collect(gpu, part)?;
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

    /// Lists the instances, and joins neighbouring batches that can share a call.
    fn collect(&mut self, gpu: &Gpu, part: &Part) -> Result<(), GpuError> {
        self.instances.clear();
        self.calls.clear();
        for batch in part.batches().filter(|batch| !batch.clip.is_empty()) {
            let place = batch.texture.map(|texture| self.atlas.place(texture, gpu, &self.pipeline));
            let place = place.transpose()?;
            let shift = place.map_or(0, |place| place.corner[0] | place.corner[1] << 16);
            let first = self.instances.len() as u32;
            self.instances.extend(batch.quads.iter().map(|&(mut quad)| {
                let is_picture = matches!(quad.kind(), Quad::NEAREST | Quad::LINEAR);
                quad.detail[0] += if is_picture { shift } else { 0 };
                quad
            }));

            let (end, page) = (self.instances.len() as u32, place.map(|place| place.page));
            match self.calls.last_mut() {
                Some(last)
                    if last.clip == batch.clip
                        && last.page.zip(page).is_none_or(|(old, new)| old == new) =>
                {
                    (last.instances.end, last.page) = (end, last.page.or(page));
                }
                _ => self.calls.push(Call { instances: first..end, page, clip: batch.clip }),
            }
        }
        Ok(())
    }

    fn upload_instances(&mut self, gpu: &Gpu) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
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
        for Call { instances, page, clip } in &self.calls {
            if let Some(page) = *page {
                pass.set_bind_group(PAGE_GROUP, self.atlas.binding(page), &[]);
            }
            let (width, height) = (clip.width() as u32, clip.height() as u32);
            pass.set_scissor_rect(clip.left as u32, clip.top as u32, width, height);
            pass.draw(0..4, instances.clone());
        }
    }
}

fn wide(color: u32) -> wgpu::Color {
    let [a, r, g, b] = color.to_be_bytes().map(|part| f64::from(part) / 255.0);
    wgpu::Color { r, g, b, a }
}
