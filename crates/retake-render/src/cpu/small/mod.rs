//! Small smooth pictures at any angle, which is what most turned sprites are.
//!
//! They look as `turned` would draw them, but all that varies within them fits in 16 bits, so each
//! instruction does twice the pixels. Runs of eight pixels are listed, weighed two at a time with
//! their lanes alternating, and then painted. Weights are in 128ths, and negative, as a signed byte
//! has -128 but not 128.

mod blocks;
mod brush;
mod pictures;
mod runs;

pub use pictures::Pictures;

use super::band::Band;
use super::plane::{Plane, Sides};
use blocks::{negative_256ths, rounded, share_of, to_signed_bytes};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8, i16x16, i32x8, u16x16, u32x8};
use retake_core::Vec2;
use retake_core::draw::{Area, Quad, Texture};
use runs::{ENOUGH, Octagon, ROOM};

/// The pixels in a run. It is the same on every processor, so that the rounding is too.
const LANES: usize = 8;
/// A pixel's length, for coverage. Its square is 128 in 256ths.
const PIXEL: f32 = 181.0;
/// A picture that is squeezed more than this is left to `turned`.
const MOST_TEXELS_PER_PIXEL: f32 = 6.0;
/// Added to places, so that those in the smoothed edge are not negative. It is four texels.
const MARGIN: u16 = 1024;

/// For each run, or for each two.
#[repr(C, align(64))]
pub struct Buffers {
    weighed: [Weighed; ROOM / 2],
    firsts: [i32; ROOM],
    /// From the start of the area's top row.
    offsets: [u32; ROOM],
    /// The first pixel's distances from the centre along both axes, in [`PIXEL`]s and then in 256ths
    /// of a texel; and how far it is from the area's left side.
    starts: [[i16; ROOM]; 5],
}

#[derive(Clone, Copy)]
struct Weighed {
    places: [u16; 2 * LANES],
    /// Of the left and the right texels. Each block has those of the upper ones and then of the lower.
    weights: [[i8; 4 * LANES]; 2],
}

impl Buffers {
    pub const EMPTY: Self = Self {
        weighed: [Weighed { places: [0; _], weights: [[0; _]; _] }; _],
        firsts: [0; _],
        offsets: [0; _],
        starts: [[0; _]; _],
    };
}

/// The picture's own x or y.
#[derive(Clone, Copy)]
struct Axis {
    normal: Vec2,
    /// In pixels.
    half: f32,
    texels_per_pixel: f32,
    /// The number of its last texel.
    last: f32,
}

impl Axis {
    #[inline(always)]
    fn new(Sides { normal, half }: Sides, texels: u16) -> Self {
        let texels = f32::from(texels);
        Self { normal, half, texels_per_pixel: texels / (2.0 * half), last: texels - 1.0 }
    }

    /// The distance at which coverage ends, the most that it can be, and the last place.
    #[inline(always)]
    fn limits(self) -> [u16; 3] {
        let whole = |number: f32| (number + 0.5) as u16;
        let most = (2.0 * self.half).min(1.0);
        [whole((self.half + 0.5) * PIXEL), whole(most * PIXEL), whole(self.last * 256.0)]
    }
}

struct Sprite {
    area: Area,
    center: Vec2,
    axes: [Axis; 2],
    /// What a pixel to the right or down adds to each of the first four [`Buffers::starts`].
    steps: [Vec2; 4],
    width: u16,
}

/// Gives false, with nothing drawn, if the picture is not of this kind.
#[inline(always)]
pub fn draw<S: Simd>(
    band: &mut Band<S>,
    area: Area,
    (quad, texture): (&Quad, &Texture),
    pictures: &Pictures,
    buffers: &mut Buffers,
) -> bool {
    let (Some((picture, pairs)), Some(Plane { center, sides })) =
        (pictures.get(quad, texture), Plane::of(quad))
    else {
        return false;
    };
    let [.., width, height] = quad.region();
    let axes @ [x, y] = [Axis::new(sides[0], width), Axis::new(sides[1], height)];
    if x.texels_per_pixel.max(y.texels_per_pixel) > MOST_TEXELS_PER_PIXEL {
        return false;
    }
    let [in_x, in_y] = axes.map(|axis| axis.normal * (axis.texels_per_pixel * 256.0));
    let steps = [x.normal * PIXEL, y.normal * PIXEL, in_x, in_y];
    let sprite = Sprite { area, center, axes, steps, width };

    let (simd, mut count) = (band.simd, 0);
    let octagon = Octagon::new(simd, center, axes, &picture.extent);
    let mut top = area.top;
    while top < area.bottom {
        count = octagon.list(simd, area, top, &mut buffers.firsts, count);
        top += LANES as i32;
        if count >= ENOUGH || (top >= area.bottom && count > 0) {
            let (pixels, stride) = band.pixels_from([0, area.top]);
            let count = std::mem::take(&mut count);
            // Saying so here spares the checks below.
            assert!(count < ROOM);
            sprite.find_starts(simd, count, stride, buffers);
            // An odd run's partner paints nothing.
            (buffers.offsets[count], buffers.starts[4][count]) = (0, area.width() as i16);
            let twos = count.div_ceil(2);
            sprite.weigh(simd, twos, buffers);
            let (weighed, offsets) = (&buffers.weighed[..twos], buffers.offsets.as_chunks().0);
            brush::paint(simd, (pairs, quad.color), weighed, offsets, pixels);
        }
    }
    true
}

