//! A burst stores only its seed and age: each frame works out where its particles are.
//! So they cost a tick or a snapshot nothing, and they move smoothly at any tick rate.

use super::Particles;
use crate::draw::{Canvas, Quad};
use crate::geometry::{Affine, Bounds};
use crate::math::{self, NO_FRACTION, TAU};
use crate::vectors::with_wide_vectors;
use crate::{Color, Rect, Transform, Vec2, prefetch::claim, random::mix, vec2};

/// How many particles are worked out together.
const BATCH: usize = 64;

/// Particles that have been emitted.
#[derive(Clone, Debug)]
pub(crate) struct Burst {
    kind: Particles,
    origin: Vec2,
    seed: u64,
    /// In seconds, at the end of this tick.
    age: f32,
}

impl Burst {
    pub fn new(kind: Particles, origin: Vec2, seed: u64) -> Self {
        Self { kind, origin, seed, age: 0.0 }
    }

    pub fn count(&self) -> usize {
        self.kind.count as usize
    }

    pub fn layer(&self) -> i32 {
        self.kind.layer
    }

    /// Lets a tick pass. False once there is nothing left to draw.
    pub fn advance(&mut self, dt: f32) -> bool {
        self.age += dt;
        self.age - dt < self.kind.lifetime.start.max(self.kind.lifetime.end)
    }

    /// Draws it as it was `lag` seconds ago.
    pub fn draw(&self, canvas: &mut Canvas, lag: f32) {
        let (kind, age, mut batch) = (&self.kind, (self.age - lag).max(0.0), Batch::EMPTY);
        let coasted =
            if kind.drag > 0.0 { (1.0 - math::exp(-kind.drag * age)) / kind.drag } else { age };
        let center = self.origin + kind.drift * coasted + kind.acceleration * (age * age / 2.0);
        canvas.blended(kind.blend, |canvas| {
            for first in (0..self.count()).step_by(BATCH) {
                // The renderer's other threads still have these from the last frame.
                claim(canvas.list.quads.as_ptr_range().end, BATCH.min(self.count() - first));
                with_wide_vectors(
                    #[inline(always)]
                    || batch.fill(self, first, Flight { age, coasted, center }),
                );
                match &kind.image {
                    Some(image) => batch.living().for_each(|at| {
                        let place = batch.place(at).scaled(batch.size[at] / image.size().x);
                        canvas.tinted(batch.color(at), |canvas| canvas.image(image, place));
                    }),
                    None if kind.square => batch.living().for_each(|at| {
                        let square = Rect::centered(Vec2::ZERO, Vec2::ONE * batch.size[at]);
                        canvas.transformed(batch.place(at), |canvas| {
                            canvas.rect(square, batch.color(at))
                        });
                    }),
                    None => with_wide_vectors(
                        #[inline(always)]
                        || batch.draw_dots(canvas),
                    ),
                }
            }
        });
    }
}

/// How far a whole burst has got.
struct Flight {
    age: f32,
    /// The seconds that would have taken a particle as far, with no drag.
    coasted: f32,
    center: Vec2,
}

/// Some particles, in columns, so that the compiler can use vector instructions.
struct Batch {
    count: usize,
    /// How far each is through its life.
    through: [f32; BATCH],
    x: [f32; BATCH],
    y: [f32; BATCH],
    angle: [f32; BATCH],
    size: [f32; BATCH],
    /// Red, green, blue and alpha.
    channels: [[u16; BATCH]; 4],
}

impl Batch {
    const EMPTY: Self = Self {
        count: 0,
        through: [0.0; _],
        x: [0.0; _],
        y: [0.0; _],
        angle: [0.0; _],
        size: [0.0; _],
        channels: [[0; _]; _],
    };

    /// Works out a burst's particles from the `first` on.
    #[inline(always)]
    fn fill(&mut self, burst: &Burst, first: usize, Flight { age, coasted, center }: Flight) {
        let (kind, count) = (&burst.kind, BATCH.min(burst.count() - first));
        let mut bits = [[0; BATCH]; 4];
        for (at, number) in (0..count).zip(first as u64..) {
            let seed = burst.seed.wrapping_add(2 * number);
            let [one, other] = [mix(seed), mix(seed.wrapping_add(1))];
            (bits[0][at], bits[1][at]) = (one as u32, (one >> 32) as u32);
            (bits[2][at], bits[3][at]) = (other as u32, (other >> 32) as u32);
        }
        self.count = count;
        #[expect(clippy::needless_range_loop, reason = "it indexes every column")]
        for at in 0..count {
            let [life, speed, aim] = shares(bits[0][at], bits[1][at]);
            let [x, y, spin] = shares(bits[2][at], bits[3][at]);
            let through = age / math::lerp(kind.lifetime.start, kind.lifetime.end, life);
            let distance = math::lerp(kind.speed.start, kind.speed.end, speed) * coasted;
            let start = center + kind.area * vec2(x - 0.5, y - 0.5);
            let position =
                start + rough_direction(kind.angle + (aim - 0.5) * kind.spread) * distance;
            (self.through[at], self.x[at], self.y[at]) = (through, position.x, position.y);
            self.angle[at] = (2.0 * spin - 1.0) * kind.spin * age;
            self.size[at] = math::lerp(kind.sizes[0], kind.sizes[1], through);
        }
        let [from, to] = kind.colors.map(|it| [it.r, it.g, it.b, it.a].map(f32::from));
        for (channel, (from, to)) in self.channels.iter_mut().zip(from.into_iter().zip(to)) {
            for (level, through) in channel.iter_mut().zip(&self.through[..count]) {
                *level = whole_part(from + (to - from) * through + 0.5).into();
            }
        }
    }

