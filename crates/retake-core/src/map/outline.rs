//! Turning any outline into the convex pieces that the physics knows.

use super::{Object, Shape};
use crate::collide::{Convex, Flaw, Hull, Piece, edges, split};
use crate::geometry::Bounds;
use crate::{Transform, Vec2, geometry::Affine, seldom, vec2};

/// A slope becomes steps of this many pixels; or larger ones, so as to have no more than so many.
const STEP: f32 = 2.0;
const MOST_STEPS: usize = 32;
const LINE_THICKNESS: f32 = 1.0;

/// Which of a map's two forms a piece is part of. See [`Map::smooth_slopes`](super::Map).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Both,
    Smooth,
    Stepped,
}

impl Form {
    #[inline]
    pub fn is_in(self, smooth: bool) -> bool {
        self != if smooth { Self::Stepped } else { Self::Smooth }
    }
}

pub(crate) fn block(bounds: Bounds) -> Hull {
    Hull { center: (bounds.min + bounds.max) / 2.0, half: bounds.size() / 2.0, radius: 0.0 }
}

/// The pieces that cover an object. A polygon with a flaw, which is reported, has only steps.
pub(crate) fn pieces_of(object: &Object, report: impl FnOnce(Flaw)) -> Vec<(Piece, Form)> {
    let points = rounded(&object.points);
    let is_upright = |(a, b): (Vec2, Vec2)| a.x == b.x || a.y == b.y;
    let (mut steps, half) = (Vec::new(), object.bounds.size() / 2.0);
    let radius = half.x.min(half.y);
    let smooth = match object.shape {
        Shape::Point | Shape::Text => None,
        Shape::Ellipse if object.angle() == 0.0 && radius > 0.0 => {
            steps.push(Hull { center: object.position(), half: half - Vec2::ONE * radius, radius });
            None
        }
        Shape::Polyline => {
            let lines = || object.points.array_windows().copied();
            for [from, to] in lines() {
                let side = from.direction_to(to).perpendicular() * (LINE_THICKNESS / 2.0);
                cover(&[from - side, to - side, to + side, from + side], &mut steps);
            }
            let slopes = !points.array_windows().all(|&[a, b]| is_upright((a, b)));
            slopes.then(|| lines().map(|ends| Convex::new(ends, LINE_THICKNESS / 2.0)).collect())
        }
        shape => {
            cover(&object.points, &mut steps);
            let is_exact = points.len() <= 2 * MOST_STEPS && edges(&points).all(is_upright);
            match split(&points) {
                Ok(pieces) => Some(pieces).filter(|_| !is_exact),
                Err(flaw) => {
                    (shape == Shape::Polygon).then(|| report(flaw));
                    None
                }
            }
        }
    };
    let form = if smooth.is_some() { Form::Stepped } else { Form::Both };
    let smooth = smooth.into_iter().flatten().map(|convex| (Piece::Convex(convex), Form::Smooth));
    steps.into_iter().map(|hull| (hull.piece(), form)).chain(smooth).collect()
}

/// The pieces that a piece of a tile comes to, when the tile is an object with this pivot.
pub(crate) fn turned(
    (piece, form): (Piece, Form),
    pivot: Transform,
) -> impl Iterator<Item = (Piece, Form)> {
    let pivot = Affine::from(pivot);
    let pieces = match piece {
        Piece::Upright(hull) if pivot.is_upright() => {
            [Some((hull.at(pivot.point(hull.center)).piece(), form)), None]
        }
        _ => {
            let around = block(Bounds::of(piece.bounds().corners().map(|at| pivot.point(at))));
            let exact = piece.mapped(|corner| pivot.point(corner), piece.radius());
            [
                form.is_in(false).then_some((around.piece(), Form::Stepped)),
                form.is_in(true).then_some((exact, Form::Smooth)),
            ]
        }
    };
    pieces.into_iter().flatten()
}

/// Turning by a right angle leaves errors that would count as slopes.
fn rounded(points: &[Vec2]) -> Vec<Vec2> {
    points.iter().map(|&point| (point * 64.0).round() / 64.0).collect()
}

/// Cuts a polygon into level strips. An upright rectangle comes out whole.
fn cover(points: &[Vec2], hulls: &mut Vec<Hull>) {
    let points = rounded(points);
    let all = Bounds::of(points.iter().copied());
    let mut cuts: Vec<f32> = points.iter().map(|point| point.y).collect();
    if cuts.len() > 2 * MOST_STEPS {
        cuts = vec![all.min.y, all.max.y];
    }
    if points.len() > 2 * MOST_STEPS || edges(&points).any(|(a, b)| a.x != b.x && a.y != b.y) {
        let step = STEP.max(all.size().y / MOST_STEPS as f32);
        let steps = (1..MOST_STEPS).map(|number| all.min.y + number as f32 * step);
        cuts.extend(steps.filter(|&y| y < all.max.y));
    }
    seldom::sort_by(&mut cuts, f32::total_cmp);
    cuts.dedup();
    for &[top, bottom] in cuts.array_windows() {
        let middle = (top + bottom) / 2.0;
        let crossing = edges(&points).filter(|(a, b)| (a.y <= middle) != (b.y <= middle));
        let mut sides: Vec<[f32; 3]> = crossing
            .map(|(a, b)| {
                let share = |y: f32| ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
                [middle, top, bottom].map(|y| a.x + (b.x - a.x) * share(y))
            })
            .collect();
        seldom::sort_by(&mut sides, |a, b| a[0].total_cmp(&b[0]));
        for [left, right] in sides.as_chunks().0 {
            let (min, max) =
                (vec2(left[1].min(left[2]), top), vec2(right[1].max(right[2]), bottom));
            hulls.extend((min.x < max.x).then(|| block(Bounds { min, max })));
        }
    }
}
