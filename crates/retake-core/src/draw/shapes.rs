//! Rectangles, circles, lines and polygons, all with smooth edges.

use super::canvas::{frame_of, snapped_frame};
use super::{Canvas, Item, Paint, Quad, Run};
use crate::geometry::{Affine, Bounds};
use crate::math::{PI, TAU};
use crate::{Color, Rect, Vec2, vec2};
use std::iter::{once, successors};

impl Canvas<'_> {
    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.rounded_rect(rect, 0.0, paint);
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        if radius > 0.0 {
            self.rounded_rect(Rect::centered(center, Vec2::ONE * (2.0 * radius)), radius, paint);
        }
    }

    /// Draws a rectangle whose corners have this radius.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        match paint.into() {
            Paint { color, outline, gradient: None } => {
                self.rounded_box(rect, radius, color, outline, self.state.transform);
            }
            paint => self.with_paint(&paint, &|canvas, color, outline| {
                canvas.rounded_box(rect, radius, color, outline, canvas.state.transform);
            }),
        }
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        // Only the part that can show is kept, since a far end would cost precision.
        let Some((from, to)) = clip_line(from, to, self.visible().grown(width)) else { return };
        let along = if from == to { Vec2::RIGHT } else { from.direction_to(to) };
        let place =
            Affine { origin: (from + to) / 2.0, x_axis: along, y_axis: along.perpendicular() };
        let rect = Rect::centered(Vec2::ZERO, vec2(from.distance_to(to) + width, width));
        self.rounded_box(rect, width / 2.0, color, None, self.state.transform.after(place));
    }

    /// Draws lines from each point to the next, with round joins.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        let there_and_back = points.iter().chain(points.iter().rev()).copied();
        self.path(color, |canvas| canvas.stroke_side(there_and_back, width));
    }

    /// Draws a polygon. It may be concave, and its sides may cross.
    pub fn polygon(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        self.with_paint(&paint.into(), &|canvas, color, outline| {
            canvas.polygon_of(points.iter().copied(), color, outline);
        });
    }

    pub(super) fn polygon_of(
        &mut self,
        corners: impl DoubleEndedIterator<Item = Vec2> + Clone,
        color: Color,
        outline: Option<f32>,
    ) {
        self.path(color, |canvas| match outline {
            Some(width) => {
                canvas.stroke_side(corners.clone(), width);
                canvas.stroke_side(corners.rev(), width);
            }
            None => canvas.contour(corners, canvas.state.transform),
        });
    }

    fn rounded_box(
        &mut self,
        rect: Rect,
        radius: f32,
        color: Color,
        outline: Option<f32>,
        transform: Affine,
    ) {
        let rect = Rect::between(rect.top_left(), rect.bottom_right());
        let visible = rect.width > 0.0 && rect.height > 0.0;
        if !visible || outline.is_some_and(|width| width.is_nan() || width <= 0.0) {
            return;
        }
        let radius = radius.max(0.0).min(rect.width.min(rect.height) / 2.0);
        let scale = vec2(transform.x_axis.length(), transform.y_axis.length());
        let size = rect.size() * scale;
        let upright = transform.is_upright() && size.x >= 1.0 && size.y >= 1.0;
        let crisp = upright && radius == 0.0;
        if crisp && outline.is_none() {
            let (frame, style) = (snapped_frame(rect, &transform), Quad::SHAPE | Quad::SNAPPED);
            return self.push(Quad::new(frame, [0, 0], self.ink(color), style), None);
        }

        let stretched = (scale.x - scale.y).abs() > 1e-3 * scale.x;
        let sheared = transform.x_axis.dot(transform.y_axis).abs() > 1e-3 * scale.x * scale.y;
        if sheared || (stretched && (radius > 0.0 || outline.is_some())) {
            return self.path(color, |canvas| {
                let magnification = scale.x.max(scale.y);
                canvas.contour(rounded_corners(rect, radius, magnification), transform);
                let inner = outline.map(|width| (rect.grown(-width), radius - width));
                if let Some((hole, radius)) = inner.filter(|(r, _)| r.width.min(r.height) > 0.0) {
                    canvas.contour(rounded_corners(hole, radius, magnification).rev(), transform);
                }
            });
        }

        // What is thinner than a pixel is drawn one pixel thick, and fainter to match.
        let thick = size.max(Vec2::ONE);
        let color = color.faded((size.x / thick.x) * (size.y / thick.y));
        let frame = match crisp {
            true => snapped_frame(rect, &transform),
            false => frame_of(Rect::centered(rect.center(), thick / scale), &transform),
        };
        let outline = outline.map_or(0.0, |width| width * scale.x);
        let outline = if crisp && outline >= 1.0 { outline.round() } else { outline };
        let detail = [(radius * scale.x).to_bits(), outline.to_bits()];
        self.push(Quad::new(frame, detail, self.ink(color), Quad::SHAPE), None);
    }

    /// Adds the left edge of a stroke along a closed loop. The pieces of a stroke then meet edge to
    /// edge, where overlapping ones would count twice in smoothing and look jagged.
    pub(super) fn stroke_side(&mut self, corners: impl Iterator<Item = Vec2> + Clone, width: f32) {
        let (transform, radius) = (self.state.transform, width.max(0.0) / 2.0);
        let steps = 2 * quarter_steps(radius * transform.magnification());
        let step = Vec2::from_angle(PI / steps as f32);
        let turned = |along: &Vec2| Some(*along * step.x + along.perpendicular() * step.y);
        let sides = corners.clone().zip(corners.cycle().skip(1)).filter(|(from, to)| from != to);
        let sides = sides.map(|(from, to)| (from, from.direction_to(to)));
        let Some((_, mut before)) = sides.clone().last() else { return };

        let first = self.list.points.len();
        for (corner, after) in sides {
            let beside = |along: Vec2| transform.point(corner - along.perpendicular() * radius);
            if before.perpendicular().dot(after) < 0.0 {
                self.list.points.extend([beside(before), transform.point(corner)]);
            } else {
                let arc = successors(turned(&before), turned).take(steps - 1);
                let arc = arc.take_while(|along| along.perpendicular().dot(after) > 0.0);
                self.list.points.extend(once(before).chain(arc).map(beside));
            }
            self.list.points.push(beside(after));
            before = after;
        }
        self.list.contours.push(first..self.list.points.len());
    }

    pub(super) fn path(&mut self, color: Color, add_contours: impl FnOnce(&mut Self)) {
        let (first_contour, first_point) = (self.list.contours.len(), self.list.points.len());
        add_contours(self);
        let points = &self.list.points[first_point..];
        let finite = points.iter().all(|point| point.is_finite());
        if finite && Bounds::of(points.iter().copied()).meets(self.state.clip.bounds()) {
            let item = Item::Path(first_contour..self.list.contours.len(), self.ink(color));
            self.list.runs.push(Run { item, clip: self.state.clip });
        }
    }

    pub(super) fn contour(&mut self, points: impl Iterator<Item = Vec2>, transform: Affine) {
        let first = self.list.points.len();
        self.list.points.extend(points.map(|point| transform.point(point)));
        self.list.contours.push(first..self.list.points.len());
    }
}

