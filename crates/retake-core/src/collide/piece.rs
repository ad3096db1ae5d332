//! Any convex shape. Walls and bodies are made of these.

use super::sum::Sum;
use super::{Convex, Gap, Hull, Impact, MOST_CORNERS};
use crate::Vec2;
use crate::geometry::Bounds;
use smallvec::SmallVec;

/// Corners within this many pixels of a shape's furthest point count as one flat side.
const FLAT: f32 = 0.1;

/// The methods are those of [`Hull`], whose quicker formulas serve a pair that is upright.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    Upright(Hull),
    Convex(Convex),
}

impl Hull {
    #[inline(always)]
    pub fn piece(self) -> Piece {
        Piece::Upright(self)
    }
}

impl Piece {
    /// Itself if it is upright, or else the box around it.
    #[inline]
    pub fn outer(&self) -> Hull {
        match self {
            Self::Upright(hull) => *hull,
            Self::Convex(convex) => convex.outer(),
        }
    }

    #[inline]
    pub fn center(&self) -> Vec2 {
        self.outer().center
    }

    pub fn radius(&self) -> f32 {
        match self {
            Self::Upright(hull) => hull.radius,
            Self::Convex(convex) => convex.radius,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.outer().bounds()
    }

    #[inline]
    pub fn slop(&self) -> f32 {
        self.outer().slop()
    }

    #[inline(always)]
    pub fn moved(&self, by: Vec2) -> Self {
        match *self {
            Self::Upright(hull) => Self::Upright(hull.at(hull.center + by)),
            Self::Convex(mut convex) => {
                convex.center += by;
                Self::Convex(convex)
            }
        }
    }

    /// The corners that its radius grows from, clockwise: one for a circle, and two for a capsule.
    pub fn corners(&self) -> SmallVec<[Vec2; MOST_CORNERS]> {
        let hull = match self {
            Self::Upright(hull) => hull,
            Self::Convex(convex) => return convex.corners().collect(),
        };
        let core = Bounds::around(hull.center, hull.half);
        match [hull.half.x == 0.0, hull.half.y == 0.0] {
            [true, true] => SmallVec::from_slice(&[hull.center]),
            [false, false] => SmallVec::from_slice(&core.corners()),
            _ => SmallVec::from_slice(&[core.min, core.max]),
        }
    }

    /// With each corner somewhere else, and another radius.
    pub fn mapped(&self, place: impl Fn(Vec2) -> Vec2, radius: f32) -> Self {
        Self::Convex(Convex::new(self.corners().into_iter().map(place), radius))
    }

    /// The corners of a polygon that looks like it, clockwise.
    pub fn outline(&self) -> SmallVec<[Vec2; 32]> {
        const STEPS: u8 = 24;
        let (corners, radius) = (self.corners(), self.radius());
        if radius == 0.0 {
            return SmallVec::from_slice(&corners);
        }
        let rim = (0..STEPS).map(|step| {
            let way =
                Vec2::from_angle((f32::from(step) + 0.5) * crate::math::TAU / f32::from(STEPS));
            let furthest = corners.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
            furthest.copied().unwrap_or_default() + way * radius
        });
        rim.collect()
    }

    #[inline(always)]
    pub fn gap_to(&self, other: &Self) -> Gap {
        match (self, other) {
            (Self::Upright(own), Self::Upright(other)) => own.gap_to(*other),
            _ => Sum::new(self, other).gap(),
        }
    }

    /// How the two lie, if they are further into each other than rounding can explain.
    #[inline(always)]
    pub fn overlap(&self, other: &Self) -> Option<Gap> {
        Some(self.gap_to(other)).filter(|gap| gap.distance < -self.slop().max(other.slop()) / 2.0)
    }

    #[inline(always)]
    pub fn only_corners_meet(&self, other: &Self, margin: f32) -> bool {
        match (self, other) {
            (Self::Upright(own), Self::Upright(other)) => own.only_corners_meet(*other, margin),
            _ => Sum::new(self, other).is_at_corner(margin),
        }
    }

    #[inline(always)]
    pub fn sweep(&self, travel: Vec2, other: &Self) -> Option<Impact> {
        match (self, other) {
            (Self::Upright(own), Self::Upright(other)) => own.sweep(travel, *other),
            _ if !self.bounds().swept(travel).meets(other.bounds()) => None,
            _ => Sum::new(self, other).sweep(travel, self.slop().max(other.slop())),
        }
    }

    /// As [`sweep`](Self::sweep), with a slop of its own.
    #[cfg(feature = "rigid")]
    pub fn sweep_to_depth(&self, travel: Vec2, other: &Self, depth: f32) -> Option<Impact> {
        Sum::new(self, other).sweep(travel, depth)
    }

    /// The share of `travel` after which this shape first touches `other`, and the normal there.
    /// `None` if they overlap to begin with.
    #[inline]
    pub fn first_touch(&self, travel: Vec2, other: &Self) -> Option<(f32, Vec2)> {
        match (self, other) {
            (Self::Upright(own), Self::Upright(other)) => {
                own.around(*other).ray(own.center, travel)
            }
            _ => Sum::new(self, other).ray(travel),
        }
    }

    #[inline]
    pub fn ray(&self, from: Vec2, delta: Vec2) -> Option<(f32, Vec2)> {
        match self {
            Self::Upright(hull) => hull.ray(from, delta),
            Self::Convex(_) => Sum::new(&Hull::point(from).piece(), self).ray(delta),
        }
    }

    /// How far this shape must go along an axis to be clear of the other, which it is in.
    pub fn depth_in(&self, other: &Self, way: Vec2) -> f32 {
        let whole = self.outer().depth_in(other.outer(), way);
        match other {
            Self::Upright(_) => whole,
            Self::Convex(_) => {
                let back = self.moved(way * (whole + 1.0)).first_touch(way * -(whole + 1.0), other);
                back.map_or(whole, |(share, _)| (whole + 1.0) * (1.0 - share))
            }
        }
    }

    /// A point in the middle of where the two meet. `normal` points from `other` to this one.
    #[inline(always)]
    pub fn meeting_point(&self, other: &Self, normal: Vec2) -> Vec2 {
        match (self, other) {
            (Self::Upright(own), Self::Upright(other))
                if let Some(point) = own.meeting_point(*other, normal) =>
            {
                point
            }
            _ => self.middle_of_shared_side(other, normal),
        }
    }

    fn middle_of_shared_side(&self, other: &Self, normal: Vec2) -> Vec2 {
        let (origin, across) = (self.center(), normal.perpendicular());
        // How far a shape reaches one way, and from where to where across.
        let side = |piece: &Self, way: Vec2| {
            let corners = piece.corners();
            let corners = corners.iter().map(|&corner| corner - origin);
            let reach = corners.clone().map(|it| it.dot(way)).fold(f32::NEG_INFINITY, f32::max);
            let flat = corners.filter(|it| it.dot(way) >= reach - FLAT).map(|it| it.dot(across));
            let ends = (f32::INFINITY, f32::NEG_INFINITY);
            (reach + piece.radius(), flat.fold(ends, |(low, high), at| (low.min(at), high.max(at))))
        };
        let ((_, own), (reach, theirs)) = (side(self, -normal), side(other, normal));
        origin + normal * reach + across * ((own.0.max(theirs.0) + own.1.min(theirs.1)) / 2.0)
    }
}
