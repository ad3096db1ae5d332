//! The renderer for a browser's canvas.

mod context;

use super::atlas::Atlas;
use super::calls::{Call, Calls};
use super::{Adapters, GpuError, MASK_ROW, channels};
use crate::batch::{Batcher, Part};
use context::{Context, Kind, Texture};
use retake_core::draw::{DrawList, Quad};
use std::mem::offset_of;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl};

/// By location in the shader: the offset, the number of parts and their type.
const ATTRIBUTES: [(usize, i32, u32); 6] = [
    (offset_of!(Quad, origin), 2, Gl::FLOAT),
    (offset_of!(Quad, x_axis), 2, Gl::FLOAT),
    (offset_of!(Quad, y_axis), 2, Gl::FLOAT),
    (offset_of!(Quad, detail), 2, Gl::UNSIGNED_INT),
    (offset_of!(Quad, color), 4, Gl::UNSIGNED_BYTE),
    (offset_of!(Quad, style), 1, Gl::UNSIGNED_INT),
];

/// Draws frames on a canvas with WebGL2.
pub struct WebGlRenderer {
    batcher: Batcher,
    painter: Painter,
}

struct Painter {
    context: Context,
    atlas: Atlas<Texture>,
    calls: Calls,
    masks: Texture,
}

impl WebGlRenderer {
    /// Even if this fails, the canvas may be of no use for drawing in another way.
    pub fn new(canvas: &HtmlCanvasElement, adapters: Adapters) -> Result<Self, GpuError> {
        let context = Context::open(canvas, adapters)?;
        for location in 0..ATTRIBUTES.len() as u32 {
            context.gl.enable_vertex_attrib_array(location);
            context.gl.vertex_attrib_divisor(location, 1);
        }
        let masks = context.texture(Kind::Masks, [MASK_ROW, 64])?;
        let painter = Painter { context, atlas: Atlas::new(), calls: Calls::default(), masks };
        Ok(Self { batcher: Batcher::default(), painter })
    }

    /// Shows a frame on the canvas, whose size must be `list.size`.
    pub fn present(&mut self, list: &DrawList) -> Result<(), GpuError> {
        let Context { gl, surface_size, largest_side } = &self.painter.context;
        if gl.is_context_lost() {
            return Err(GpuError::Lost("the browser took it away".into()));
        }
        GpuError::check_size("a window", list.size, *largest_side)?;
        let [width, height] = list.size.map(u32::cast_signed);
        gl.viewport(0, 0, width, height);
        gl.uniform2f(surface_size.as_ref(), width as f32, height as f32);
        self.painter.atlas.evict();
        let mut outcome = Ok(());
        self.batcher.for_each_part(list, |part| {
            if outcome.is_ok() {
                outcome = self.painter.paint(&part, [width, height]);
            }
        });
        outcome
    }
}

impl Painter {
    fn paint(&mut self, part: &Part, [width, height]: [i32; 2]) -> Result<(), GpuError> {
        self.calls.collect(part, &mut self.atlas, &self.context)?;
        self.upload_masks(part.masks)?;
        let (gl, bytes) = (&self.context.gl, bytemuck::cast_slice(&self.calls.instances));
        gl.buffer_data_with_u8_array(Gl::ARRAY_BUFFER, bytes, Gl::STREAM_DRAW);
        if let Some([red, green, blue, alpha]) = part.clear.map(channels) {
            gl.scissor(0, 0, width, height);
            gl.clear_color(red, green, blue, alpha);
            gl.clear(Gl::COLOR_BUFFER_BIT);
        }
        for Call { instances, page, clip } in &self.calls.calls {
            page.iter().for_each(|&page| self.atlas.page(page).bind());
            gl.scissor(clip.left, height - clip.bottom, clip.width() as i32, clip.height() as i32);
            start_at(gl, instances.start as usize);
            gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, 4, instances.len() as i32);
        }
        Ok(())
    }

    fn upload_masks(&mut self, masks: &[u8]) -> Result<(), GpuError> {
        let (rows, rest) = masks.as_chunks::<{ MASK_ROW as usize }>();
        let whole = rows.len() as u32;
        if whole >= self.masks.size[1] {
            let size = [MASK_ROW, (whole + 1).next_power_of_two()];
            self.masks = self.context.texture(Kind::Masks, size)?;
        }
        self.masks.upload([0, 0], [MASK_ROW, whole], rows.as_flattened());
        self.masks.upload([0, whole], [rest.len() as u32, 1], rest);
        Ok(())
    }
}

/// WebGL2 draws only from instance zero, so the attributes are moved instead.
fn start_at(gl: &Gl, instance: usize) {
    let stride = size_of::<Quad>() as i32;
    for (location, (offset, parts, kind)) in (0..).zip(ATTRIBUTES) {
        let offset = (instance * size_of::<Quad>() + offset) as i32;
        if kind == Gl::UNSIGNED_INT {
            gl.vertex_attrib_i_pointer_with_i32(location, parts, kind, stride, offset);
        } else {
            let normalized = kind == Gl::UNSIGNED_BYTE;
            gl.vertex_attrib_pointer_with_i32(location, parts, kind, normalized, stride, offset);
        }
    }
}
