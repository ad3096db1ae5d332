//! Choosing how to paint each quad.

use super::band::Band;
use super::bins::Entry;
use super::occlusion::Occlusion;
use super::small::{self, Pictures};
use super::{dots, shapes, turned, upright};
use crate::batch::{Batch, Part};
use bytemuck::Zeroable;
use fearless_simd::Simd;
use retake_core::draw::{Area, Quad};
use retake_core::geometry::Bounds;

/// How many quads go through each step together. Their waits for memory and for arithmetic then overlap.
pub const GROUP: usize = 32;

/// A thread's working memory.
pub struct Buffers {
    small: small::Buffers,
    turned: turned::Buffers,
    depths: dots::Depths,
    occlusion: Occlusion,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            small: small::Buffers::EMPTY,
            turned: turned::Buffers::EMPTY,
            depths: dots::Depths::EMPTY,
            occlusion: Occlusion::default(),
        }
    }
}

/// If the band `is_crowded`, what is hidden is left out.
#[inline(always)]
pub fn paint<S: Simd>(
    mut band: Band<S>,
    entries: &[Entry],
    part: &Part,
    pictures: &Pictures,
    Buffers { small, turned, depths, occlusion }: &mut Buffers,
    is_crowded: bool,
) {
    let (mut entries, mut shown) = (entries, &[][..]);
    if is_crowded {
        (entries, shown) = occlusion.find_shown(&band, entries, part);
    }
    let (mut fetched, mut shown) = ([Quad::zeroed(); GROUP], shown.iter());
    for same_batch in entries.chunk_by(|a, b| a.batch() == b.batch()) {
        let batch = part.batch(same_batch[0].batch());
        let clip = band.clip(batch.clip);
        for group in same_batch.chunks(fetched.len()) {
            for (quad, entry) in fetched.iter_mut().zip(group) {
                *quad = batch.quads[entry.place as usize];
            }
            if shown.len() == 0 && dots::draw_all(&mut band, clip, &fetched[..group.len()], depths)
            {
                continue;
            }
            for quad in &fetched[..group.len()] {
                let area = match shown.next() {
                    Some(&area) => area,
                    None => pixels_of(quad, clip),
                };
                if let Some(texture) = batch.texture.filter(|_| !quad.is_snapped())
                    && small::draw(&mut band, area, (quad, texture), pictures, small)
                {
                    continue;
                }
                draw(&mut band, area, quad, &batch, part.masks, turned);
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
