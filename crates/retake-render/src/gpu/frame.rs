//! Drawing a whole frame, part by part.

use super::GpuError;
use super::atlas::Atlas;
use super::calls::{Call, Calls};
use super::layers::Layers;
use super::passes::{PassRenderer, Pictures};
use super::quads::QuadRenderer;
use super::texture::largest_side;
use crate::batch::{Batcher, Part};
use glow::{Context, Framebuffer, HasContext};
use retake_core::draw::{Area, COPY, DrawList, Mixing, Pass, Source};

/// Holds what stays on the GPU from frame to frame.
pub struct FrameRenderer {
    pub atlas: Atlas,
    batcher: Batcher,
    calls: Calls,
    layers: Layers,
    quads: QuadRenderer,
    passes: PassRenderer,
    largest_side: u32,
}

impl FrameRenderer {
    pub fn new(gl: &Context) -> Result<Self, GpuError> {
        // SAFETY: the context is current.
        unsafe {
            gl.enable(glow::BLEND);
            gl.enable(glow::SCISSOR_TEST);
            gl.disable(glow::DITHER);
        }
        let (atlas, batcher, calls, layers) = Default::default();
        let (quads, passes) = (QuadRenderer::new(gl)?, PassRenderer::new(gl)?);
        Ok(Self { atlas, batcher, calls, layers, quads, passes, largest_side: largest_side(gl) })
    }

    /// Draws a frame on a framebuffer, or with `None` on the window. Its size must be `list.size`.
    pub fn draw(
        &mut self,
        gl: &Context,
        list: &DrawList,
        home: Option<Framebuffer>,
    ) -> Result<(), GpuError> {
        GpuError::check_size("a window", list.size, self.largest_side)?;
        let Self { atlas, batcher, calls, layers, quads, passes, .. } = self;
        let surface = list.surface();
        // SAFETY: the context is current.
        unsafe { gl.viewport(0, 0, surface.right, surface.bottom) };
        atlas.evict(gl);
        layers.resize(gl, list.size);
        passes.upload_table(gl, &list.table)?;

        let mut draw_part = |part: Part| {
            // A window cannot be read, so a frame that reads its surface is drawn on a layer first.
            let is_home = part.target.layer == 0 && !list.reads_surface;
            aim(
                gl,
                if is_home { home } else { Some(layers.make(gl, part.target.layer)?) },
                part.target.mixing,
            );
            part.clear.into_iter().for_each(|(area, color)| clear(gl, area, color, surface));
            calls.collect(gl, &part, atlas)?;
            quads.upload(gl, &calls.instances, part.masks)?;
            calls.calls.iter().try_for_each(|call| match call {
                Call::Quads(call) => {
                    cut(gl, call.clip, surface);
                    quads.draw(gl, call, atlas, list.size)
                }
                Call::Pass(batch) => {
                    let pass = part.batch(*batch).pass.expect("it was listed as one");
                    passes.draw(
                        gl,
                        pass,
                        part.patches_of(pass),
                        Pictures { atlas, layers },
                        list.size,
                    )
                }
            })
        };
        let mut outcome = Ok(());
        batcher.for_each_part(list, Some(list.clear), |part| {
            if outcome.is_ok() {
                outcome = draw_part(part);
            }
        });
        if list.reads_surface && outcome.is_ok() {
            aim(gl, home, Mixing::Replace);
            let inputs = [Source::layer(0, surface), Source::NONE, Source::NONE, Source::NONE];
            let pass = Pass { program: COPY.clone(), inputs, tint: u32::MAX, patches: 0..0 };
            let patch = [0.0, 0.0, surface.right as f32, surface.bottom as f32];
            passes.draw(gl, &pass, &patch, Pictures { atlas, layers }, list.size)?;
        }
        // SAFETY: the context is current.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, home) };
        outcome
    }
}

fn aim(gl: &Context, framebuffer: Option<Framebuffer>, mixing: Mixing) {
    use glow::{DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, ZERO};
    let ([new, below], keeps_alpha) = match mixing {
        Mixing::Over => ([ONE, ONE_MINUS_SRC_ALPHA], false),
        Mixing::Multiply => ([DST_COLOR, ONE_MINUS_SRC_ALPHA], true),
        Mixing::Screen => ([ONE, ONE_MINUS_SRC_COLOR], false),
        Mixing::Subtract => ([ONE, ONE], true),
        Mixing::Erase => ([ZERO, ONE_MINUS_SRC_ALPHA], false),
        Mixing::Plus => ([ONE, ONE], false),
        Mixing::Replace => ([ONE, ZERO], false),
    };
    let [new_alpha, below_alpha] = if keeps_alpha { [ZERO, ONE] } else { [new, below] };
    let subtracts = mixing == Mixing::Subtract;
    // SAFETY: the context is current.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        gl.blend_equation(if subtracts { glow::FUNC_REVERSE_SUBTRACT } else { glow::FUNC_ADD });
        gl.blend_func_separate(new, below, new_alpha, below_alpha);
    }
}

fn clear(gl: &Context, area: Area, color: u32, surface: Area) {
    let [alpha, red, green, blue] = color.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    cut(gl, area, surface);
    // SAFETY: the context is current.
    unsafe {
        gl.clear_color(red, green, blue, alpha);
        gl.clear(glow::COLOR_BUFFER_BIT);
    }
}

/// Lets only an area be changed.
fn cut(gl: &Context, area: Area, surface: Area) {
    // OpenGL counts rows from the bottom.
    let bottom = surface.bottom - area.bottom;
    // SAFETY: the context is current.
    unsafe { gl.scissor(area.left, bottom, area.width() as i32, area.height() as i32) };
}
