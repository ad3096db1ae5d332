//! Convex polygons, and capsules at any angle.

use super::Hull;
use crate::Vec2;
use crate::geometry::Bounds;
use smallvec::SmallVec;

pub(crate) const MOST_CORNERS: usize = 8;

/// A convex polygon, or a line between two corners, grown by `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Convex {
    /// The middle of the box around it.
    pub center: Vec2,
    half: Vec2,
    pub radius: f32,
    count: u8,
    /// From the centre, clockwise.
    offsets: [Vec2; MOST_CORNERS],
}

/// Above zero if `b` points clockwise of `a`.
#[inline]
pub(crate) fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// Each corner with the next, all the way round.
pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Above zero if the corners go clockwise.
pub(super) fn signed_area(corners: &[Vec2]) -> f32 {
    edges(corners).map(|(a, b)| cross(a - corners[0], b - corners[0])).sum::<f32>() / 2.0
}

impl Convex {
    /// The corners may go either way round.
    pub fn new(corners: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        let (mut offsets, mut count) = ([Vec2::ZERO; MOST_CORNERS], 0);
        for corner in corners {
            (offsets[count], count) = (corner, count + 1);
        }
        let used = &mut offsets[..count];
        let bounds = Bounds::of(used.iter().copied());
        let center = (bounds.min + bounds.max) / 2.0;
        used.iter_mut().for_each(|corner| *corner -= center);
        if signed_area(used) < 0.0 {
            used.reverse();
        }
        Self { center, half: bounds.size() / 2.0, radius, count: count as u8, offsets }
    }

    pub fn offsets(&self) -> &[Vec2] {
        &self.offsets[..self.count.into()]
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.offsets().iter().map(|&offset| self.center + offset)
    }

    /// The box around it.
    #[inline]
    pub fn outer(&self) -> Hull {
        Hull { center: self.center, half: self.half + Vec2::ONE * self.radius, radius: 0.0 }
    }

    /// Visits what is left of it inside a window, whose corners go clockwise. The radius stays.
    pub fn each_part_within(&self, window: &[Vec2], mut visit: impl FnMut(Self)) {
        let mut left: SmallVec<[Vec2; 2 * MOST_CORNERS]> = self.corners().collect();
        for (from, to) in edges(window) {
            let inside = |point: Vec2| cross(to - from, point - from);
            for (a, b) in edges(&std::mem::take(&mut left)) {
                left.extend((inside(a) >= 0.0).then_some(a));
                if inside(a) * inside(b) < 0.0 {
                    left.push(a.lerp(b, inside(a) / (inside(a) - inside(b))));
                }
            }
        }
        if self.count == 2 {
            let along = |point: &Vec2| point.dot(self.offsets[1]);
            left.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)));
            if let [first, .., last] = left[..] {
                visit(Self::new([first, last], self.radius));
            }
        } else if signed_area(&left) > 1e-3 {
            for start in (1..left.len() - 1).step_by(MOST_CORNERS - 2) {
                let fan = left[start..].iter().take(MOST_CORNERS - 1).chain(&left[..1]);
                visit(Self::new(fan.copied(), self.radius));
            }
        }
    }
}
