//! Colours that change across a shape.

use super::shader::{Point, Program, Rgba, program};
use super::{Canvas, OpenLayer};
use crate::geometry::Affine;
use crate::{Color, Vec2};
use std::sync::{Arc, OnceLock};

const MOST_COLORS: usize = 8;

/// Colours that run evenly from one place to another. Any shape can be filled with one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    start: Vec2,
    /// From the first colour to the last.
    along: Vec2,
    radial: bool,
    colors: [Color; MOST_COLORS],
    count: u8,
}

impl Gradient {
    /// The first colour at `from` and before it, and the last at `to` and beyond.
    ///
    /// # Panics
    /// Unless there are 1 to 8 colours.
    #[track_caller]
    pub fn linear(from: Vec2, to: Vec2, colors: &[Color]) -> Self {
        let count = colors.len();
        assert!(
            (1..=MOST_COLORS).contains(&count),
            "a gradient has 1 to {MOST_COLORS} colours, not {count}"
        );
        let colors = std::array::from_fn(|place| colors[place.min(count - 1)]);
        Self { start: from, along: to - from, radial: false, colors, count: count as u8 }
    }

    /// The first colour at the centre, and the last at the radius and beyond.
    ///
    /// # Panics
    /// Unless there are 1 to 8 colours.
    #[track_caller]
    pub fn radial(center: Vec2, radius: f32, colors: &[Color]) -> Self {
        Self { radial: true, along: Vec2::RIGHT * radius, ..Self::linear(center, center, colors) }
    }

    /// Its values are a transform to the gradient's own axes, and the colours. Its input is the shape.
    fn program(&self) -> &'static Arc<Program> {
        static PROGRAMS: [[OnceLock<Arc<Program>>; MOST_COLORS]; 2] =
            [const { [const { OnceLock::new() }; _] }; _];
        let steps = usize::from(self.count) - 1;
        PROGRAMS[usize::from(self.radial)][steps].get_or_init(|| {
            program(|| {
                let (at, color) =
                    (Point::here().transformed(0), |place: usize| Rgba::value(6 + 4 * place));
                let steps_along = (if self.radial { at.length() } else { at.x }) * steps as f32;
                let mut sum = color(0);
                for step in 0..steps {
                    sum += (color(step + 1) - color(step))
                        * (steps_along - step as f32).clamp(0.0, 1.0);
                }
                sum * Rgba::sample(0, Point::here()).a
            })
        })
    }
}

impl Canvas<'_> {
    /// Shows the shape on a layer in the colours of a gradient. One of no length shows its first.
    pub(super) fn close_with_gradient(&mut self, shape: OpenLayer, gradient: &Gradient) {
        let (area, source) = self.close_layer(&shape, 0.0);
        let Gradient { start, along, colors, .. } = *gradient;
        let axes = Affine { origin: start, x_axis: along, y_axis: along.perpendicular() };
        let back = self.state.transform.after(axes).inverse().shader_values();
        let mut values = [0.0; 6 + 4 * MOST_COLORS];
        if back.iter().all(|value| value.is_finite()) {
            values[..6].copy_from_slice(&back);
        }
        values[6..].copy_from_slice(colors.map(Color::shader_values).as_flattened());
        self.resume();
        self.pass(gradient.program(), &[source], self.ink(Color::WHITE), area, &values);
        self.end_group(shape);
    }
}
