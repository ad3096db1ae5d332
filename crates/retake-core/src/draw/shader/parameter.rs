//! The kinds of value that a game can hand to a shader.

use super::{Number, Point, Rgba};
use crate::{Color, Vec2};

/// An `f32`, a [`Vec2`] or a [`Color`].
pub trait Parameter: Copy + Send + Sync + 'static {
    /// What it is in a shader: a [`Number`], a [`Point`] or an [`Rgba`].
    type InShader;
    #[doc(hidden)]
    const NUMBERS: usize;
    #[doc(hidden)]
    fn to_numbers(self) -> [f32; 4];
    #[doc(hidden)]
    fn in_shader(slot: usize) -> Self::InShader;
}

impl Parameter for f32 {
    type InShader = Number;
    const NUMBERS: usize = 1;

    fn to_numbers(self) -> [f32; 4] {
        [self, 0.0, 0.0, 0.0]
    }

    fn in_shader(slot: usize) -> Number {
        Number::value(slot)
    }
}

impl Parameter for Vec2 {
    type InShader = Point;
    const NUMBERS: usize = 2;

    fn to_numbers(self) -> [f32; 4] {
        [self.x, self.y, 0.0, 0.0]
    }

    fn in_shader(slot: usize) -> Point {
        Point::value(slot)
    }
}

impl Parameter for Color {
    type InShader = Rgba;
    const NUMBERS: usize = 4;

    fn to_numbers(self) -> [f32; 4] {
        self.shader_values()
    }

    fn in_shader(slot: usize) -> Rgba {
        Rgba::value(slot)
    }
}
