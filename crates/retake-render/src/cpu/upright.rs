//! Pictures that are not turned, and whose edges are on whole pixels.

use super::BAND_HEIGHT;
use super::band::{Band, strips};
use super::lanes::{Channels, centers, gather, limit, load, load_backward, over, truncate};
use crate::batch::NEAREST_NUDGE;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad, Texture};

/// Draws a snapped [`Quad::NEAREST`] or [`Quad::LINEAR`].
#[inline(always)]
pub fn draw<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad, texture: &Texture) {
    let [x, y, width, height] = quad.region();
    let stride = texture.width as usize;
    let sprite = Sprite {
        texels: &texture.pixels[usize::from(y) * stride + usize::from(x)..],
        stride,
        tint: (quad.color != u32::MAX).then_some(Channels::splat(band.simd, quad.color)),
        opaque: texture.opaque && quad.color >> 24 == 255,
    };
    let (size, shown) = ([width, height].map(f32::from), [quad.x_axis[0], quad.y_axis[1]]);
    let origin = quad.origin.map(|at| at as i32);
    if quad.is_unscaled() {
        return sprite.copy(band, area, origin);
    } else if size == [-shown[0], shown[1]] {
        return sprite.copy_mirrored(band, area, origin);
    }
    let nearest = quad.kind() == Quad::NEAREST || size == shown.map(f32::abs);
    let [across, down] =
        [0, 1].map(|axis| Axis::new(quad.origin[axis], shown[axis], size[axis], nearest));
    let mut rows = [0; BAND_HEIGHT];
    for first in (0..area.height()).step_by(S::u32s::LEN) {
        let places = down.places(band.simd, area.top + first as i32, area.bottom);
        places.store_slice(&mut rows[first..first + S::u32s::LEN]);
    }
    if nearest {
        sprite.scale_nearest(band, area, across, &rows[..area.height()]);
    } else {
        sprite.scale_linear(band, area, across, &rows[..area.height()]);
    }
}

/// From pixels to places in the picture, along x or y. A place is a texel's number for nearest
/// sampling, and 256 times that for linear.
#[derive(Clone, Copy)]
struct Axis {
    origin: f32,
    /// Negative if the picture is mirrored.
    places_per_pixel: f32,
    bias: f32,
    last: f32,
}

impl Axis {
    #[inline(always)]
    fn new(origin: f32, pixels: f32, texels: f32, nearest: bool) -> Self {
        let per_texel = if nearest { 1.0 } else { 256.0 };
        let places_per_pixel = per_texel * texels / pixels;
        // Linear places start half a texel in, and are rounded where nearest ones are cut off.
        let bias = if nearest { NEAREST_NUDGE * places_per_pixel.abs() } else { 0.5 - 128.0 };
        Self { origin, places_per_pixel, bias, last: (texels - 1.0) * per_texel }
    }

    /// For the pixels from `first` on. Lanes from `end` on repeat the one before, to stay near it.
    #[inline(always)]
    fn places<S: Simd>(self, simd: S, first: i32, end: i32) -> S::u32s {
        let offsets = centers(simd, first).min(end as f32 - 0.5) - self.origin;
        truncate::<S>(limit::<S>(offsets * self.places_per_pixel + self.bias, self.last))
    }
}

struct Sprite<'a, S: Simd> {
    /// From the picture's top left texel to the end of its texture.
    texels: &'a [u32],
    stride: usize,
    tint: Option<Channels<S>>,
    opaque: bool,
}

