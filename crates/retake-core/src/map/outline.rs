//! Turning any outline into the upright boxes that the physics knows.

use super::{Object, Shape};
use crate::collide::Hull;
use crate::geometry::Bounds;
use crate::{Vec2, vec2};

/// A slope becomes steps of this many pixels; or larger ones, so as to have no more than so many.
const STEP: f32 = 2.0;
const MOST_STEPS: usize = 32;
const LINE_THICKNESS: f32 = 1.0;

pub(crate) fn block(bounds: Bounds) -> Hull {
    Hull { center: (bounds.min + bounds.max) / 2.0, half: bounds.size() / 2.0, radius: 0.0 }
}

/// Shapes that together cover an object.
pub(crate) fn hulls_of(object: &Object) -> Vec<Hull> {
    let (mut hulls, half) = (Vec::new(), object.bounds.size() / 2.0);
    let radius = half.x.min(half.y);
    match object.shape {
        Shape::Point | Shape::Text => {}
        Shape::Ellipse if object.angle() == 0.0 && radius > 0.0 => {
            hulls.push(Hull { center: object.position(), half: half - Vec2::ONE * radius, radius });
        }
        Shape::Polyline => {
            for &[from, to] in object.points.array_windows() {
                let side = from.direction_to(to).perpendicular() * (LINE_THICKNESS / 2.0);
                cover(&[from - side, to - side, to + side, from + side], &mut hulls);
            }
        }
        _ => cover(&object.points, &mut hulls),
    }
    hulls
}

/// Cuts a polygon into level strips. An upright rectangle comes out whole.
fn cover(points: &[Vec2], hulls: &mut Vec<Hull>) {
    // Turning by a right angle leaves errors that would count as slopes.
    let points: Vec<_> = points.iter().map(|&point| (point * 64.0).round() / 64.0).collect();
    let edges = || points.iter().copied().zip(points.iter().copied().cycle().skip(1));
    let all = Bounds::of(points.iter().copied());
    let mut cuts: Vec<f32> = points.iter().map(|point| point.y).collect();
    if cuts.len() > 2 * MOST_STEPS {
        cuts = vec![all.min.y, all.max.y];
    }
    if points.len() > 2 * MOST_STEPS || edges().any(|(a, b)| a.x != b.x && a.y != b.y) {
        let step = STEP.max(all.size().y / MOST_STEPS as f32);
        let steps = (1..MOST_STEPS).map(|number| all.min.y + number as f32 * step);
        cuts.extend(steps.filter(|&y| y < all.max.y));
    }
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();
    for &[top, bottom] in cuts.array_windows() {
        let middle = (top + bottom) / 2.0;
        let crossing = edges().filter(|(a, b)| (a.y <= middle) != (b.y <= middle));
        let mut sides: Vec<[f32; 3]> = crossing
            .map(|(a, b)| {
                let share = |y: f32| ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
                [middle, top, bottom].map(|y| a.x + (b.x - a.x) * share(y))
            })
            .collect();
        sides.sort_by(|a, b| a[0].total_cmp(&b[0]));
        for [left, right] in sides.as_chunks().0 {
            let (min, max) =
                (vec2(left[1].min(left[2]), top), vec2(right[1].max(right[2]), bottom));
            hulls.extend((min.x < max.x).then(|| block(Bounds { min, max })));
        }
    }
}
