//! Reading a picture at any places, a vector of them at a time.

use super::lanes::{Channels, WIDEST, counting, limit, load, truncate};
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::Area;

/// The part of a picture that may be read.
#[derive(Clone, Copy, Default)]
pub struct Texels<'a> {
    /// From its top left texel to the end of the picture.
    pub pixels: &'a [u32],
    pub stride: u32,
    pub area: Area,
}

impl<'a> Texels<'a> {
    /// `pixels` begin with row `top` of a picture that is `stride` wide.
    #[inline]
    pub fn new(pixels: &'a [u32], stride: usize, top: i32, area: Area) -> Self {
        let first = (area.top - top) as usize * stride + area.left as usize;
        Self { pixels: &pixels[first..], stride: stride as u32, area }
    }

    /// The filtered colours at some places of the picture. Its edges carry on outward.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, x: S::f32s, y: S::f32s) -> S::u32s {
        let (simd, lanes, Area { left, top, .. }) = (x.token(), S::u32s::LEN, self.area);
        let x = in_256ths::<S>(x, left, self.area.width());
        let y = in_256ths::<S>(y, top, self.area.height());
        let places = (y >> 8) * self.stride + (x >> 8);
        let (first, weights) = (places[0] as usize, [x & 255, y & 255]);
        let from_first = places - places[0];

        // Most shaders read along a row, so that whole vectors can be loaded and then shuffled.
        let in_step = from_first ^ counting(simd).bitcast::<S::u32s>();
        if (in_step | weights[0] | weights[1]).simd_eq(0).all_true() {
            return load(simd, self.pixels, first);
        }
        let (below, span) = (self.stride as usize, 2 * lanes);
        match self.pixels.get(first..first + below + span) {
            Some(rows) if from_first.simd_lt(span as u32 - 1).all_true() => {
                let shuffle = from_first * 0x0404_0404 + 0x0302_0100;
                let (upper, lower) =
                    (shuffled::<S>(rows, shuffle), shuffled::<S>(&rows[below..], shuffle));
                filtered::<S>(upper, lower, weights)
            }
            _ if (weights[0] | weights[1]).simd_eq(0).all_true() => self.pairs_at::<S>(places)[0],
            _ => {
                let lower = ((y + 255) >> 8) * self.stride + (x >> 8);
                filtered::<S>(self.pairs_at::<S>(places), self.pairs_at::<S>(lower), weights)
            }
        }
    }

    /// The texel at each place, and the one after it. At the right edge that one is a stranger's,
    /// but its weight is then zero.
    #[inline(always)]
    pub fn pairs_at<S: Simd>(&self, places: S::u32s) -> [S::u32s; 2] {
        let (simd, lanes, mut found) = (places.token(), S::u32s::LEN, [[0; 2]; WIDEST]);
        fetch_pairs(self.pixels, places.as_slice(), &mut found);
        let (low, high) = found[..lanes].as_flattened().split_at(lanes);
        S::u32s::from_slice(simd, low).deinterleave(S::u32s::from_slice(simd, high)).into()
    }
}

/// From the centre of the first texel.
#[inline(always)]
fn in_256ths<S: Simd>(places: S::f32s, first: i32, count: usize) -> S::u32s {
    let start = (first as f32 + 0.5) * 256.0 - 0.5;
    truncate::<S>(limit::<S>(places * 256.0 - start, (count - 1) as f32 * 256.0))
}

/// As [`Texels::pairs_at`], for texels that are all in the first two vectors of a row.
#[inline(always)]
fn shuffled<S: Simd>(row: &[u32], shuffle: S::u32s) -> [S::u32s; 2] {
    let (simd, lanes) = (shuffle.token(), S::u32s::LEN);
    let low = S::u32s::from_slice(simd, &row[..lanes]);
    let high = S::u32s::from_slice(simd, &row[lanes..2 * lanes]);
    let next = shuffle + 0x0404_0404;
    [
        low.concat_swizzle_dyn(high, shuffle.to_bytes()),
        low.concat_swizzle_dyn(high, next.to_bytes()),
    ]
}

/// Mixes pairs with the pairs below them, by weights across and down out of 256.
#[inline(always)]
pub fn filtered<S: Simd>(
    upper: [S::u32s; 2],
    lower: [S::u32s; 2],
    [x, y]: [S::u32s; 2],
) -> S::u32s {
    let (x, y) = (Channels::<S>::uniform(x), Channels::uniform(y));
    let upper = Channels::of(upper[0]).mix(Channels::of(upper[1]), x);
    upper.mix(Channels::of(lower[0]).mix(Channels::of(lower[1]), x), y).pixels()
}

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
