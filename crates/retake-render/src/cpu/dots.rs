//! Runs of small circles, as particles are.
//!
//! Most of a dot's cost would be the wrong guesses at how many rows it has. So each of a run is painted
//! on a block of one size, which is clear where the dot is not.

use super::band::Band;
use super::lanes::{Channels, WIDEST, centers, factors, over, plus};
use super::quads::GROUP;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad};
use retake_core::{Vec2, geometry::Bounds};

/// How far each pixel of each dot's block is inside its smoothed edge.
#[repr(align(64))]
pub struct Depths([f32; GROUP * (Quad::LARGEST_DOT as usize + 1) * WIDEST]);

impl Depths {
    pub const EMPTY: Self = Self([0.0; _]);
}

/// Gives the pixels that `shapes::draw` would. False, with nothing done, unless all are [dots](Quad::DOT).
#[inline(always)]
pub fn draw_all<S: Simd>(
    band: &mut Band<S>,
    clip: Area,
    quads: &[Quad],
    Depths(depths): &mut Depths,
) -> bool {
    let (mut largest, mut colors, mut styles) = (0, 0, Quad::DOT);
    for quad in quads {
        // Positive numbers are in the order of their bits.
        largest = quad.x_axis[0].to_bits().max(largest);
        (colors, styles) = (colors | quad.color, styles & quad.style);
    }
    if styles == 0 {
        return false;
    }
    let rows = f32::from_bits(largest).ceil() as i32 + 1;
    let columns = (rows as usize).next_multiple_of(S::u32s::LEN) as i32;
    // Where a block's corner can be.
    let places = Area { right: clip.right - columns, bottom: clip.bottom - rows, ..clip };
    if places.right < clip.left || places.bottom < clip.top {
        return false;
    }
    let mut corners = [[0; 2]; GROUP];
    for (corner, quad) in corners.iter_mut().zip(quads) {
        let origin = Vec2::from(quad.origin) - Vec2::ONE / 2.0;
        let Area { left, top, .. } = places.within(Bounds { min: origin, max: origin });
        *corner = [left, top];
    }
    let blocks = Blocks { quads, corners, rows: rows as usize };
    // Sparks, the usual case, have loops of their own with no test in them.
    match (columns as usize / S::u32s::LEN, colors >> 24 == 0) {
        (1, true) => blocks.draw(band, depths, 1, true),
        (strips, adds) => blocks.draw(band, depths, strips, adds),
    }
    true
}

struct Blocks<'a> {
    quads: &'a [Quad],
    corners: [[i32; 2]; GROUP],
    rows: usize,
}

impl Blocks<'_> {
    /// Measuring and painting are apart, as a processor overlaps short chains of work better than long ones.
    #[inline(always)]
    fn draw<S: Simd>(&self, band: &mut Band<S>, depths: &mut [f32], strips: usize, adds: bool) {
        let (simd, lanes) = (band.simd, S::u32s::LEN);
        let mut columns = depths.chunks_exact_mut(self.rows * lanes);
        for (quad, &[left, top]) in self.quads.iter().zip(&self.corners) {
            let radius = quad.x_axis[0] / 2.0;
            let [x, y] = quad.origin.map(|at| at + radius);
            for (strip, column) in (0..strips).zip(&mut columns) {
                let across = centers(simd, left + (strip * lanes) as i32) - x;
                let mut row = S::f32s::splat(simd, top as f32 + 0.5);
                for depth in column.chunks_exact_mut(lanes) {
                    let down = row - y;
                    (-(across * across + down * down).sqrt() + (radius + 0.5)).store_slice(depth);
                    row += 1.0;
                }
            }
        }
        let mut columns = depths.chunks_exact(self.rows * lanes);
        for (quad, &corner) in self.quads.iter().zip(&self.corners) {
            let (color, (pixels, stride)) =
                (Channels::splat(simd, quad.color), band.pixels_from(corner));
            for (strip, column) in (0..strips).zip(&mut columns) {
                let mut at = strip * lanes;
                for depth in column.chunks_exact(lanes) {
                    let (depth, pixels) =
                        (S::f32s::from_slice(simd, depth), &mut pixels[at..at + lanes]);
                    let (new, old) = (
                        color.times(factors(depth.max(0.0).min(1.0))),
                        S::u32s::from_slice(simd, pixels),
                    );
                    if adds { plus::<S>(new, old) } else { over::<S>(new, old) }
                        .store_slice(pixels);
                    at += stride;
                }
            }
        }
    }
}
