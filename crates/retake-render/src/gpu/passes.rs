//! Drawing a pass: its program, with each patch as one instance.

use super::atlas::Atlas;
use super::layers::Layers;
use super::texture::{Format, GpuTexture};
use super::{GpuError, glsl, program};
use glow::{Buffer, Context, HasContext, UniformLocation, VertexArray};
use retake_core::draw::shader::{MOST_INPUTS, MOST_VALUES, Program};
use retake_core::draw::{Pass, Picture, RAYS};
use std::collections::hash_map::Entry;

/// When a game has made more shaders than this, all are deleted, and compiled again as needed.
const MOST_PROGRAMS: usize = 256;
/// The texture unit of input 0. Those before it are the quads'.
const FIRST_UNIT: u32 = 2;

struct Compiled {
    handle: glow::Program,
    /// The locations of the surface's size, the tint, and the inputs' bounds, mappings and swaps.
    uniforms: [Option<UniformLocation>; 5],
}

/// The pictures that a pass can read.
pub struct Pictures<'a> {
    pub atlas: &'a mut Atlas,
    pub layers: &'a Layers,
}

pub struct PassRenderer {
    programs: foldhash::HashMap<u64, Compiled>,
    vertex_array: VertexArray,
    buffer: Buffer,
    table: GpuTexture,
}

impl PassRenderer {
    pub fn new(gl: &Context) -> Result<Self, GpuError> {
        // SAFETY: the context is current.
        let (vertex_array, buffer) = unsafe { (gl.create_vertex_array(), gl.create_buffer()) };
        Ok(Self {
            programs: Default::default(),
            vertex_array: vertex_array.map_err(GpuError::Failed)?,
            buffer: buffer.map_err(GpuError::Failed)?,
            table: GpuTexture::new(gl, Format::Color, [RAYS as u32, 1], "a table of lights")?,
        })
    }

    pub fn upload_table(&mut self, gl: &Context, table: &[u32]) -> Result<(), GpuError> {
        let size = [RAYS as u32, (table.len() / RAYS) as u32];
        if size[1] > 0 {
            self.table.make_room(gl, size[1], "a table of lights")?;
            self.table.upload(gl, [0, 0], size, bytemuck::cast_slice(table));
        }
        Ok(())
    }

    /// Draws on the framebuffer that is bound, which is of this size.
    pub fn draw(
        &mut self,
        gl: &Context,
        pass: &Pass,
        patches: &[f32],
        pictures: Pictures,
        size: [u32; 2],
    ) -> Result<(), GpuError> {
        let (mut bounds, mut mappings) = ([[0.0; 4]; MOST_INPUTS], [[0.0; 4]; MOST_INPUTS]);
        let mut swapped = [0; MOST_INPUTS];
        for (number, input) in pass.inputs.iter().enumerate() {
            let Some(picture) = &input.picture else { continue };
            let (texture, corner) = match picture {
                Picture::Layer(layer) => (pictures.layers.texture(*layer), None),
                Picture::Table => (&self.table, Some([0, 0])),
                Picture::Texture(texture) => {
                    let place = pictures.atlas.place(gl, texture)?;
                    (pictures.atlas.page(place.page), Some(place.corner))
                }
            };
            texture.bind_to(gl, FIRST_UNIT + number as u32);
            let ([x, y], centers) =
                (texture.size.map(|side| 1.0 / side as f32), input.area.bounds().grown(-0.5));
            bounds[number] = [centers.min.x, centers.min.y, centers.max.x, centers.max.y];
            (mappings[number], swapped[number]) = match corner {
                Some([left, top]) => ([x, y, left as f32 * x, top as f32 * y], 1),
                None => ([x, -y, 0.0, 1.0], 0),
            };
        }
        let (vertex_array, buffer, length) = (self.vertex_array, self.buffer, pass.patch_length());
        let Compiled { handle, uniforms } = self.compiled(gl, &pass.program)?;
        let [alpha, red, green, blue] = pass.tint.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        // SAFETY: the context is current. A buffer is bound, so the offsets are not addresses, and
        // each instance's attributes are among the patches uploaded here.
        unsafe {
            gl.use_program(Some(*handle));
            gl.uniform_2_f32(uniforms[0].as_ref(), size[0] as f32, size[1] as f32);
            gl.uniform_4_f32(uniforms[1].as_ref(), red, green, blue, alpha);
            gl.uniform_4_f32_slice(uniforms[2].as_ref(), bounds.as_flattened());
            gl.uniform_4_f32_slice(uniforms[3].as_ref(), mappings.as_flattened());
            gl.uniform_1_i32_slice(uniforms[4].as_ref(), &swapped);
            gl.bind_vertex_array(Some(vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(patches),
                glow::STREAM_DRAW,
            );
            for location in 0..=(MOST_VALUES / 4) as u32 {
                if location as usize >= length / 4 {
                    gl.disable_vertex_attrib_array(location);
                    continue;
                }
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
                gl.vertex_attrib_pointer_f32(
                    location,
                    4,
                    glow::FLOAT,
                    false,
                    4 * length as i32,
                    16 * location as i32,
                );
            }
            gl.scissor(0, 0, size[0] as i32, size[1] as i32);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, (patches.len() / length) as i32);
        }
        Ok(())
    }

    fn compiled(&mut self, gl: &Context, program: &Program) -> Result<&Compiled, GpuError> {
        if self.programs.len() > MOST_PROGRAMS {
            // SAFETY: the context is current.
            self.programs.drain().for_each(|(_, old)| unsafe { gl.delete_program(old.handle) });
        }
        let place = match self.programs.entry(program.id) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(place) => place,
        };
        let handle = program::compile(gl, "", &glsl::vertex(program), &glsl::fragment(program))?;
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(handle));
            for number in 0..MOST_INPUTS as u32 {
                let location = gl.get_uniform_location(handle, &format!("picture{number}"));
                gl.uniform_1_i32(location.as_ref(), (FIRST_UNIT + number) as i32);
            }
            let names = ["surface_size", "tint", "bounds", "mappings", "swapped"];
            let uniforms = names.map(|name| gl.get_uniform_location(handle, name));
            Ok(place.insert(Compiled { handle, uniforms }))
        }
    }
}
