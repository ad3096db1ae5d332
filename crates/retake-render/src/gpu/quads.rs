//! Drawing a frame's quads, each as one instance, on the framebuffer that is bound.

use super::atlas::Atlas;
use super::calls::QuadCall;
use super::texture::{Format, GpuTexture};
use super::{GpuError, MASK_ROW, program};
use crate::batch::{MASK_PADDING, NEAREST_NUDGE, TILE_OVERLAP, TILE_SLOPE};
use glow::{Buffer, Context, HasContext, Program, UniformLocation, VertexArray};
use retake_core::draw::Quad;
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

/// With its `surface_size`.
struct QuadProgram(Program, Option<UniformLocation>);

impl QuadProgram {
    fn new(gl: &Context, vertex: &str, fragment: &str) -> Result<Self, GpuError> {
        let program = program::compile(gl, &shader_constants(), vertex, fragment)?;
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(program));
            for (name, format) in [("page", Format::Color), ("masks", Format::Coverage)] {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), format as i32);
            }
            Ok(Self(program, gl.get_uniform_location(program, "surface_size")))
        }
    }
}

pub struct QuadRenderer {
    general: QuadProgram,
    /// Compiled when first used.
    unscaled: Option<QuadProgram>,
    vertex_array: VertexArray,
    buffer: Buffer,
    masks: GpuTexture,
}

impl QuadRenderer {
    pub fn new(gl: &Context) -> Result<Self, GpuError> {
        let general = QuadProgram::new(gl, include_str!("quad.vert"), include_str!("quad.frag"))?;
        let masks = GpuTexture::new(gl, Format::Coverage, [MASK_ROW, 64], MASKS)?;
        // SAFETY: the context is current.
        unsafe {
            let vertex_array = gl.create_vertex_array().map_err(GpuError::Failed)?;
            let buffer = gl.create_buffer().map_err(GpuError::Failed)?;
            gl.bind_vertex_array(Some(vertex_array));
            for location in 0..ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
            }
            Ok(Self { general, unscaled: None, vertex_array, buffer, masks })
        }
    }

    /// Hands over what a part's calls will draw.
    pub fn upload(
        &mut self,
        gl: &Context,
        instances: &[Quad],
        masks: &[u8],
    ) -> Result<(), GpuError> {
        if masks.len() > MASK_PADDING {
            let (rows, rest) = masks.as_chunks::<{ MASK_ROW as usize }>();
            let whole = rows.len() as u32;
            self.masks.make_room(gl, whole + 1, MASKS)?;
            self.masks.upload(gl, [0, 0], [MASK_ROW, whole], rows.as_flattened());
            self.masks.upload(gl, [0, whole], [rest.len() as u32, 1], rest);
        }
        // SAFETY: the context is current.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(instances),
                glow::STREAM_DRAW,
            );
        }
        Ok(())
    }

    /// Draws some of the instances that were last uploaded, on a framebuffer of this size.
    pub fn draw(
        &mut self,
        gl: &Context,
        call: &QuadCall,
        atlas: &Atlas,
        [width, height]: [u32; 2],
    ) -> Result<(), GpuError> {
        let QuadProgram(program, surface_size) = match &mut self.unscaled {
            _ if !call.is_unscaled => &self.general,
            Some(unscaled) => unscaled,
            none => none.insert(QuadProgram::new(
                gl,
                include_str!("unscaled.vert"),
                include_str!("unscaled.frag"),
            )?),
        };
        call.page.iter().for_each(|&page| atlas.page(page).bind(gl));
        // SAFETY: the context is current, and the call's instances are among those uploaded.
        unsafe {
            gl.use_program(Some(*program));
            gl.uniform_2_f32(surface_size.as_ref(), width as f32, height as f32);
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            start_at(gl, call.instances.start as usize);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, call.instances.len() as i32);
        }
        Ok(())
    }
}

/// What the shaders must agree on with the rest of the renderer.
fn shader_constants() -> String {
    let numbers = [
        ("NEAREST", Quad::NEAREST),
        ("SHAPE", Quad::SHAPE),
        ("MASK", Quad::MASK),
        ("SNAPPED", Quad::SNAPPED),
        ("TILE", Quad::TILE),
        ("MASK_ROW", MASK_ROW),
    ];
    let lines = numbers.map(|(name, value)| format!("const uint {name} = {value}u;\n"));
    let reals = [
        ("NEAREST_NUDGE", NEAREST_NUDGE),
        ("TILE_OVERLAP", TILE_OVERLAP),
        ("TILE_SLOPE", TILE_SLOPE),
    ];
    lines.concat()
        + &reals.map(|(name, value)| format!("const float {name} = {value:?};\n")).concat()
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
