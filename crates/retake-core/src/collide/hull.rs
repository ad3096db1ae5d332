//! The geometry of one pair of upright shapes. Boxes and circles are both rounded boxes, and so is their
//! sum, so one set of formulas serves every pair.

use crate::geometry::Bounds;
use crate::{Vec2, vec2};

/// A box of `half` its size each way, grown by `radius`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub center: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

/// How two shapes lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Below zero if they overlap.
    pub distance: f32,
    /// From the other shape toward this one.
    pub normal: Vec2,
}

/// Where a moving shape meets another. Times are shares of the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub time: f32,
    /// When it would be in by the slop. Taking impacts in this order finds the floor before the
    /// side of the floor's next piece.
    pub deep_time: f32,
    pub normal: Vec2,
}

impl Hull {
    pub fn point(center: Vec2) -> Self {
        Self { center, half: Vec2::ZERO, radius: 0.0 }
    }

    #[inline]
    pub fn at(self, center: Vec2) -> Self {
        Self { center, ..self }
    }

    #[inline]
    pub fn reach(self) -> Vec2 {
        self.half + vec2(self.radius, self.radius)
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::around(self.center, self.reach())
    }

    /// How far apart or into each other shapes may be and still just touch. It grows far from the
    /// origin, where positions are coarser.
    #[inline]
    pub fn slop(self) -> f32 {
        let far = self.center.abs() + self.half;
        (far.x.max(far.y) / (1 << 21) as f32).max(0.01)
    }

    #[inline]
    pub fn gap_to(self, other: Self) -> Gap {
        let apart = self.center - other.center;
        let beyond = apart.abs() - (self.half + other.half);
        let side =
            vec2(if apart.x < 0.0 { -1.0 } else { 1.0 }, if apart.y > 0.0 { 1.0 } else { -1.0 });
        let (distance, normal) = if beyond.x > 0.0 && beyond.y > 0.0 {
            (beyond.length(), beyond.normalized() * side)
        } else if beyond.x > beyond.y {
            (beyond.x, vec2(side.x, 0.0))
        } else {
            (beyond.y, vec2(0.0, side.y))
        };
        Gap { distance: distance - (self.radius + other.radius), normal }
    }

    /// How far this shape must go along an axis for its box to be clear of the other's.
    pub fn depth_in(self, other: Self, way: Vec2) -> f32 {
        (self.reach() + other.reach()).dot(way.abs()) - (self.center - other.center).dot(way)
    }

    /// Whether two boxes meet at their corners alone, to within `margin`, and so cannot lean on
    /// each other.
    pub fn only_corners_meet(self, other: Self, margin: f32) -> bool {
        let beyond = (self.center - other.center).abs() - (self.half + other.half);
        self.radius + other.radius == 0.0 && beyond.x > -margin && beyond.y > -margin
    }

    /// A point in the middle of where the two meet, unless that depends on a capsule's side.
    pub fn meeting_point(self, other: Self, normal: Vec2) -> Option<Vec2> {
        if self.radius > 0.0 {
            (self.half == Vec2::ZERO).then(|| self.center - normal * self.radius)
        } else if other.radius > 0.0 {
            (other.half == Vec2::ZERO).then(|| other.center + normal * other.radius)
        } else {
            let shared = self.bounds().intersection(other.bounds());
            Some((shared.min + shared.max) / 2.0)
        }
    }

    /// The shape that this one's centre is inside whenever it overlaps `other`.
    pub fn around(self, other: Self) -> Self {
        Self {
            center: other.center,
            half: self.half + other.half,
            radius: self.radius + other.radius,
        }
    }

    /// The share of `delta` after which a line enters the shape, and the normal there.
    /// `None` if it starts inside.
    pub fn ray(self, from: Vec2, delta: Vec2) -> Option<(f32, Vec2)> {
        let (start, reach) = (from - self.center, self.reach());
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, 1.0f32, Vec2::ZERO);
        let axes =
            [(start.x, delta.x, reach.x, Vec2::RIGHT), (start.y, delta.y, reach.y, Vec2::DOWN)];
        for (start, delta, reach, axis) in axes {
            if delta != 0.0 {
                let near = reach.copysign(-delta);
                let time = (near - start) / delta;
                if time >= enter {
                    (enter, normal) = (time, if delta < 0.0 { axis } else { Vec2::ZERO - axis });
                }
                leave = leave.min((-near - start) / delta);
            } else if start.abs() > reach {
                return None;
            }
        }
        if enter > leave || leave < 0.0 {
            return None;
        }
        let time = enter.max(0.0);
        let point = start + delta * time;
        if self.radius > 0.0 && point.x.abs() >= self.half.x && point.y.abs() >= self.half.y {
            let corner = vec2(self.half.x.copysign(point.x), self.half.y.copysign(point.y));
            // From inside the box around it, so that a long line loses no precision.
            let (more, normal) = enter_circle(point - corner, delta, self.radius, enter >= 0.0)?;
            return (time + more <= 1.0).then_some((time + more, normal));
        }
        (enter >= 0.0).then_some((enter, normal))
    }

    /// Where this shape, moving by `travel`, is stopped by `other`. Grazing by less than the slop
    /// does not count, and nor does a shape that it is already deep inside.
    pub fn sweep(self, travel: Vec2, other: Self) -> Option<Impact> {
        let (mut core, slop) = (self.around(other), self.slop().max(other.slop()));
        if core.radius > slop {
            core.radius -= slop;
        } else {
            core.half = (core.half - vec2(slop, slop)).max(Vec2::ZERO);
        }
        let (deep_time, normal) = core.ray(self.center, travel)?;
        let closing = -travel.dot(normal);
        (closing > 0.0).then(|| Impact {
            time: (deep_time - slop / closing).max(0.0),
            deep_time,
            normal,
        })
    }
}

/// As [`Hull::ray`], for a circle round the origin. `came_from_outside` forgives a start that
/// rounding has put just inside.
pub(super) fn enter_circle(
    start: Vec2,
    delta: Vec2,
    radius: f32,
    came_from_outside: bool,
) -> Option<(f32, Vec2)> {
    let (toward, outside) = (-start.dot(delta), start.dot(start) - radius * radius);
    let square = toward * toward - delta.dot(delta) * outside;
    if toward <= 0.0 || square < 0.0 || (outside < 0.0 && !came_from_outside) {
        return None;
    }
    let time = outside.max(0.0) / (toward + square.sqrt());
    Some((time, (start + delta * time).normalized()))
}
