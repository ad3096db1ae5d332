//! Colours in a shader.

use super::graph::apply;
use super::program::Op;
use super::{Number, Numbers, Point};
use crate::Color;

/// A colour in a [`Shader`](super::Shader), with parts from 0 to 1. A [`Color`] mixes with it.
///
/// Red, green and blue are already multiplied by alpha. So `color * 0.5` is half as solid, colours
/// can be added and averaged, and one with no alpha adds light.
#[derive(Clone, Copy, Debug)]
pub struct Rgba {
    /// Red.
    pub r: Number,
    /// Green.
    pub g: Number,
    /// Blue.
    pub b: Number,
    /// Alpha: 0 is clear, and 1 solid.
    pub a: Number,
}

impl Rgba {
    /// From its four parts.
    pub fn new(
        r: impl Into<Number>,
        g: impl Into<Number>,
        b: impl Into<Number>,
        a: impl Into<Number>,
    ) -> Self {
        Self { r: r.into(), g: g.into(), b: b.into(), a: a.into() }
    }

    /// Four of the numbers that a program is given.
    pub(crate) fn value(slot: usize) -> Self {
        Self::from_fn(|channel| Number::value(slot + usize::from(channel)))
    }

    /// The colour of one of a program's inputs, at a place in that input's own pixels.
    pub(crate) fn sample(input: usize, at: Point) -> Self {
        let color = apply(Op::Sample(input as u8), &[at.x, at.y]);
        Self::from_fn(|channel| apply(Op::Channel(channel), &[color]))
    }

    /// How light it looks, from 0 to its alpha.
    pub fn brightness(self) -> Number {
        self.r * 0.299 + self.g * 0.587 + self.b * 0.114
    }

    /// As solid as before, but darker for a factor below 1 and lighter for one above.
    pub fn brightened(self, factor: impl Into<Number>) -> Self {
        Self { a: self.a, ..self * factor.into() }
    }

    /// Itself at 0, `to` at 1, and a mixture between.
    #[doc(alias("mix"))]
    pub fn lerp(self, to: impl Into<Self>, amount: impl Into<Number>) -> Self {
        self + (to.into() - self) * amount.into()
    }

    /// Drawn on top of another colour.
    pub fn over(self, below: impl Into<Self>) -> Self {
        self + below.into() * (1.0 - self.a)
    }

    pub(super) fn channels(self) -> [Number; 4] {
        [self.r, self.g, self.b, self.a]
    }

    fn from_fn(channel: impl Fn(u8) -> Number) -> Self {
        Self::new(channel(0), channel(1), channel(2), channel(3))
    }
}

impl Color {
    /// Its parts as an [`Rgba`] has them.
    pub(crate) fn shader_values(self) -> [f32; 4] {
        let [a, r, g, b] = self.premultiplied().to_be_bytes();
        [r, g, b, a].map(|part| f32::from(part) / 255.0)
    }
}

impl Numbers for Rgba {
    fn zip(self, other: Self, join: &dyn Fn(Number, Number) -> Number) -> Self {
        Self::from_fn(|at| {
            join(self.channels()[usize::from(at)], other.channels()[usize::from(at)])
        })
    }
}

impl From<Color> for Rgba {
    fn from(color: Color) -> Self {
        let [r, g, b, a] = color.shader_values();
        Self::new(r, g, b, a)
    }
}

impl From<Number> for Rgba {
    fn from(all: Number) -> Self {
        Self::new(all, all, all, all)
    }
}

impl From<f32> for Rgba {
    fn from(all: f32) -> Self {
        Number::from(all).into()
    }
}
