//! Particles. A burst stores only its seed and age: each frame works out where its particles are.
//! So they cost a tick or a snapshot nothing, and they move smoothly at any tick rate.

use super::{Blend, Canvas, Image};
use crate::math::{self, TAU};
use crate::{Color, Rect, Transform, Vec2, random::mix, vec2};
use std::ops::Range;

/// The most particles in one burst.
const MOST: u32 = 1_000_000;

/// A kind of burst, for [`World::emit`](crate::World::emit). Particles are only decoration.
/// It can be a constant: `const SPARKS: Particles = Particles::new(20).speed(50.0..200.0);`
#[derive(Clone, Debug)]
pub struct Particles {
    count: u32,
    speed: Range<f32>,
    lifetime: Range<f32>,
    angle: f32,
    spread: f32,
    area: Vec2,
    drift: Vec2,
    acceleration: Vec2,
    drag: f32,
    spin: f32,
    sizes: [f32; 2],
    colors: [Color; 2],
    blend: Blend,
    square: bool,
    image: Option<Image>,
    layer: i32,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)+) => {$(
        $(#[$doc])*
        pub const fn $name(mut self, $name: $type) -> Self {
            self.$name = $name;
            self
        }
    )+};
}

impl Particles {
    /// So many white dots, up to a million, that fly out every way and fade within a second.
    pub const fn new(count: u32) -> Self {
        Self {
            count: if count < MOST { count } else { MOST },
            speed: 40.0..120.0,
            lifetime: 0.4..0.8,
            angle: 0.0,
            spread: TAU,
            area: Vec2::ZERO,
            drift: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            drag: 0.0,
            spin: 0.0,
            sizes: [4.0, 2.0],
            colors: [Color::WHITE, Color::WHITE.faded(0.0)],
            blend: Blend::Alpha,
            square: false,
            image: None,
            layer: 0,
        }
    }

    setters! {
        /// Each starts at some speed in this range.
        speed: Range<f32>,
        /// Each lasts some number of seconds in this range.
        lifetime: Range<f32>,
        /// Each starts somewhere in a box of this size.
        area: Vec2,
        /// A velocity added to all, such as that of the ship they come from.
        drift: Vec2,
        /// A steady pull, such as gravity.
        acceleration: Vec2,
        /// How quickly their first speed dies away: at 1, it falls to about a third in a second.
        drag: f32,
        /// Squares and images turn at up to this many radians a second, either way.
        spin: f32,
        /// How they are blended. [`Blend::Add`] makes them glow.
        blend: Blend,
        /// They are drawn over the actors of this layer, and under higher ones.
        layer: i32,
    }

    /// They fly out in a fan, `spread` radians wide, around `angle`.
    pub const fn direction(mut self, angle: f32, spread: f32) -> Self {
        (self.angle, self.spread) = (angle, spread);
        self
    }

    /// Their width in pixels at the start and at the end of their lives.
    pub const fn sizes(mut self, start: f32, end: f32) -> Self {
        self.sizes = [start, end];
        self
    }

    /// Their colour at the start and at the end of their lives.
    pub const fn colors(mut self, start: Color, end: Color) -> Self {
        self.colors = [start, end];
        self
    }

    /// One colour that fades away.
    pub const fn color(self, color: Color) -> Self {
        self.colors(color, color.faded(0.0))
    }

    /// Squares in place of dots.
    pub const fn squares(mut self) -> Self {
        self.square = true;
        self
    }

    /// An image in place of dots, tinted by the colours.
    pub fn image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }
}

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
        let (kind, age) = (&self.kind, (self.age - lag).max(0.0));
        let coasted =
            if kind.drag > 0.0 { (1.0 - math::exp(-kind.drag * age)) / kind.drag } else { age };
        let center = self.origin + kind.drift * coasted + kind.acceleration * (age * age / 2.0);
        let all = (0..u64::from(kind.count)).filter_map(|number| {
            let seed = self.seed.wrapping_add(2 * number);
            let ([life, speed, aim], [x, y, spin]) = (shares(seed), shares(seed.wrapping_add(1)));
            let through = age / math::lerp(kind.lifetime.start, kind.lifetime.end, life);
            let distance = math::lerp(kind.speed.start, kind.speed.end, speed) * coasted;
            let start = center + kind.area * vec2(x - 0.5, y - 0.5);
            (0.0..1.0).contains(&through).then(|| Particle {
                position: start
                    + rough_direction(kind.angle + (aim - 0.5) * kind.spread) * distance,
                angle: (2.0 * spin - 1.0) * kind.spin * age,
                size: math::lerp(kind.sizes[0], kind.sizes[1], through),
                color: kind.colors[0].lerp(kind.colors[1], through),
            })
        });
        canvas.blended(kind.blend, |canvas| match &kind.image {
            Some(image) => all.for_each(|it| {
                let place = it.place().scaled(it.size / image.size().x);
                canvas.tinted(it.color, |canvas| canvas.image(image, place));
            }),
            None if kind.square => all.for_each(|it| {
                let square = Rect::centered(Vec2::ZERO, Vec2::ONE * it.size);
                canvas.transformed(it.place(), |canvas| canvas.rect(square, it.color));
            }),
            None => canvas.dots(all.map(|it| (it.position, it.size, it.color))),
        });
    }
}

struct Particle {
    position: Vec2,
    angle: f32,
    size: f32,
    color: Color,
}

impl Particle {
    fn place(&self) -> Transform {
        Transform::at(self.position).turned(self.angle)
    }
}

/// Three random numbers from 0 to 1.
#[inline]
fn shares(seed: u64) -> [f32; 3] {
    let bits = mix(seed);
    [0, 21, 42].map(|shift| ((bits >> shift) as i32 & 0x1f_ffff) as f32 / (1 << 21) as f32)
}

/// [`Vec2::from_angle`] to within a thousandth, at a fraction of the cost.
#[inline]
fn rough_direction(angle: f32) -> Vec2 {
    // Adding this leaves no bits for a fraction.
    const NO_FRACTION: f32 = 12_582_912.0;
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
    fn a_rough_direction_is_close_at_any_angle() {
        for angle in (-2000..2000).map(|step| step as f32 / 100.0) {
            assert!(rough_direction(angle).distance_to(Vec2::from_angle(angle)) < 1e-3, "{angle}");
        }
    }
}
