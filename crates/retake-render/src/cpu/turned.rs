//! Pictures at any angle, with smooth edges.

use super::band::{Band, strips};
use super::lanes::{Channels, centers, factors, gather, limit, truncate};
use super::plane::{Plane, Sides};
use crate::batch::NEAREST_NUDGE;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad, Texture};

/// The rows that share one search for the columns to paint.
const SLAB_HEIGHT: i32 = 4;

/// Draws a [`Quad::NEAREST`] or [`Quad::LINEAR`] that is not snapped.
#[inline(always)]
pub fn draw<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad, texture: &Texture) {
    let Some(plane) = Plane::of(quad) else { return };
    let [x, y, width, height] = quad.region();
    let (across, down) = (Axis::new(plane.sides[0], width), Axis::new(plane.sides[1], height));
    let stride = texture.width;
    let texels = &texture.pixels[(u32::from(y) * stride + u32::from(x)) as usize..];
    let (simd, tint) = (band.simd, Channels::splat(band.simd, quad.color));

    for top in (area.top..area.bottom).step_by(SLAB_HEIGHT as usize) {
        let slab = plane.narrow(Area { top, bottom: area.bottom.min(top + SLAB_HEIGHT), ..area });
        for left in strips::<S>(slab) {
            let mut strip = band.strip(Area { left, ..slab }, false);
            let offset_x = centers(simd, left) - plane.center.x;
            for row in slab.top..slab.bottom {
                let offset_y = row as f32 + 0.5 - plane.center.y;
                let (u, v) =
                    (across.offset::<S>(offset_x, offset_y), down.offset::<S>(offset_x, offset_y));
                let mut color = if quad.kind() == Quad::NEAREST {
                    let places = down.nearest::<S>(v) * stride + across.nearest::<S>(u);
                    Channels::of(gather::<S>(texels, places))
                } else {
                    filtered(texels, stride, across.between::<S>(u), down.between::<S>(v))
                };
                if quad.color != u32::MAX {
                    color = Channels::of(color.times(tint));
                }
                strip.paint(color.times(factors(across.coverage::<S>(u) * down.coverage::<S>(v))));
            }
        }
    }
}

/// The mixture of the four texels round each place. Places are in 256ths of a texel.
#[inline(always)]
fn filtered<S: Simd>(texels: &[u32], stride: u32, x: S::u32s, y: S::u32s) -> Channels<S> {
    let (left, right, weights) = (x >> 8, (x + 255) >> 8, Channels::uniform(x & 255));
    let (above, below) = ((y >> 8) * stride, ((y + 255) >> 8) * stride);
    let upper = Channels::<S>::of(gather::<S>(texels, above + left))
        .mix(Channels::of(gather::<S>(texels, above + right)), weights);
    let lower = Channels::<S>::of(gather::<S>(texels, below + left))
        .mix(Channels::of(gather::<S>(texels, below + right)), weights);
    upper.mix(lower, Channels::uniform(y & 255))
}

/// The picture's own x or y. Offsets along it are in pixels from the picture's centre.
#[derive(Clone, Copy)]
struct Axis {
    sides: Sides,
    texels: f32,
    texels_per_pixel: f32,
}

impl Axis {
    #[inline(always)]
    fn new(sides: Sides, texels: u16) -> Self {
        let texels = f32::from(texels);
        Self { sides, texels, texels_per_pixel: texels / (2.0 * sides.half) }
    }

    #[inline(always)]
    fn offset<S: Simd>(self, x: S::f32s, y: f32) -> S::f32s {
        x * self.sides.normal.x + y * self.sides.normal.y
    }

    #[inline(always)]
    fn coverage<S: Simd>(self, offsets: S::f32s) -> S::f32s {
        limit::<S>(-offsets.abs() + (self.sides.half + 0.5), (2.0 * self.sides.half).min(1.0))
    }

    #[inline(always)]
    fn nearest<S: Simd>(self, offsets: S::f32s) -> S::u32s {
        let texels = (offsets + NEAREST_NUDGE) * self.texels_per_pixel + self.texels / 2.0;
        truncate::<S>(limit::<S>(texels, self.texels - 1.0))
    }

    /// In 256ths of a texel, from the centre of the first.
    #[inline(always)]
    fn between<S: Simd>(self, offsets: S::f32s) -> S::u32s {
        let last = (self.texels - 1.0) * 256.0;
        let places = offsets * (self.texels_per_pixel * 256.0) + (last / 2.0 + 0.5);
        truncate::<S>(limit::<S>(places, last))
    }
}
