//! What AVX2 does in one instruction, and the same bits for every other processor.
//!
//! A vector here is two blocks of 16 bytes, and nothing crosses from one to the other.

use fearless_simd::{Simd, f32x8, i8x32, i16x16, i32x8, prelude::*, u8x32, u16x16, u64x4};

/// Returns from the calling function with what the instructions give, if the processor has them.
macro_rules! on_avx2 {
    (|$first:ident $(, $other:ident)*| $result:expr) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = $first.token().level().as_avx2() {
            use std::arch::x86_64::*;
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(_avx2: Avx2, $first: __m256i $(, $other: __m256i)*) -> __m256i {
                    $result
                }
            );
            let bytes: u8x32<_> = run(
                avx2,
                u8x32::from_slice(avx2, $first.to_bytes().as_slice()).into()
                $(, u8x32::from_slice(avx2, $other.to_bytes().as_slice()).into())*
            )
            .simd_into(avx2);
            return u8x32::from_slice($first.token(), bytes.as_slice()).bitcast();
        }
    };
}

/// Each byte times its weight, summed in pairs. The sums must fit.
#[inline(always)]
pub fn weighted_pairs<S: Simd>(bytes: u8x32<S>, weights: i8x32<S>) -> i16x16<S> {
    on_avx2!(|bytes, weights| _mm256_maddubs_epi16(bytes, weights));
    let (bytes, weights): (u16x16<S>, i16x16<S>) = (bytes.bitcast(), weights.bitcast());
    (bytes & 255).bitcast::<i16x16<S>>() * ((weights << 8) >> 8)
        + (bytes >> 8).bitcast::<i16x16<S>>() * (weights >> 8)
}

/// As many 256ths of `whole`, which is from -128 to 0, as the low byte of `share` says. It is rounded.
#[inline(always)]
pub fn share_of<S: Simd>(whole: i16x16<S>, share: u16x16<S>) -> i16x16<S> {
    let share = share & 255;
    on_avx2!(|whole, share| _mm256_mulhrs_epi16(whole, _mm256_slli_epi16::<7>(share)));
    (whole * share.bitcast::<i16x16<S>>() + 128) >> 8
}

/// Divided by 128, and rounded. What is above 255 stays so.
#[inline(always)]
pub fn in_128ths<S: Simd>(numbers: i16x16<S>) -> i16x16<S> {
    on_avx2!(|numbers| _mm256_mulhrs_epi16(numbers, _mm256_set1_epi16(256)));
    numbers.saturating_add(64) >> 7
}

/// To the nearest whole numbers, and from halfway to the even one. They must be under 2²² either way.
#[inline(always)]
pub fn rounded<S: Simd>(numbers: f32x8<S>) -> i32x8<S> {
    on_avx2!(|numbers| _mm256_cvtps_epi32(_mm256_castsi256_ps(numbers)));
    // Adding a large enough number leaves them in a float's low bits.
    const LARGE: f32 = (3 << 22) as f32;
    (numbers + LARGE).bitcast::<i32x8<S>>() - LARGE.to_bits() as i32
}

/// Minus the 256ths in each number, rounded. None may be negative.
#[inline(always)]
pub fn negative_256ths<S: Simd>(numbers: i16x16<S>) -> i16x16<S> {
    on_avx2!(|numbers| _mm256_mulhrs_epi16(numbers, _mm256_set1_epi16(-128)));
    (128 - numbers) >> 8
}

/// The high halves of the products.
#[inline(always)]
pub fn high_product<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    on_avx2!(|a, b| _mm256_mulhi_epu16(a, b));
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// In each block, the numbers of `a` and then those of `b`, limited to a signed byte.
#[inline(always)]
pub fn to_signed_bytes<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i8x32<S> {
    on_avx2!(|a, b| _mm256_packs_epi16(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.saturating_narrow(b.0).combine(a.1.saturating_narrow(b.1))
}

/// The same, limited to 255. None may be negative.
#[inline(always)]
pub fn to_bytes<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> u8x32<S> {
    on_avx2!(|a, b| _mm256_packus_epi16(a, b));
    let (a, b) = (a.bitcast::<u16x16<S>>().split(), b.bitcast::<u16x16<S>>().split());
    a.0.saturating_narrow(b.0).combine(a.1.saturating_narrow(b.1))
}

/// In each block, the first half of `a` and then that of `b`.
#[inline(always)]
pub fn first_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    on_avx2!(|a, b| _mm256_unpacklo_epi64(a, b));
    let (a, b) = (a.bitcast::<u64x4<S>>().split(), b.bitcast::<u64x4<S>>().split());
    a.0.zip_low(b.0).combine(a.1.zip_low(b.1)).bitcast()
}

#[inline(always)]
pub fn second_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    on_avx2!(|a, b| _mm256_unpackhi_epi64(a, b));
    let (a, b) = (a.bitcast::<u64x4<S>>().split(), b.bitcast::<u64x4<S>>().split());
    a.0.zip_high(b.0).combine(a.1.zip_high(b.1)).bitcast()
}