    #[inline(always)]
    fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.count.min(BATCH)).filter(|&at| (0.0..1.0).contains(&self.through[at]))
    }

    fn place(&self, at: usize) -> Transform {
        Transform::at(vec2(self.x[at], self.y[at])).turned(self.angle[at])
    }

    #[inline(always)]
    fn color(&self, at: usize) -> Color {
        let [r, g, b, a] = &self.channels;
        Color::rgba(r[at] as u8, g[at] as u8, b[at] as u8, a[at] as u8)
    }

    /// As [`Canvas::circle`] would, with less work for each.
    #[inline(always)]
    fn draw_dots(&self, canvas: &mut Canvas) {
        let (transform, clip) = (canvas.state.transform, canvas.state.clip);
        let (scale, seen) = (transform.x_axis.x, clip.bounds());
        let is_plain = transform.is_upright() && scale == transform.y_axis.y && scale > 0.0;
        let (mut inks, mut lefts, mut tops) = ([0; BATCH], [0.0; BATCH], [0.0; BATCH]);
        let mut is_odd = [false; BATCH];
        for at in 0..self.count.min(BATCH) {
            let (side, is_alive) =
                (self.size[at] * scale, (self.through[at] >= 0.0) & (self.through[at] < 1.0));
            let origin = transform.point(vec2(self.x[at], self.y[at])) - Vec2::ONE * (side / 2.0);
            let reach = Bounds { min: origin - Vec2::ONE, max: origin + Vec2::ONE * (side + 1.0) };
            let is_dot = is_plain & (1.0..=Quad::LARGEST_DOT).contains(&side);
            let ink = canvas.tinted_ink(self.color(at));
            inks[at] = if is_alive & is_dot & seen.meets(reach) { ink } else { 0 };
            (lefts[at], tops[at], is_odd[at]) = (origin.x, origin.y, is_alive & !is_dot);
        }
        let mut listed = canvas.list.quads.len();
        for at in 0..self.count.min(BATCH) {
            if inks[at] != 0 {
                let (origin, side) = (vec2(lefts[at], tops[at]), self.size[at] * scale);
                let frame = Affine { origin, x_axis: vec2(side, 0.0), y_axis: vec2(0.0, side) };
                let detail = [(side / 2.0).to_bits(), 0];
                canvas.list.quads.push(Quad::new(frame, detail, inks[at], Quad::SHAPE | Quad::DOT));
            } else if is_odd[at] {
                canvas.list.list_shapes(listed, clip);
                canvas.circle(vec2(self.x[at], self.y[at]), self.size[at] / 2.0, self.color(at));
                listed = canvas.list.quads.len();
            }
        }
        canvas.list.list_shapes(listed, clip);
    }
}

/// As `as u8` for a number from 0 to 256, but in instructions that work on vectors.
#[inline(always)]
fn whole_part(number: f32) -> u8 {
    let rounded = number + NO_FRACTION;
    (rounded.to_bits() as u8).wrapping_sub(u8::from(rounded - NO_FRACTION > number))
}

/// Three random numbers from 0 to 1, out of the halves of 64 random bits.
#[inline(always)]
fn shares(low: u32, high: u32) -> [f32; 3] {
    let share = |bits: u32| (bits & 0x1f_ffff).cast_signed() as f32 / (1 << 21) as f32;
    [share(low), share(low >> 21 | high << 11), share(high >> 10)]
}

/// [`Vec2::from_angle`] to within a thousandth, at a fraction of the cost.
#[inline(always)]
fn rough_direction(angle: f32) -> Vec2 {
    let turns = angle * (1.0 / TAU);
    let half = (turns - ((turns + NO_FRACTION) - NO_FRACTION)) * (TAU / 2.0);
    let square = half * half;
    let sine = half * (0.999_696_8 + square * (-0.165_673_1 + square * 0.007_514_4));
    let cosine =
        0.999_993_3 + square * (-0.499_912_5 + square * (0.041_487_7 - square * 0.001_271_2));
    vec2(cosine * cosine - sine * sine, 2.0 * sine * cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_part_is_that_of_a_cast() {
        for number in (0..256 * 64).map(|step| step as f32 / 64.0) {
            assert_eq!(whole_part(number), number as u8, "{number}");
        }
    }

    #[test]
    fn a_rough_direction_is_close_at_any_angle() {
        for angle in (-2000..2000).map(|step| step as f32 / 100.0) {
            assert!(rough_direction(angle).distance_to(Vec2::from_angle(angle)) < 1e-3, "{angle}");
        }
    }
}
