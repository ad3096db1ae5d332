//! The Minkowski sum of two convex shapes: where the centre of one must be for the two to overlap.
//! It turns each question about the pair into one about a point and a rounded polygon.

use super::convex::edges;
use super::hull::enter_circle;
use super::{Convex, Gap, Hull, Impact, MOST_CORNERS, Piece};
use crate::{Vec2, vec2};
use smallvec::SmallVec;

/// Nearer to a corner than this many pixels, the way from it is lost in rounding.
const TINY: f32 = 1e-3;

/// One side of an outline that goes clockwise. It may have no length, and still faces some way.
#[derive(Clone, Copy)]
struct Face {
    start: Vec2,
    along: Vec2,
    length: f32,
}

type Faces = SmallVec<[Face; MOST_CORNERS]>;

/// Its faces are measured from the point in question.
pub(super) struct Sum {
    faces: SmallVec<[Face; 2 * MOST_CORNERS]>,
    radius: f32,
}

impl Face {
    fn normal(&self) -> Vec2 {
        vec2(self.along.y, -self.along.x)
    }

    /// How far the origin is in front of it.
    fn clearance(&self) -> f32 {
        -self.start.dot(self.normal())
    }

    /// Grows with its angle, from 0 to 4.
    fn bearing(&self) -> f32 {
        let Vec2 { x, y } = self.along;
        let share = y / (x.abs() + y.abs());
        if x < 0.0 { 2.0 - share } else { share + if y < 0.0 { 4.0 } else { 0.0 } }
    }
}

fn faces_of_box(Hull { half: Vec2 { x, y }, .. }: Hull) -> Faces {
    let face = |start, along, length| Face { start, along, length };
    Faces::from_slice(&[
        face(vec2(-x, -y), Vec2::RIGHT, 2.0 * x),
        face(vec2(x, -y), Vec2::DOWN, 2.0 * y),
        face(vec2(x, y), Vec2::LEFT, 2.0 * x),
        face(vec2(-x, y), Vec2::UP, 2.0 * y),
    ])
}

/// In order of bearing. A `sign` of -1 turns the shape half round.
fn faces_of_convex(convex: &Convex, sign: f32) -> Faces {
    let mut faces = Faces::new();
    for (from, to) in edges(convex.offsets()) {
        let length = from.distance_to(to);
        if length > 0.0 {
            faces.push(Face { start: from * sign, along: (to - from) * sign / length, length });
        }
    }
    match faces[..] {
        [] | [_] => return faces_of_box(Hull::point(Vec2::ZERO)),
        // A line has two ends as well.
        [there, back] => {
            let end = |next: Face| Face { along: next.normal(), length: 0.0, ..next };
            faces = Faces::from_slice(&[there, end(back), back, end(there)]);
        }
        _ => {}
    }
    let (mut before, mut first) = (faces[faces.len() - 1].bearing(), (0, 0.0));
    for (at, face) in faces.iter().enumerate() {
        let drop = std::mem::replace(&mut before, face.bearing()) - before;
        if drop > first.1 {
            first = (at, drop);
        }
    }
    faces.rotate_left(first.0);
    faces
}

impl Sum {
    /// As seen from the centre of `own`.
    pub fn new(own: &Piece, other: &Piece) -> Self {
        let [a, b] = [(own, -1.0), (other, 1.0)].map(|(piece, sign)| match piece {
            Piece::Upright(hull) => faces_of_box(*hull),
            Piece::Convex(convex) => faces_of_convex(convex, sign),
        });
        let (apart, mut faces) = (other.center() - own.center(), SmallVec::new());
        let (mut i, mut j) = (0, 0);
        while i < a.len() || j < b.len() {
            let (of_own, of_other) = (a.get(i).unwrap_or(&a[0]), b.get(j).unwrap_or(&b[0]));
            let takes_own = j == b.len() || (i < a.len() && of_own.bearing() <= of_other.bearing());
            let face = if takes_own { of_own } else { of_other };
            faces.push(Face { start: apart + of_other.start + of_own.start, ..*face });
            *(if takes_own { &mut i } else { &mut j }) += 1;
        }
        Self { faces, radius: own.radius() + other.radius() }
    }

