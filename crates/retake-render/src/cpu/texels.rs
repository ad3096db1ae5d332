//! Reading a picture at any places, a vector of them at a time.

use super::lanes::{WIDEST, counting, filtered, limit, load, truncate};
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
            _ if (weights[0] | weights[1]).simd_eq(0).all_true() => {
                let mut found = places;
                fetch(self.pixels, places.as_slice(), found.as_mut_slice());
                found
            }
            _ => {
                let mut found = [[[0; 2]; WIDEST]; 2];
                fetch_squares(self.pixels, below, places.as_slice(), &mut found);
                filtered::<S>(unpair(simd, &found[0]), unpair(simd, &found[1]), weights)
            }
        }
    }
}

/// The first and the second texels of a vector's worth of pairs.
#[inline(always)]
pub fn unpair<S: Simd>(simd: S, pairs: &[[u32; 2]]) -> [S::u32s; 2] {
    let (low, high) = pairs[..S::u32s::LEN].as_flattened().split_at(S::u32s::LEN);
    S::u32s::from_slice(simd, low).deinterleave(S::u32s::from_slice(simd, high)).into()
}

/// From the centre of the first texel.
#[inline(always)]
fn in_256ths<S: Simd>(places: S::f32s, first: i32, count: usize) -> S::u32s {
    let start = (first as f32 + 0.5) * 256.0 - 0.5;
    truncate::<S>(limit::<S>(places * 256.0 - start, (count - 1) as f32 * 256.0))
}

/// Some texels from the first two vectors of a row, and the texels after them.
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

#[inline(never)]
pub fn fetch(texels: &[u32], wanted: &[u32], found: &mut [u32]) {
    for (wanted, found) in wanted.as_chunks::<4>().0.iter().zip(found.as_chunks_mut::<4>().0) {
        *found = wanted.map(|at| texels[at as usize]);
    }
}

/// Fetches each wanted texel with the one after it, and the pair below them. At the picture's edges
/// some of those are strangers', but their weights are then zero.
#[inline(never)]
pub fn fetch_squares<const N: usize>(
    texels: &[u32],
    stride: usize,
    wanted: &[u32],
    [upper, lower]: &mut [[[u32; 2]; N]; 2],
) {
    // Both rows are cut to one length, so that one test serves for all four texels.
    let below = texels.get(stride..).unwrap_or_default();
    let (above, pairs) = (
        &texels[..below.len()],
        upper.as_chunks_mut::<4>().0.iter_mut().zip(lower.as_chunks_mut::<4>().0),
    );
    for (wanted, (upper, lower)) in wanted.as_chunks::<4>().0.iter().zip(pairs) {
        for lane in 0..4 {
            let at = wanted[lane] as usize;
            if at + 2 <= below.len() {
                upper[lane].copy_from_slice(&above[at..at + 2]);
                lower[lane].copy_from_slice(&below[at..at + 2]);
            } else {
                std::hint::cold_path();
                let pair = |at: usize| [at, at + 1].map(|at| texels.get(at).copied().unwrap_or(0));
                (upper[lane], lower[lane]) = (pair(at), pair(at + stride));
            }
        }
    }
}