impl<S: Simd> Sprite<'_, S> {
    /// One texel to a pixel.
    #[inline(always)]
    fn copy(&self, band: &mut Band<S>, area: Area, [x, y]: [i32; 2]) {
        let (simd, whole) = (band.simd, area.width() - area.width() % S::u32s::LEN);
        let first = (area.top - y) as usize * self.stride + (area.left - x) as usize;
        let rest = Area { left: area.left + whole as i32, ..area };
        // Rows of whole vectors need no mask. Each case has a loop of its own, with no test in it.
        let (rows, texels) = (Area { right: rest.left, ..area }, &self.texels[first..]);
        match (self.tint, self.opaque) {
            _ if whole == 0 => {}
            (None, true) => band.combine(
                rows,
                texels,
                self.stride,
                #[inline(always)]
                |new, _| new,
            ),
            (None, false) => band.combine(
                rows,
                texels,
                self.stride,
                #[inline(always)]
                |new, old| over::<S>(new, old),
            ),
            (Some(tint), _) => band.combine(
                rows,
                texels,
                self.stride,
                #[inline(always)]
                |new, old| over::<S>(Channels::of(new).times(tint), old),
            ),
        }
        if !rest.is_empty() {
            let (mut strip, mut at) = (band.strip(rest, false), first + whole);
            for _ in area.top..area.bottom {
                strip.paint(self.tinted(load(simd, self.texels, at)));
                at += self.stride;
            }
        }
    }

    /// The same, leftward from `x`, as for a character that faces the other way.
    #[inline(always)]
    fn copy_mirrored(&self, band: &mut Band<S>, area: Area, [x, y]: [i32; 2]) {
        let simd = band.simd;
        for left in strips::<S>(area) {
            let mut strip = band.strip(Area { left, ..area }, self.opaque);
            let mut end = (area.top - y) as usize * self.stride + (x - left) as usize;
            for _ in area.top..area.bottom {
                strip.paint(self.tinted(load_backward(simd, self.texels, end)));
                end += self.stride;
            }
        }
    }

    #[inline(always)]
    fn scale_nearest(&self, band: &mut Band<S>, area: Area, across: Axis, rows: &[u32]) {
        // Each row of texels that shows, and on how many rows of pixels.
        let (simd, mut runs, mut count) = (band.simd, [(0, 0); BAND_HEIGHT], 0);
        for same in rows.chunk_by(u32::eq) {
            (runs[count], count) = ((same[0], same.len() as u32), count + 1);
        }
        for left in strips::<S>(area) {
            let mut strip = band.strip(Area { left, ..area }, self.opaque);
            let columns = Columns::<S>::new(across.places(simd, left, area.right));
            for &(row, times) in &runs[..count] {
                strip.repeat(self.tinted(columns.fetch(simd, self.row(row))), times);
            }
        }
    }

    #[inline(always)]
    fn scale_linear(&self, band: &mut Band<S>, area: Area, across: Axis, rows: &[u32]) {
        let simd = band.simd;
        for left in strips::<S>(area) {
            let mut strip = band.strip(Area { left, ..area }, self.opaque);
            let filter = RowFilter::new(across.places(simd, left, area.right));
            // Two rows of texels, filtered across. Each is kept for as long as it is needed.
            let mut upper = (u32::MAX, Channels::splat(simd, 0));
            let mut lower = upper;
            for &place in rows {
                let (above, below) = (place >> 8, place.div_ceil(256));
                if upper.0 != above {
                    let fresh = lower.0 != above;
                    upper =
                        if fresh { (above, filter.apply(simd, self.row(above))) } else { lower };
                }
                if lower.0 != below && below != above {
                    lower = (below, filter.apply(simd, self.row(below)));
                }
                let weight = Channels::uniform(S::u32s::splat(simd, place & 255));
                strip.paint(self.tinted(upper.1.mix(lower.1, weight).pixels()));
            }
        }
    }

    #[inline(always)]
    fn row(&self, row: u32) -> &[u32] {
        &self.texels[row as usize * self.stride..]
    }

    #[inline(always)]
    fn tinted(&self, pixels: S::u32s) -> S::u32s {
        match self.tint {
            Some(tint) => Channels::of(pixels).times(tint),
            None => pixels,
        }
    }
}

/// Mixes the two texels of a row that each lane lies between.
struct RowFilter<S: Simd> {
    left: Columns<S>,
    right: Columns<S>,
    weights: Channels<S>,
}

impl<S: Simd> RowFilter<S> {
    #[inline(always)]
    fn new(places: S::u32s) -> Self {
        let (left, right) = (Columns::new(places >> 8), Columns::new((places + 255) >> 8));
        Self { left, right, weights: Channels::uniform(places & 255) }
    }

    #[inline(always)]
    fn apply(&self, simd: S, row: &[u32]) -> Channels<S> {
        Channels::of(self.left.fetch(simd, row))
            .mix(Channels::of(self.right.fetch(simd, row)), self.weights)
    }
}

/// Which texel of a row goes to each lane.
enum Columns<S: Simd> {
    /// They are all within one vector, which is read whole and has its bytes shuffled.
    InOne {
        first: usize,
        shuffle: S::u8s,
    },
    /// The same with two vectors, for a picture at down to half its size.
    InTwo {
        first: usize,
        shuffle: S::u8s,
    },
    Apart(S::u32s),
}

impl<S: Simd> Columns<S> {
    /// The columns must be in order, rising or falling.
    #[inline(always)]
    fn new(columns: S::u32s) -> Self {
        let (start, end) = (columns[0], columns[S::u32s::LEN - 1]);
        let shuffle = ((columns - start.min(end)) * 0x0404_0404 + 0x0302_0100).to_bytes();
        let first = start.min(end) as usize;
        match start.abs_diff(end) as usize / S::u32s::LEN {
            0 => Self::InOne { first, shuffle },
            1 => Self::InTwo { first, shuffle },
            _ => Self::Apart(columns),
        }
    }

    #[inline(always)]
    fn fetch(&self, simd: S, row: &[u32]) -> S::u32s {
        match *self {
            Self::InOne { first, shuffle } => load(simd, row, first).swizzle_dyn(shuffle),
            Self::InTwo { first, shuffle } => {
                let second = load(simd, row, first + S::u32s::LEN);
                load(simd, row, first).concat_swizzle_dyn(second, shuffle)
            }
            Self::Apart(columns) => gather::<S>(row, columns),
        }
    }
}