    pub fn gap(&self) -> Gap {
        let faces = self.faces.iter();
        let facing = faces.clone().max_by(|a, b| a.clearance().total_cmp(&b.clearance()));
        let facing = facing.expect("a sum has eight faces or more");
        let (mut distance, mut normal) = (facing.clearance(), facing.normal());
        let is_abreast = |face: &Face| {
            face.clearance() > 0.0 && (0.0..=face.length).contains(&-face.start.dot(face.along))
        };
        if distance > TINY && !faces.clone().any(is_abreast) {
            let corners = faces.map(|face| face.start);
            let nearest = corners.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or(normal);
            (distance, normal) = (nearest.length(), -nearest.normalized());
        }
        Gap { distance: distance - self.radius, normal }
    }

    /// Whether two sharp shapes are corner to corner, to within `margin`, and not nearly side by side.
    pub fn is_at_corner(&self, margin: f32) -> bool {
        let before = self.faces.iter().cycle().skip(self.faces.len() - 1);
        let mut corners =
            self.faces.iter().zip(before).filter(|(a, b)| a.along.dot(b.along) < 0.99);
        self.radius == 0.0 && corners.any(|(face, _)| face.start.length() < margin)
    }

    /// As [`Hull::ray`], from the point in question.
    pub fn ray(&self, delta: Vec2) -> Option<(f32, Vec2)> {
        self.enter(delta, self.radius, 0.0)
    }

    /// As [`Hull::sweep`].
    pub fn sweep(&self, travel: Vec2, slop: f32) -> Option<Impact> {
        // Along a slope, rounding can leave a shape just past the slop. It must still be stopped.
        let (deep_time, normal) = self.enter(travel, self.radius - slop, slop)?;
        let closing = -travel.dot(normal);
        let time = (deep_time - slop / closing).max(0.0);
        (closing > 0.0).then_some(Impact { time, deep_time, normal })
    }

    /// Where a line enters the polygon grown by `radius`, which may be below zero. A start that is
    /// inside by less than `forgiven` enters at once.
    fn enter(&self, delta: Vec2, radius: f32, forgiven: f32) -> Option<(f32, Vec2)> {
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, 1.0f32, Vec2::ZERO);
        for face in &self.faces {
            let (ahead, closing) = (face.clearance() - radius, -delta.dot(face.normal()));
            if closing > 0.0 && ahead / closing > enter {
                (enter, normal) = (ahead / closing, face.normal());
            } else if closing < 0.0 {
                leave = leave.min(ahead / closing);
            } else if closing == 0.0 && ahead > 0.0 {
                return None;
            }
        }
        if enter > leave || leave < 0.0 {
            return None;
        }
        if enter < 0.0 {
            let gap = self.gap();
            let depth = radius - self.radius - gap.distance;
            if depth >= 0.0 || radius <= 0.0 {
                return (depth < forgiven).then_some((0.0, gap.normal));
            }
        }
        if radius > 0.0 { self.enter_rounded(delta, radius, enter) } else { Some((enter, normal)) }
    }

    /// `near` is when the line enters the sharp polygon around this one. Going on from there, a
    /// long line loses no precision.
    fn enter_rounded(&self, delta: Vec2, radius: f32, near: f32) -> Option<(f32, Vec2)> {
        let from = delta * near.max(0.0);
        let entries = self.faces.iter().flat_map(|face| {
            let time = (face.clearance() - radius) / -delta.dot(face.normal());
            let is_on_it = delta.dot(face.normal()) < 0.0
                && time >= 0.0
                && (0.0..=face.length).contains(&(delta * time - face.start).dot(face.along));
            let corner = enter_circle(from - face.start, delta, radius, true);
            let corner = corner.map(|(more, normal)| (near.max(0.0) + more, normal));
            [is_on_it.then_some((time, face.normal())), corner]
        });
        entries.flatten().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|entry| entry.0 <= 1.0)
    }
}
