//! One colour, as far as a rounded box or a mask covers each pixel.

use super::band::{Band, strips};
use super::lanes::{Channels, WIDEST, centers, factors, limit};
use super::plane::Plane;
use crate::batch::slabs;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad};
use retake_core::{Vec2, vec2};

/// Large boxes are cut into blocks, and only those on an edge are measured pixel by pixel.
const BLOCK_WIDTH: i32 = WIDEST as i32;
const BLOCK_HEIGHT: i32 = 8;
/// A block whose centre is this far from an edge is clear of it and of its smoothing.
const BLOCK_REACH: f32 = 9.0;

/// Draws a [`Quad::MASK`].
#[inline(always)]
pub fn draw_mask<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad, masks: &[u8]) {
    let (simd, [offset, width]) = (band.simd, quad.detail.map(|number| number as usize));
    let (color, [x, y]) = (Channels::splat(simd, quad.color), quad.origin.map(|at| at as i32));
    for left in strips::<S>(area) {
        let mut strip = band.strip(Area { left, ..area }, false);
        for row in area.top..area.bottom {
            let at = offset + (row - y) as usize * width + (left - x) as usize;
            let bytes = S::u8s::from_slice(simd, &masks[at..at + S::u8s::LEN]);
            strip.paint(color.times(Channels::uniform(bytes.widen().0.widen().0)));
        }
    }
}

/// Draws a [`Quad::SHAPE`] with smooth edges.
#[inline(always)]
pub fn draw<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad) {
    let Some(plane) = Plane::of(quad) else { return };
    let [radius, outline] = quad.detail.map(f32::from_bits);
    let shape = RoundedBox { plane, radius, outline, color: quad.color };
    if area.width() <= 2 * WIDEST {
        return shape.draw_pixels(band, area);
    }
    for slab in slabs(area, BLOCK_HEIGHT as usize) {
        let row = plane.narrow(slab);
        for left in (row.left..row.right).step_by(BLOCK_WIDTH as usize) {
            let block = Area { left, right: row.right.min(left + BLOCK_WIDTH), ..row };
            let center = vec2((left + BLOCK_WIDTH / 2) as f32, (row.top + BLOCK_HEIGHT / 2) as f32);
            let depth = shape.depth_at(center);
            let hollow = outline > 0.0 && depth > outline + BLOCK_REACH;
            if depth > BLOCK_REACH && (outline == 0.0 || depth < outline - BLOCK_REACH) {
                band.fill(block, quad.color);
            } else if depth > -BLOCK_REACH && !hollow {
                shape.draw_pixels(band, block);
            }
        }
    }
}

struct RoundedBox {
    plane: Plane,
    radius: f32,
    /// 0 to fill.
    outline: f32,
    color: u32,
}

impl RoundedBox {
    /// How far a point is inside the edge; negative outside.
    #[inline(always)]
    fn depth_at(&self, point: Vec2) -> f32 {
        let offset = point - self.plane.center;
        let [x, y] = self.plane.sides.map(|s| s.normal.dot(offset).abs() - (s.half - self.radius));
        self.radius - vec2(x, y).max(Vec2::ZERO).length() - x.max(y).min(0.0)
    }

    /// Works out [`depth_at`](Self::depth_at) for every pixel, a vector at a time.
    #[inline(always)]
    fn draw_pixels<S: Simd>(&self, band: &mut Band<S>, area: Area) {
        let Plane { center, sides: [across, down] } = self.plane;
        let (simd, color) = (band.simd, Channels::splat(band.simd, self.color));
        for left in strips::<S>(area) {
            let mut strip = band.strip(Area { left, ..area }, false);
            let offset_x = centers(simd, left) - center.x;
            let (across_x, down_x) = (offset_x * across.normal.x, offset_x * down.normal.x);
            for row in area.top..area.bottom {
                let offset_y = row as f32 + 0.5 - center.y;
                let x = (across_x + offset_y * across.normal.y).abs() - (across.half - self.radius);
                let y = (down_x + offset_y * down.normal.y).abs() - (down.half - self.radius);
                let (past_x, past_y) = (x.max(0.0), y.max(0.0));
                let distance = (past_x * past_x + past_y * past_y).sqrt() + x.max(y).min(0.0);
                let filled = -distance + (self.radius + 0.5);
                let mut coverage = limit::<S>(filled, 1.0);
                if self.outline > 0.0 {
                    coverage -= limit::<S>(filled - self.outline, 1.0);
                }
                strip.paint(color.times(factors(coverage)));
            }
        }
    }
}
