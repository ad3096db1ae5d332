//! Drawing a frame's quads, each as one instance, on the framebuffer that is bound.

use super::atlas::Atlas;
use super::calls::{Call, Calls};
use super::texture::{Format, GpuTexture, largest_side};
use super::{GpuError, MASK_ROW, program};
use crate::batch::{Batcher, NEAREST_NUDGE, Part};
use glow::{Context, HasContext, UniformLocation};
use retake_core::draw::{DrawList, Quad};
use std::mem::offset_of;

/// By location in the shader: the offset, the number of parts and their type.
const ATTRIBUTES: [(usize, i32, u32); 6] = [
    (offset_of!(Quad, origin), 2, glow::FLOAT),
    (offset_of!(Quad, x_axis), 2, glow::FLOAT),
    (offset_of!(Quad, y_axis), 2, glow::FLOAT),
    (offset_of!(Quad, detail), 2, glow::UNSIGNED_INT),
    (offset_of!(Quad, color), 4, glow::UNSIGNED_BYTE),
    (offset_of!(Quad, style), 1, glow::UNSIGNED_INT),
];

const MASKS: &str = "a sheet of text and polygons";

/// Holds what stays on the GPU from frame to frame. Its program and buffer are always bound.
pub struct QuadRenderer {
    pub atlas: Atlas,
    batcher: Batcher,
    calls: Calls,
    masks: GpuTexture,
    surface_size: Option<UniformLocation>,
    largest_side: u32,
}

impl QuadRenderer {
    pub fn new(gl: &Context) -> Result<Self, GpuError> {
        let (vertex, fragment) = (include_str!("quad.vert"), include_str!("quad.frag"));
        let program = program::compile(gl, &shader_constants(), vertex, fragment)?;
        // SAFETY: the context is current.
        let surface_size = unsafe {
            gl.use_program(Some(program));
            for (name, format) in [("page", Format::Color), ("masks", Format::Coverage)] {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), format as i32);
            }
            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(GpuError::Failed)?));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer().map_err(GpuError::Failed)?));
            for location in 0..ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
            }
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.enable(glow::SCISSOR_TEST);
            gl.disable(glow::DITHER);
            gl.get_uniform_location(program, "surface_size")
        };
        Ok(Self {
            atlas: Atlas::default(),
            batcher: Batcher::default(),
            calls: Calls::default(),
            masks: GpuTexture::new(gl, Format::Coverage, [MASK_ROW, 64], MASKS)?,
            surface_size,
            largest_side: largest_side(gl),
        })
    }

    /// Draws a frame on the framebuffer, whose size must be `list.size`.
    pub fn draw(&mut self, gl: &Context, list: &DrawList) -> Result<(), GpuError> {
        GpuError::check_size("a window", list.size, self.largest_side)?;
        let Self { atlas, batcher, calls, masks, surface_size, .. } = self;
        let [width, height] = list.size.map(u32::cast_signed);
        // SAFETY: the context is current.
        unsafe {
            gl.viewport(0, 0, width, height);
            gl.uniform_2_f32(surface_size.as_ref(), width as f32, height as f32);
        }
        atlas.evict(gl);
        let mut outcome = Ok(());
        batcher.for_each_part(list, |part| {
            if outcome.is_ok() {
                outcome = calls
                    .collect(gl, &part, atlas)
                    .and_then(|()| upload_masks(gl, masks, part.masks))
                    .map(|()| draw_part(gl, &part, calls, atlas, [width, height]));
            }
        });
        outcome
    }
}

/// What the shaders must agree on with the rest of the renderer.
fn shader_constants() -> String {
    let numbers = [
        ("NEAREST", Quad::NEAREST),
        ("SHAPE", Quad::SHAPE),
        ("MASK", Quad::MASK),
        ("SNAPPED", Quad::SNAPPED),
        ("MASK_ROW", MASK_ROW),
    ];
    let lines = numbers.map(|(name, value)| format!("const uint {name} = {value}u;\n"));
    format!("{}const float NEAREST_NUDGE = {NEAREST_NUDGE:?};", lines.concat())
}

fn upload_masks(gl: &Context, texture: &mut GpuTexture, masks: &[u8]) -> Result<(), GpuError> {
    let (rows, rest) = masks.as_chunks::<{ MASK_ROW as usize }>();
    let whole = rows.len() as u32;
    if whole >= texture.size[1] {
        let size = [MASK_ROW, (whole + 1).next_power_of_two()];
        std::mem::replace(texture, GpuTexture::new(gl, Format::Coverage, size, MASKS)?).delete(gl);
    }
    texture.upload(gl, [0, 0], [MASK_ROW, whole], rows.as_flattened());
    texture.upload(gl, [0, whole], [rest.len() as u32, 1], rest);
    Ok(())
}

fn draw_part(gl: &Context, part: &Part, calls: &Calls, atlas: &Atlas, [width, height]: [i32; 2]) {
    let bytes = bytemuck::cast_slice(&calls.instances);
    // SAFETY: the context is current, and each call's instances are among those uploaded here.
    unsafe {
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        if let Some(color) = part.clear {
            let [alpha, red, green, blue] = color.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
            gl.scissor(0, 0, width, height);
            gl.clear_color(red, green, blue, alpha);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        for Call { instances, page, clip } in &calls.calls {
            page.iter().for_each(|&page| atlas.page(page).bind(gl));
            // OpenGL counts rows from the bottom.
            gl.scissor(clip.left, height - clip.bottom, clip.width() as i32, clip.height() as i32);
            start_at(gl, instances.start as usize);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, instances.len() as i32);
        }
    }
}

/// These versions of OpenGL draw only from instance zero, so the attributes are moved instead.
fn start_at(gl: &Context, instance: usize) {
    let stride = size_of::<Quad>() as i32;
    for (location, (offset, parts, kind)) in (0..).zip(ATTRIBUTES) {
        let offset = (instance * size_of::<Quad>() + offset) as i32;
        // SAFETY: the context is current and a buffer is bound, so the offset is not an address.
        unsafe {
            if kind == glow::UNSIGNED_INT {
                gl.vertex_attrib_pointer_i32(location, parts, kind, stride, offset);
            } else {
                let normalized = kind == glow::UNSIGNED_BYTE;
                gl.vertex_attrib_pointer_f32(location, parts, kind, normalized, stride, offset);
            }
        }
    }
}