/// How many straight pieces make a quarter circle look round, given its radius in pixels.
pub(super) fn quarter_steps(radius: f32) -> usize {
    ((radius.sqrt() * 2.0 + 1.0) as usize).clamp(1, 64)
}

/// Points round a rounded rectangle, clockwise.
fn rounded_corners(rect: Rect, radius: f32, scale: f32) -> impl DoubleEndedIterator<Item = Vec2> {
    let radius = radius.max(0.0);
    let (centers, steps) =
        (Bounds::from(rect.grown(-radius)).corners(), quarter_steps(radius * scale));
    (0..4).flat_map(move |corner| {
        (0..=steps).map(move |step| {
            let quarters = corner as f32 + 2.0 + step as f32 / steps as f32;
            centers[corner] + Vec2::from_angle(quarters * TAU / 4.0) * radius
        })
    })
}

/// The part of a line that is within `bounds`.
fn clip_line(from: Vec2, to: Vec2, bounds: Bounds) -> Option<(Vec2, Vec2)> {
    if !(from.is_finite() && to.is_finite()) {
        return None;
    }
    let wide = |point: Vec2| [f64::from(point.x), f64::from(point.y)];
    let (start, end, min, max) = (wide(from), wide(to), wide(bounds.min), wide(bounds.max));
    let (mut enter, mut leave) = (0.0f64, 1.0f64);
    for axis in 0..2 {
        let [a, b] = [min, max].map(|edge| (edge[axis] - start[axis]) / (end[axis] - start[axis]));
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    let at =
        |t: f64| [0, 1].map(|axis| (start[axis] + (end[axis] - start[axis]) * t) as f32).into();
    (enter <= leave).then(|| (at(enter), at(leave)))
}
