//! Pictures at any angle, with smooth edges.

use super::band::{Band, strips};
use super::lanes::{Channels, WIDEST, centers, factors, limit, truncate};
use super::plane::{Plane, Sides};
use crate::batch::{NEAREST_NUDGE, TILE_OVERLAP, TILE_SLOPE, slabs};
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad, Texture};

/// The rows that share one search for the columns to paint.
const SLAB_HEIGHT: usize = 4;

/// Draws a [`Quad::NEAREST`] or [`Quad::LINEAR`] that is not snapped.
#[inline(always)]
pub fn draw<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad, texture: &Texture) {
    let Some(plane) = Plane::of(quad) else { return };
    let [x, y, width, height] = quad.region();
    let (across, down) =
        (Axis::new(plane.sides[0], width, quad), Axis::new(plane.sides[1], height, quad));
    let stride = texture.width;
    let texels = &texture.pixels[(u32::from(y) * stride + u32::from(x)) as usize..];
    let (simd, tint) = (band.simd, Channels::splat(band.simd, quad.color));
    let (nearest, lanes) = (quad.kind() == Quad::NEAREST, S::u32s::LEN);

    // Texels have to be fetched one by one. So for some rows of a strip, vectors first say which
    // are wanted, then a plain loop fetches them all, and then vectors mix them.
    let mut wanted = [0; 2 * SLAB_HEIGHT * WIDEST];
    let mut found = [[0; 2]; 2 * SLAB_HEIGHT * WIDEST];
    let mut weights = [[S::u32s::splat(simd, 0); 2]; SLAB_HEIGHT];
    let mut coverage = [S::f32s::splat(simd, 0.0); SLAB_HEIGHT];
    let per_row = if nearest { lanes } else { 2 * lanes };

    for slab in slabs(area, SLAB_HEIGHT) {
        let slab = plane.narrow(slab);
        for left in strips::<S>(slab) {
            let offset_x = centers(simd, left) - plane.center.x;
            for row in 0..slab.height() {
                let offset_y = (slab.top + row as i32) as f32 + 0.5 - plane.center.y;
                let u = across.offset::<S>(offset_x, offset_y);
                let v = down.offset::<S>(offset_x, offset_y);
                coverage[row] = across.coverage::<S>(u) * down.coverage::<S>(v);
                let wanted = &mut wanted[row * per_row..];
                if nearest {
                    let places = down.nearest::<S>(v) * stride + across.nearest::<S>(u);
                    places.store_slice(&mut wanted[..lanes]);
                } else {
                    let (x, y) = (across.between::<S>(u), down.between::<S>(v));
                    ((y >> 8) * stride + (x >> 8)).store_slice(&mut wanted[..lanes]);
                    (((y + 255) >> 8) * stride + (x >> 8))
                        .store_slice(&mut wanted[lanes..2 * lanes]);
                    weights[row] = [x & 255, y & 255];
                }
            }

            fetch_pairs(texels, &wanted[..slab.height() * per_row], &mut found);

            let mut strip = band.strip(Area { left, ..slab }, false);
            for row in 0..slab.height() {
                let found = &found[row * per_row..];
                let mut color = match nearest {
                    true => unpair(simd, found).0,
                    false => filtered(simd, found, weights[row]),
                };
                if quad.color != u32::MAX {
                    color = Channels::of(color.times(tint));
                }
                strip.paint(color.times(factors(coverage[row])));
            }
        }
    }
}

/// Fetches each wanted texel with the one after it. At the picture's right edge that one is a
/// stranger's, but its weight is then zero.
#[inline(never)]
fn fetch_pairs(texels: &[u32], wanted: &[u32], found: &mut [[u32; 2]]) {
    for (wanted, found) in wanted.as_chunks::<4>().0.iter().zip(found.as_chunks_mut::<4>().0) {
        for (&at, pair) in wanted.iter().zip(found) {
            let at = at as usize;
            match texels.get(at..at + 2) {
                Some(both) => pair.copy_from_slice(both),
                None => {
                    std::hint::cold_path();
                    *pair = [texels[at], 0];
                }
            }
        }
    }
}

/// The first and the second texels of a vector's worth of pairs.
#[inline(always)]
fn unpair<S: Simd>(simd: S, pairs: &[[u32; 2]]) -> (Channels<S>, Channels<S>) {
    let (low, high) = pairs[..S::u32s::LEN].as_flattened().split_at(S::u32s::LEN);
    let (first, second) =
        S::u32s::from_slice(simd, low).deinterleave(S::u32s::from_slice(simd, high));
    (Channels::of(first), Channels::of(second))
}

/// Mixes a vector's worth of upper pairs with the lower pairs that follow them.
#[inline(always)]
fn filtered<S: Simd>(simd: S, pairs: &[[u32; 2]], [x, y]: [S::u32s; 2]) -> Channels<S> {
    let (upper, lower) = (unpair(simd, pairs), unpair(simd, &pairs[S::u32s::LEN..]));
    let (x, y) = (Channels::uniform(x), Channels::uniform(y));
    upper.0.mix(upper.1, x).mix(lower.0.mix(lower.1, x), y)
}

/// The picture's own x or y. Offsets along it are in pixels from the picture's centre.
#[derive(Clone, Copy)]
struct Axis {
    sides: Sides,
    texels: f32,
    texels_per_pixel: f32,
    /// Coverage is `middle`, less `slope` for each pixel from the centre, and no more than `most`.
    slope: f32,
    middle: f32,
    most: f32,
}

impl Axis {
    #[inline(always)]
    fn new(sides: Sides, texels: u16, quad: &Quad) -> Self {
        let texels = f32::from(texels);
        let (slope, middle, most) = match quad.style & Quad::TILE {
            0 => (1.0, sides.half + 0.5, (2.0 * sides.half).min(1.0)),
            _ => (TILE_SLOPE, (sides.half + TILE_OVERLAP) * TILE_SLOPE, 1.0),
        };
        Self { sides, texels, texels_per_pixel: texels / (2.0 * sides.half), slope, middle, most }
    }

    #[inline(always)]
    fn offset<S: Simd>(self, x: S::f32s, y: f32) -> S::f32s {
        x * self.sides.normal.x + y * self.sides.normal.y
    }

    #[inline(always)]
    fn coverage<S: Simd>(self, offsets: S::f32s) -> S::f32s {
        limit::<S>(offsets.abs() * -self.slope + self.middle, self.most)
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
