//! Ellipses, arcs and pies.

use super::shapes::quarter_steps;
use super::{Canvas, Paint};
use crate::math::TAU;
use crate::{Color, Vec2};
use std::ops::Range;

impl Canvas<'_> {
    /// Draws an upright ellipse, given its radius across and down.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, paint: impl Into<Paint>) {
        if radii.x > 0.0 && radii.y > 0.0 {
            let ring =
                |radii: Vec2, steps| ways(0.0..TAU, steps).map(move |way| center + way * radii);
            let steps = self.steps_round(radii.x.max(radii.y));
            self.with_paint(&paint.into(), &|canvas, color, outline| {
                canvas.path(color, |canvas| {
                    canvas.contour(ring(radii, steps), canvas.state.transform);
                    let hole = outline.map(|width| radii - Vec2::ONE * width);
                    if let Some(hole) = hole.filter(|hole| hole.x > 0.0 && hole.y > 0.0) {
                        canvas.contour(ring(hole, steps).rev(), canvas.state.transform);
                    }
                });
            });
        }
    }

    /// Draws a part of a circle's edge, with round ends. Angles are radians, clockwise from the right.
    pub fn arc(&mut self, center: Vec2, radius: f32, angles: Range<f32>, width: f32, color: Color) {
        if radius > 0.0 && angles.start != angles.end {
            let points = ways(angles, self.steps_round(radius)).map(|way| center + way * radius);
            self.path(color, |canvas| {
                canvas.stroke_side(points.clone().chain(points.rev()), width)
            });
        }
    }

    /// Draws a slice of a circle, between two angles.
    #[doc(alias("sector"))]
    pub fn pie(&mut self, center: Vec2, radius: f32, angles: Range<f32>, paint: impl Into<Paint>) {
        if radius > 0.0 && angles.start != angles.end {
            let tip = ((angles.end - angles.start).abs() < TAU).then_some(center);
            let rim = ways(angles, self.steps_round(radius)).map(|way| center + way * radius);
            self.with_paint(&paint.into(), &|canvas, color, outline| {
                canvas.polygon_of(rim.clone().chain(tip), color, outline);
            });
        }
    }

    /// How many straight pieces make a whole circle look round.
    fn steps_round(&self, radius: f32) -> usize {
        8 * quarter_steps(radius * self.state.transform.magnification())
    }
}

/// Directions from one angle to another, but no more than once round.
fn ways(angles: Range<f32>, steps_round: usize) -> impl DoubleEndedIterator<Item = Vec2> + Clone {
    let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
    let steps = ((sweep.abs() / TAU * steps_round as f32).ceil() as usize).max(1);
    (0..=steps).map(move |step| Vec2::from_angle(angles.start + sweep * step as f32 / steps as f32))
}