impl Sprite {
    #[inline(always)]
    fn find_starts<S: Simd>(&self, simd: S, count: usize, stride: usize, buffers: &mut Buffers) {
        let Buffers { firsts, offsets, starts, .. } = buffers;
        let (Area { left, top, .. }, corner) = (self.area, Vec2::ONE * 0.5 - self.center);
        for at in (0..count.div_ceil(16)).map(|sixteen| sixteen * 16) {
            let low = i32x8::from_slice(simd, &firsts[at..at + 8]);
            let high = i32x8::from_slice(simd, &firsts[at + 8..at + 16]);
            let (x, y) = ([low & 0xffff, high & 0xffff], [low >> 16, high >> 16]);
            for half in 0..2 {
                let offset: u32x8<S> = ((y[half] - top) * stride as i32 + x[half]).bitcast();
                offset.store_slice(&mut offsets[at + 8 * half..][..8]);
            }
            (x[0].saturating_narrow(x[1]) - left as i16).store_slice(&mut starts[4][at..at + 16]);

            let x =
                [x[0].to_float::<f32x8<S>>() + corner.x, x[1].to_float::<f32x8<S>>() + corner.x];
            let y =
                [y[0].to_float::<f32x8<S>>() + corner.y, y[1].to_float::<f32x8<S>>() + corner.y];
            for (step, starts) in self.steps.iter().zip(&mut *starts) {
                let low = rounded(x[0] * step.x + y[0] * step.y);
                let high = rounded(x[1] * step.x + y[1] * step.y);
                low.saturating_narrow(high).store_slice(&mut starts[at..at + 16]);
            }
        }
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, twos: usize, buffers: &mut Buffers) {
        let (Buffers { starts, weighed, .. }, [x, y]) = (buffers, self.axes);
        let counting = f32x8::from_fn(simd, |lane| lane as f32);
        let [margin_x, margin_y] = [x, y].map(|axis| axis.last * 128.0 + f32::from(MARGIN));
        let ramps = [
            for_both(counting * self.steps[0].x),
            for_both(counting * self.steps[1].x),
            for_both(counting * self.steps[2].x + margin_x),
            for_both(counting * self.steps[3].x + margin_y),
            for_both(counting) + i16::MIN,
        ];
        // From the least number, so that what is left of the area wraps round to the most.
        let width = i16::MIN + self.area.width() as i16;
        let limits = [x.limits(), y.limits()];
        for (two, weighed) in weighed[..twos].iter_mut().enumerate() {
            let mut values = ramps;
            for (value, starts) in values.iter_mut().zip(&*starts) {
                *value =
                    u32x8::splat(simd, bytemuck::cast(starts.as_chunks::<2>().0[two])).bitcast();
            }
            let mut covered = u16x16::splat(simd, 1);
            let mut places = [covered; 2];
            for (axis, [peak, most, last]) in limits.into_iter().enumerate() {
                let distance = (values[axis] + ramps[axis]).unsigned_abs();
                covered *= u16x16::splat(simd, peak).saturating_sub(distance).min(most);
                let place: u16x16<S> = (values[axis + 2] + ramps[axis + 2]).bitcast();
                places[axis] = place.saturating_sub(MARGIN).min(last);
            }
            let [x, y] = places;
            ((y >> 8) * self.width + (x >> 8)).store_slice(&mut weighed.places);

            let whole = negative_256ths(covered.bitcast());
            let whole = whole & (values[4] + ramps[4]).simd_lt(width).to_vector();
            let lower = share_of(whole, y);
            let upper = whole - lower;
            let right = to_signed_bytes(share_of(upper, x), share_of(lower, x));
            (to_signed_bytes(upper, lower) - right).store_slice(&mut weighed.weights[0]);
            right.store_slice(&mut weighed.weights[1]);
        }
    }
}

/// Each number twice, for two runs.
#[inline(always)]
fn for_both<S: Simd>(numbers: f32x8<S>) -> i16x16<S> {
    let numbers = rounded(numbers);
    (numbers & 0xffff | numbers << 16).bitcast()
}
