//! Choosing how to paint each quad.

use super::band::Band;
use super::bins::Entry;
use super::{shapes, turned, upright};
use crate::batch::{Batch, Part};
use bytemuck::Zeroable;
use fearless_simd::Simd;
use retake_core::draw::{Area, Quad};
use retake_core::geometry::Bounds;

#[inline(always)]
pub fn paint<S: Simd>(
    mut band: Band<S>,
    entries: &[Entry],
    part: &Part,
    buffers: &mut turned::Buffers,
) {
    // A band's quads lie far apart in memory. Fetching many at once lets the waits overlap.
    let mut fetched = [Quad::zeroed(); 32];
    for same_batch in entries.chunk_by(|a, b| a.batch() == b.batch()) {
        let batch = part.batch(same_batch[0].batch());
        let clip = band.clip(batch.clip);
        for group in same_batch.chunks(fetched.len()) {
            for (quad, entry) in fetched.iter_mut().zip(group) {
                *quad = batch.quads[entry.place as usize];
            }
            for quad in &fetched[..group.len()] {
                draw(&mut band, pixels_of(quad, clip), quad, &batch, part.masks, buffers);
            }
        }
    }
}

#[inline(always)]
fn draw<S: Simd>(
    band: &mut Band<S>,
    area: Area,
    quad: &Quad,
    batch: &Batch,
    masks: &[u8],
    buffers: &mut turned::Buffers,
) {
    match (quad.kind(), quad.is_snapped(), batch.texture) {
        (Quad::SHAPE, true, _) => band.fill(area, quad.color),
        (Quad::SHAPE, false, _) => shapes::draw(band, area, quad),
        (Quad::MASK, ..) => shapes::draw_mask(band, area, quad, masks),
        (_, true, Some(texture)) => upright::draw(band, area, quad, texture),
        (_, false, Some(texture)) => turned::draw(band, area, quad, texture, buffers),
        (_, _, None) => {}
    }
}

/// The pixels of `clip` that a quad can colour.
#[inline(always)]
pub fn pixels_of(quad: &Quad, clip: Area) -> Area {
    if !quad.is_snapped() {
        return clip.within(quad.bounds());
    }
    let frame = quad.frame();
    let opposite = frame.origin + frame.x_axis + frame.y_axis;
    clip.within(Bounds { min: frame.origin.min(opposite), max: frame.origin.max(opposite) })
}

/// Whether nothing shows through any of its pixels.
pub fn is_opaque(quad: &Quad, batch: &Batch) -> bool {
    let solid = match quad.kind() {
        Quad::SHAPE => true,
        Quad::MASK => false,
        _ => batch.texture.is_some_and(|texture| texture.opaque),
    };
    solid && quad.is_snapped() && quad.color >> 24 == 255
}
