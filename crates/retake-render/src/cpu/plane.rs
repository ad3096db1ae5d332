//! Where the surface's pixels are in a quad that may be turned.

use super::BAND_HEIGHT;
use super::lanes::{centers, limit};
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad};
use retake_core::{Vec2, vec2};

/// A pair of a quad's opposite sides.
#[derive(Clone, Copy)]
pub struct Sides {
    /// At right angles to them, one pixel long, pointing away from the quad's origin.
    pub normal: Vec2,
    /// Half the distance between them.
    pub half: f32,
}

/// A quad as its centre and its two pairs of sides: left and right, then top and bottom.
#[derive(Clone, Copy)]
pub struct Plane {
    pub center: Vec2,
    pub sides: [Sides; 2],
}

impl Plane {
    /// `None` if the quad is flat, or too large to measure.
    #[inline(always)]
    pub fn of(quad: &Quad) -> Option<Self> {
        let frame = quad.frame();
        let sides = |along: Vec2, across: Vec2| {
            let normal = along.perpendicular() / along.length();
            let distance = normal.dot(across);
            Sides { normal: normal * distance.signum(), half: distance.abs() / 2.0 }
        };
        let sides = [sides(frame.y_axis, frame.x_axis), sides(frame.x_axis, frame.y_axis)];
        let center = frame.origin + (frame.x_axis + frame.y_axis) / 2.0;
        (sides[0].half > 0.0 && sides[1].half > 0.0).then_some(Self { center, sides })
    }

    /// For each row of an area of a band, the first column that the quad or its smoothed edge
    /// reaches, and the one after the last.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, area: Area) -> [[i32; BAND_HEIGHT]; 2] {
        let (mut spans, lanes) = ([[0; BAND_HEIGHT]; 2], S::f32s::LEN);
        for first in (0..area.height().div_ceil(lanes)).map(|vector| vector * lanes) {
            let offset_y = centers(simd, area.top + first as i32) - self.center.y;
            let mut left = S::f32s::splat(simd, area.left as f32);
            let mut right = S::f32s::splat(simd, area.right as f32);
            for Sides { normal, half } in self.sides {
                // Sides that are nearly level rule out next to nothing.
                if normal.x.abs() > 1e-3 {
                    let middle = offset_y * (-normal.y / normal.x) + (self.center.x + 0.5);
                    let reach = (half + 0.5) / normal.x.abs();
                    (left, right) = (left.max(middle - reach), right.min(middle + reach));
                }
            }
            limit::<S>(left, area.right as f32)
                .max(area.left as f32)
                .to_int::<S::i32s>()
                .store_slice(&mut spans[0][first..first + lanes]);
            limit::<S>(right, area.right as f32)
                .to_int::<S::i32s>()
                .store_slice(&mut spans[1][first..first + lanes]);
        }
        spans
    }

    /// Leaves out the columns of an area that neither the quad nor its smoothed edge reaches.
    #[inline(always)]
    pub fn narrow(&self, area: Area) -> Area {
        let mut bounds = area.bounds();
        let rows = vec2(bounds.min.y + 0.5, bounds.max.y - 0.5) - Vec2::ONE * self.center.y;
        for Sides { normal, half } in self.sides {
            // Sides that are nearly level rule out next to nothing.
            if normal.x.abs() > 1e-3 {
                let per_x = 1.0 / normal.x;
                let (middle, reach) = (rows * (-normal.y * per_x), (half + 0.5) * per_x.abs());
                bounds.min.x = bounds.min.x.max(self.center.x + middle.x.min(middle.y) - reach);
                bounds.max.x = bounds.max.x.min(self.center.x + middle.x.max(middle.y) + reach);
            }
        }
        area.within(bounds)
    }
}
