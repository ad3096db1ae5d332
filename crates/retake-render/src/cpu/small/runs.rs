//! Cutting a small picture's rows into runs of eight pixels.

use super::pictures::MOST_PIXELS_ACROSS;
use super::{Axis, LANES};
use fearless_simd::{Simd, f32x4, f32x8, i32x8, prelude::*};
use retake_core::{Vec2, draw::Area};

/// When so many are listed, they are painted before any more are.
pub const ENOUGH: usize = 128;
/// Eight rows are listed at once, and each may be written eight runs past its end.
pub const ROOM: usize =
    (ENOUGH + LANES * (MOST_PIXELS_ACROSS / LANES + 2) + LANES).next_multiple_of(16);

/// Four pairs of lines, outside any of which a picture paints nothing. They leave out its clear corners.
pub struct Octagon {
    /// The middle of each pair in the row through `center_y`, what a row down adds, and half its width.
    middles: [f32; 4],
    slopes: [f32; 4],
    reaches: [f32; 4],
    center_y: f32,
    /// The first column that so small a quad could reach.
    left: f32,
}

impl Octagon {
    /// `extent` is a [`Picture`](super::pictures::Picture)'s.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, center: Vec2, [x, y]: [Axis; 2], extent: &[[f32; 4]; 2]) -> Self {
        let all = |x: f32, y: f32| f32x4::load_array(simd, [x, y, x + y, x - y]);
        let [step_x, step_y] = [x, y].map(|axis| axis.normal * axis.texels_per_pixel);
        let (across, down) = (all(step_x.x, step_y.x), all(step_x.y, step_y.y));
        let middle = all(x.last / 2.0, y.last / 2.0);

        // A texel shows as far as the next one, or at the picture's side to the end of the smoothed edge.
        let edges = [x, y].map(|axis| 0.51 + axis.texels_per_pixel / 2.0);
        let [margin_x, margin_y] = edges.map(|edge| edge.max(1.01));
        let both = margin_x + margin_y;
        let margins = f32x4::load_array(simd, [margin_x, margin_y, both, both]);
        let outline = [x.last / 2.0 + edges[0], y.last / 2.0 + edges[1], f32::MAX, f32::MAX];
        let outline = f32x4::load_array(simd, outline);
        let least = (f32x4::load_array(simd, extent[0]) - margins - middle).max(-outline);
        let most = (f32x4::load_array(simd, extent[1]) + margins - middle).min(outline);

        // Level lines are leant a little, which moves them by far less than the margin.
        let per_step = 1.0 / across.abs().max(1e-5).copysign(across);
        Self {
            middles: ((least + most) * 0.5 * per_step + (center.x + 0.5)).into(),
            slopes: (-down * per_step).into(),
            reaches: ((most - least) * 0.5 * per_step.abs()).into(),
            center_y: center.y,
            left: (center.x - (MOST_PIXELS_ACROSS / 2 + 2) as f32).max(0.0),
        }
    }

    /// Adds the runs of eight rows of an area from `top` on, each as its first pixel: x in the low
    /// half, and y in the high. Gives how many there then are. They may begin left of the area, so that
    /// no clip changes where they do, and with that their rounding.
    #[inline(always)]
    pub fn list<S: Simd>(
        &self,
        simd: S,
        area: Area,
        top: i32,
        runs: &mut [i32; ROOM],
        mut count: usize,
    ) -> usize {
        let counting = i32x8::from_fn(simd, |lane| lane as i32);
        let rows = counting + top;
        let offset_y = rows.to_float::<f32x8<S>>() + (0.5 - self.center_y);
        let sides @ [mut left, mut right] =
            [f32x8::splat(simd, self.left), f32x8::splat(simd, area.right as f32)];
        for pair in 0..4 {
            let middle = offset_y * self.slopes[pair] + self.middles[pair];
            left = left.max(middle - self.reaches[pair]);
            right = right.min(middle + self.reaches[pair]);
        }
        let [left, right] =
            [left.min(sides[1]), right.max(sides[0])].map(|x| x.to_int::<i32x8<S>>());
        let lengths = ((right - left + 7) >> 3).max(0) & rows.simd_lt(area.bottom).to_vector();
        let firsts = left | rows << 16;

        // Reading them back from memory is quicker than picking them out of a vector.
        let (firsts, lengths) = std::hint::black_box((&firsts, &lengths));
        for (&first, &length) in firsts.as_slice().iter().zip(lengths.as_slice()) {
            let (mut next, mut at) = (counting * LANES as i32 + first, count);
            count += length as usize;
            loop {
                next.store_slice(&mut runs[at..at + LANES]);
                (next, at) = (next + (LANES * LANES) as i32, at + LANES);
                if at >= count {
                    break;
                }
            }
        }
        count
    }
}
