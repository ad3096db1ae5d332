//! Points in a shader.

use super::graph::apply;
use super::program::Op;
use super::{Number, Numbers};
use crate::Vec2;
use crate::math::PI;

/// A position or an offset in a [`Shader`](super::Shader). It works like a [`Vec2`], and mixes with one.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// To the right.
    pub x: Number,
    /// Down.
    pub y: Number,
}

impl Point {
    /// From two numbers.
    pub fn new(x: impl Into<Number>, y: impl Into<Number>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The centre of the pixel that is being coloured, on its layer.
    pub(crate) fn here() -> Self {
        Self::new(apply(Op::X, &[]), apply(Op::Y, &[]))
    }

    /// Two of the numbers that a program is given.
    pub(crate) fn value(slot: usize) -> Self {
        Self::new(Number::value(slot), Number::value(slot + 1))
    }

    /// Taken through the transform whose origin and axes are the six values from `slot` on.
    pub(crate) fn transformed(self, slot: usize) -> Self {
        Self::value(slot) + Self::value(slot + 2) * self.x + Self::value(slot + 4) * self.y
    }

    /// The sum of the products of their parts.
    pub fn dot(self, other: impl Into<Self>) -> Number {
        let product = self * other;
        product.x + product.y
    }

    /// Its distance from (0, 0).
    pub fn length(self) -> Number {
        self.dot(self).sqrt()
    }

    /// The way that it points, from -π to π.
    pub fn angle(self) -> Number {
        let (across, down) = (self.x.abs(), self.y.abs());
        let slope = across.min(down) / across.max(down);
        let angle =
            slope.odd_polynomial(&[0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1]);
        let angle = across.below(down).select(PI / 2.0 - angle, angle);
        let angle = self.x.below(0.0).select(PI - angle, angle);
        self.y.below(0.0).select(-angle, angle)
    }

    /// With both parts rounded down.
    pub fn floor(self) -> Self {
        Self::new(self.x.floor(), self.y.floor())
    }

    /// A number from 0 to 1 that looks random, and is the same all over each whole unit square.
    pub fn random(self) -> Number {
        apply(Op::Random, &[self.x.floor(), self.y.floor()])
    }

    /// Clouds: as [`random`](Self::random), but it changes smoothly from square to square.
    pub fn noise(self) -> Number {
        let corner = self.floor();
        let at = |x: f32, y: f32| apply(Op::Random, &[corner.x + x, corner.y + y]);
        let [across, down] = [self.x, self.y].map(|part| part.fract().smoothstep(0.0, 1.0));
        let [top, bottom] = [0.0, 1.0].map(|y| at(0.0, y).lerp(at(1.0, y), across));
        top.lerp(bottom, down)
    }
}

impl Numbers for Point {
    fn zip(self, other: Self, join: &dyn Fn(Number, Number) -> Number) -> Self {
        Self { x: join(self.x, other.x), y: join(self.y, other.y) }
    }
}

impl From<Vec2> for Point {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self::new(x, y)
    }
}

impl From<Number> for Point {
    fn from(both: Number) -> Self {
        Self::new(both, both)
    }
}

impl From<f32> for Point {
    fn from(both: f32) -> Self {
        Self::new(both, both)
    }
}
