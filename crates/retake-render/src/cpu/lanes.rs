//! Arithmetic on a vector of pixels. It is all in integers, and so the same at any vector width.

use fearless_simd::{Simd, prelude::*};
use retake_core::draw::Mixing;

/// The most pixels in a vector.
pub const WIDEST: usize = 16;

/// Pixels with 16 bits to a channel, which leaves room to multiply.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    blue_red: S::u16s,
    green_alpha: S::u16s,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self { blue_red: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    #[inline(always)]
    pub fn splat(simd: S, color: u32) -> Self {
        Self::of(S::u32s::splat(simd, color))
    }

    /// One number for all the channels of each pixel.
    #[inline(always)]
    pub fn uniform(values: S::u32s) -> Self {
        let pairs = (values | (values << 16)).bitcast();
        Self { blue_red: pairs, green_alpha: pairs }
    }

    #[inline(always)]
    pub fn pixels(self) -> S::u32s {
        (self.blue_red | (self.green_alpha << 8)).bitcast()
    }

    /// Multiplied by factors out of 255. It is exact for 0 and 255.
    #[inline(always)]
    pub fn times(self, factors: Self) -> S::u32s {
        let blue_red = (self.blue_red * factors.blue_red + 255) >> 8;
        let green_alpha = (self.green_alpha * factors.green_alpha + 255) & 0xff00;
        (blue_red | green_alpha).bitcast()
    }

    /// Part of the way to `other`, by weights out of 256.
    #[inline(always)]
    pub fn mix(self, other: Self, weights: Self) -> Self {
        Self {
            blue_red: between::<S>(self.blue_red, other.blue_red, weights.blue_red),
            green_alpha: between::<S>(self.green_alpha, other.green_alpha, weights.green_alpha),
        }
    }
}

/// The difference may wrap round, but the sum always fits.
#[inline(always)]
fn between<S: Simd>(from: S::u16s, to: S::u16s, weights: S::u16s) -> S::u16s {
    ((from << 8) + (to - from) * weights + 128) >> 8
}

/// Mixes pairs of texels with the pairs below them, by weights across and down out of 256.
#[inline(always)]
pub fn filtered<S: Simd>(
    upper: [S::u32s; 2],
    lower: [S::u32s; 2],
    [x, y]: [S::u32s; 2],
) -> S::u32s {
    let (x, y) = (Channels::<S>::uniform(x).blue_red, Channels::<S>::uniform(y).blue_red);
    let both = (x * y + 128) >> 8;
    let half = S::u16s::splat(x.token(), 128);
    let (mut blue_red, mut green_alpha) = (half, half);
    for (texels, weight) in [
        (upper[0], both + 256 - x - y),
        (upper[1], x - both),
        (lower[0], y - both),
        (lower[1], both),
    ] {
        let texels = Channels::<S>::of(texels);
        blue_red += texels.blue_red * weight;
        green_alpha += texels.green_alpha * weight;
    }
    ((blue_red >> 8) | (green_alpha & 0xff00)).bitcast()
}

/// `source` on top of `below`. A source of zero changes nothing, and one with no alpha adds.
#[inline(always)]
pub fn over<S: Simd>(source: S::u32s, below: S::u32s) -> S::u32s {
    plus::<S>(source, uncovered::<S>(source, below))
}

/// By the formulas that [`Mixing`] gives.
#[inline(always)]
pub fn mix<S: Simd>(source: S::u32s, below: S::u32s, mixing: Mixing) -> S::u32s {
    const COLOR: u32 = 0x00ff_ffff;
    match mixing {
        Mixing::Over => over::<S>(source, below),
        Mixing::Multiply => {
            let product = Channels::<S>::of(below).times(Channels::of(source));
            (plus::<S>(product, uncovered::<S>(source, below)) & COLOR) | (below & !COLOR)
        }
        Mixing::Screen => plus::<S>(source, Channels::<S>::of(below).times(Channels::of(!source))),
        Mixing::Subtract => {
            S::u32s::from_bytes(below.to_bytes().saturating_sub((source & COLOR).to_bytes()))
        }
        Mixing::Erase => uncovered::<S>(source, below),
        Mixing::Plus => plus::<S>(source, below),
        Mixing::Replace => source,
    }
}

/// As much of `below` as shows through `source`.
#[inline(always)]
fn uncovered<S: Simd>(source: S::u32s, below: S::u32s) -> S::u32s {
    Channels::<S>::of(below).times(Channels::uniform(!source >> 24))
}

#[inline(always)]
pub fn plus<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    S::u32s::from_bytes(a.to_bytes().saturating_add(b.to_bytes()))
}

/// Coverage from 0 to 1, as factors for [`Channels::times`].
#[inline(always)]
pub fn factors<S: Simd>(coverage: S::f32s) -> Channels<S> {
    Channels::uniform(truncate::<S>(coverage * 255.0 + 0.5))
}

/// The whole parts of numbers from 0 to 2³¹.
#[inline(always)]
pub fn truncate<S: Simd>(numbers: S::f32s) -> S::u32s {
    numbers.to_int::<S::i32s>().bitcast()
}

/// Limited to the range from 0 to `most`; NaN becomes 0 on every processor.
#[inline(always)]
pub fn limit<S: Simd>(numbers: S::f32s, most: f32) -> S::f32s {
    numbers.simd_gt(0.0).select(numbers, S::f32s::splat(numbers.token(), 0.0)).min(most)
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> S::i32s {
    const NUMBERS: [i32; WIDEST] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::i32s::from_slice(simd, &NUMBERS[..S::i32s::LEN])
}

/// The x of the centres of the pixels from `left` on.
#[inline(always)]
pub fn centers<S: Simd>(simd: S, left: i32) -> S::f32s {
    (counting(simd) + left).to_float::<S::f32s>() + 0.5
}

/// The pixels from `at` on, and zeros past the end.
#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[u32], at: usize) -> S::u32s {
    match pixels.get(at..at + S::u32s::LEN) {
        Some(whole) => S::u32s::from_slice(simd, whole),
        None => S::u32s::from_slice(simd, &padded(&pixels[at..])[..S::u32s::LEN]),
    }
}

/// The pixels before `end`, last first, and zeros past the start.
#[inline(always)]
pub fn load_backward<S: Simd>(simd: S, pixels: &[u32], end: usize) -> S::u32s {
    if let Some(start) = end.checked_sub(S::u32s::LEN) {
        return load(simd, pixels, start).reverse();
    }
    let mut all = padded(&pixels[..end]);
    all[..end].reverse();
    S::u32s::from_slice(simd, &all[..S::u32s::LEN])
}

/// The pixels at these places.
#[inline(always)]
pub fn gather<S: Simd>(pixels: &[u32], places: S::u32s) -> S::u32s {
    // Reading the places back from memory is quicker than picking them out of a vector.
    let (mut found, places) = (places, std::hint::black_box(&places));
    for (lane, &place) in found.as_mut_slice().iter_mut().zip(places.as_slice()) {
        *lane = pixels[place as usize];
    }
    found
}

#[inline(always)]
fn padded(pixels: &[u32]) -> [u32; WIDEST] {
    std::hint::cold_path();
    let mut all = [0; WIDEST];
    all[..pixels.len()].copy_from_slice(pixels);
    all
}
