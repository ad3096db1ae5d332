//! From batches to instances, and the fewest draw calls that draw them in order.

use super::GpuError;
use super::atlas::Atlas;
use crate::batch::Part;
use glow::Context;
use retake_core::draw::{Area, Quad};
use std::ops::Range;

/// Fewer unscaled quads in a row than this are not worth a change of program.
const MANY: usize = 256;

pub enum Call {
    Quads(QuadCall),
    /// By the place of its batch.
    Pass(usize),
}

/// Instances that are drawn with one call.
pub struct QuadCall {
    pub instances: Range<u32>,
    /// `None` if none of them is a picture.
    pub page: Option<usize>,
    pub clip: Area,
    /// Whether all are [unscaled](Quad::is_unscaled), so that a simpler program will do.
    pub is_unscaled: bool,
}

/// Keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Calls {
    /// The quads in drawing order, with their regions moved to where the atlas has them.
    pub instances: Vec<Quad>,
    pub calls: Vec<Call>,
}

impl Calls {
    /// Lists the instances, and joins neighbouring batches that can share a call.
    pub fn collect(
        &mut self,
        gl: &Context,
        part: &Part,
        atlas: &mut Atlas,
    ) -> Result<(), GpuError> {
        self.instances.clear();
        self.calls.clear();
        for (index, batch) in part.batches().enumerate().filter(|(_, batch)| !batch.clip.is_empty())
        {
            if batch.pass.is_some() {
                self.calls.push(Call::Pass(index));
                continue;
            }
            let place = batch.texture.map(|texture| atlas.place(gl, texture));
            let place = place.transpose()?;
            let shift = place.map_or(0, |place| place.corner[0] | place.corner[1] << 16);
            let (first, mut is_unscaled) = (self.instances.len() as u32, batch.quads.len() >= MANY);
            self.instances.extend(batch.quads.iter().map(|&(mut quad)| {
                let is_picture = matches!(quad.kind(), Quad::NEAREST | Quad::LINEAR);
                quad.detail[0] += if is_picture { shift } else { 0 };
                is_unscaled &= quad.is_unscaled();
                quad
            }));

            let (end, page) = (self.instances.len() as u32, place.map(|place| place.page));
            match self.calls.last_mut() {
                Some(Call::Quads(last))
                    if (last.clip, last.is_unscaled) == (batch.clip, is_unscaled)
                        && last.page.zip(page).is_none_or(|(old, new)| old == new) =>
                {
                    (last.instances.end, last.page) = (end, last.page.or(page));
                }
                _ => self.calls.push(Call::Quads(QuadCall {
                    instances: first..end,
                    page,
                    clip: batch.clip,
                    is_unscaled,
                })),
            }
        }
        Ok(())
    }
}
