//! What a shape is drawn with.

use super::{Canvas, Gradient};
use crate::Color;

/// How to draw a shape: a plain [`Color`] or [`Gradient`] fills it, and [`Color::outline`] draws its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub(super) color: Color,
    pub(super) outline: Option<f32>,
    pub(super) gradient: Option<Gradient>,
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self { color, outline: None, gradient: None }
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self { gradient: Some(gradient), ..Color::WHITE.into() }
    }
}

impl Color {
    /// Paint for a shape's edge alone. It lies just inside a rectangle, circle or ellipse, and along
    /// the middle of the sides of a polygon or pie.
    pub const fn outline(self, width: f32) -> Paint {
        Paint { color: self, outline: Some(width), gradient: None }
    }
}

impl Gradient {
    /// Paint for a shape's edge alone, as [`Color::outline`] is.
    pub const fn outline(self, width: f32) -> Paint {
        Paint { gradient: Some(self), ..Color::WHITE.outline(width) }
    }
}

impl Canvas<'_> {
    /// Has `shape` drawn in one colour, with the width of its outline if it has one.
    pub(super) fn with_paint(
        &mut self,
        paint: &Paint,
        shape: &dyn Fn(&mut Self, Color, Option<f32>),
    ) {
        if paint.outline.is_some_and(|width| width.is_nan() || width <= 0.0) {
            return;
        }
        let Some(gradient) = &paint.gradient else {
            return shape(self, paint.color, paint.outline);
        };
        let layer = self.open_layer();
        shape(self, Color::WHITE, paint.outline);
        self.close_with_gradient(layer, gradient);
    }
}
