//! From the places and weights of runs to their pixels.

use super::blocks::*;
use super::pictures::Pairs;
use super::{LANES, Weighed};
use fearless_simd::{Simd, i8x32, i16x16, prelude::*, u8x16, u8x32, u16x16, u32x8};

struct Shuffles {
    /// For each of two runs, and for each block's first two pixels and its last two: the upper and
    /// lower weight, for every channel.
    weights: [[[u8; 32]; 2]; 2],
    /// A pixel's alpha, for every channel.
    alpha: [u8; 32],
}

static SHUFFLES: Shuffles = {
    let (mut all, mut at) = (Shuffles { weights: [[[0; 32]; 2]; 2], alpha: [0; 32] }, 0);
    while at < 128 {
        let (run, half, byte) = (at / 64, at / 32 % 2, at % 32);
        let (pixel, is_lower) = (byte % 16 / 8, byte % 2);
        all.weights[run][half][byte] = (is_lower * 8 + (half * 2 + pixel) * 2 + run) as u8;
        all.alpha[byte] = (pixel * 8 + 6 + byte % 2) as u8;
        at += 1;
    }
    all
};

/// Paints runs two by two, each at its offset in `pixels`.
#[inline(always)]
pub fn paint<S: Simd>(
    simd: S,
    (pairs, tint): (&Pairs, u32),
    weighed: &[Weighed],
    offsets: &[[u32; 2]],
    pixels: &mut [u32],
) {
    let shuffles = &SHUFFLES;
    // Knowing these, the compiler would use two shuffles for one. SSE2 has none for unknown ones.
    #[cfg(target_arch = "x86_64")]
    let shuffles =
        if simd.level().as_sse4_2().is_some() { std::hint::black_box(shuffles) } else { shuffles };
    let Shuffles { weights, alpha } = shuffles;
    let load = |bytes| u8x32::load_array_ref(simd, bytes);
    let weights = [
        [load(&weights[0][0]), load(&weights[0][1])],
        [load(&weights[1][0]), load(&weights[1][1])],
    ];
    let brush = Brush { pairs, weights, alpha: load(alpha), tint: None };
    match tint {
        u32::MAX => brush.paint_all(weighed, offsets, pixels),
        _ => {
            let tint = Some(doubled(u32x8::splat(simd, tint), 0));
            Brush { tint, ..brush }.paint_all(weighed, offsets, pixels);
        }
    }
}

struct Brush<'a, S: Simd> {
    pairs: &'a Pairs,
    weights: [[u8x32<S>; 2]; 2],
    alpha: u8x32<S>,
    tint: Option<u16x16<S>>,
}

impl<S: Simd> Brush<'_, S> {
    #[inline(always)]
    fn paint_all(&self, weighed: &[Weighed], offsets: &[[u32; 2]], pixels: &mut [u32]) {
        for (weighed, offsets) in weighed.iter().zip(offsets) {
            self.paint_run(weighed, 0, &mut pixels[offsets[0] as usize..]);
            self.paint_run(weighed, 1, &mut pixels[offsets[1] as usize..]);
        }
    }

    #[inline(always)]
    fn paint_run(&self, weighed: &Weighed, run: usize, pixels: &mut [u32]) {
        let colors = [self.colors(weighed, run, 0), self.colors(weighed, run, 1)];
        match pixels.first_chunk_mut() {
            Some(pixels) => *pixels = self.over(colors, pixels),
            None => {
                std::hint::cold_path();
                let mut last = [0; LANES];
                last.iter_mut().zip(&*pixels).for_each(|(to, from)| *to = *from);
                last = self.over(colors, &last);
                pixels.iter_mut().zip(last).for_each(|(to, from)| *to = from);
            }
        }
    }

    /// Of the first two pixels in each block or the last two, times -128.
    #[inline(always)]
    fn colors(&self, weighed: &Weighed, run: usize, half: usize) -> i16x16<S> {
        let simd = self.alpha.token();
        let square = |pixel: usize| {
            let place = usize::from(weighed.places[2 * (2 * half + pixel) + run]);
            u8x16::from_slice(simd, self.pairs[place..place + 2].as_flattened())
        };
        let (first, second) = (square(0).combine(square(4)), square(1).combine(square(5)));
        let shuffle = self.weights[run][half];
        let left = i8x32::load_array(simd, weighed.weights[0]).swizzle_dyn_within_blocks(shuffle);
        let right = i8x32::load_array(simd, weighed.weights[1]).swizzle_dyn_within_blocks(shuffle);
        let colors = weighted_pairs(first_halves(first, second), left)
            + weighted_pairs(second_halves(first, second), right);
        match self.tint {
            Some(tint) => -high_product((-colors).bitcast(), tint).bitcast::<i16x16<S>>(),
            None => colors,
        }
    }

    #[inline(always)]
    fn over(&self, mut colors: [i16x16<S>; 2], below: &[u32; LANES]) -> [u32; LANES] {
        let below = u32x8::load_array_ref(self.alpha.token(), below);
        for (half, colors) in (0..).zip(&mut colors) {
            let clear = colors.swizzle_dyn_within_blocks(self.alpha) + 255 * 128;
            let shown = high_product(doubled(below, half), clear.bitcast());
            *colors = in_128ths(shown.bitcast::<i16x16<S>>().saturating_sub(*colors));
        }
        to_bytes(colors[0], colors[1]).bitcast::<u32x8<S>>().into()
    }
}

/// The channels of each block's first two pixels or its last two, times 257: so 255 becomes the most.
#[inline(always)]
fn doubled<S: Simd>(pixels: u32x8<S>, half: u8) -> u16x16<S> {
    let shuffle = u8x32::from_fn(pixels.token(), |at| half * 8 + at as u8 % 16 / 2);
    pixels.swizzle_dyn_within_blocks(shuffle).bitcast()
}
