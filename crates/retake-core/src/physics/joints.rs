//! Joints, as plain values. The rigid-body engine is what makes them hold.

use super::{Space, Status};
use crate::{ActorId, Body, Checksum, Vec2};
use std::ops::RangeInclusive;

/// In pixels a second a second, for the body that is held. It lifts a ragdoll by a limb.
const GRAB_PULL: f32 = 40_000.0;

/// How two bodies hold together. Give it to [`World::join`](crate::World::join).
///
/// Its points and directions are in the world, as the bodies lie when they are joined. Angles and
/// distances are those of the first body from the second, and count from that moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(super) kind: Kind,
    /// On each body; `None` for the centre of the first.
    points: Option<[Vec2; 2]>,
    pub(super) limits: Option<[f32; 2]>,
    pub(super) drive: Drive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Hinge,
    /// With the angle of its axis.
    Slider(f32),
    Weld,
    /// Each with its length.
    Spring(f32),
    Rope(f32),
    /// With the most force that it uses.
    Grab(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Drive {
    Free,
    Motor { speed: f32, strength: f32 },
    Spring { frequency: f32, damping: f32 },
}

impl Joint {
    /// They turn about one point.
    #[doc(alias("revolute", "pin"))]
    pub fn hinge(point: Vec2) -> Self {
        Self::new(Kind::Hinge, Some([point; 2]))
    }

    /// The first slides along an axis, and does not turn.
    #[doc(alias("prismatic"))]
    pub fn slider(axis: Vec2) -> Self {
        Self::new(Kind::Slider(axis.angle()), None)
    }

    /// They move as one.
    pub fn weld() -> Self {
        Self::new(Kind::Weld, None)
    }

    /// A point on each is pulled or pushed back to the distance that they have now.
    pub fn spring(on_first: Vec2, on_second: Vec2) -> Self {
        let length = on_first.distance_to(on_second);
        Self::new(Kind::Spring(length), Some([on_first, on_second])).springy(2.0, 0.3)
    }

    /// A point on each can be no further apart than they are now.
    pub fn rope(on_first: Vec2, on_second: Vec2) -> Self {
        Self::new(Kind::Rope(on_first.distance_to(on_second)), Some([on_first, on_second]))
    }

    /// A point on the first is drawn to one that [`World::move_anchor`](crate::World::move_anchor)
    /// moves, as by a hand: firmly, but not through a wall.
    #[doc(alias("mouse", "drag"))]
    pub fn grab(point: Vec2) -> Self {
        Self::new(Kind::Grab(0.0), Some([point; 2])).springy(6.0, 1.0)
    }

    /// Gives a rope or a spring another length.
    ///
    /// # Panics
    /// For another kind of joint.
    #[track_caller]
    pub fn length(self, length: f32) -> Self {
        let kind = match self.kind {
            Kind::Spring(_) => Kind::Spring(length.max(0.0)),
            Kind::Rope(_) => Kind::Rope(length.max(0.0)),
            _ => panic!("only a rope or a spring has a length; a hinge or a slider has `limits`"),
        };
        Self { kind, ..self }
    }

    /// Keeps a hinge within these radians, or a slider within these pixels.
    ///
    /// # Panics
    /// For another kind of joint, or if the range is empty.
    #[track_caller]
    pub fn limits(self, range: RangeInclusive<f32>) -> Self {
        assert!(self.has_axis(), "only a hinge or a slider has limits");
        assert!(!range.is_empty(), "a joint's limits go from low to high, and {range:?} does not");
        Self { limits: Some(range.into_inner().into()), ..self }
    }

    /// Drives a hinge at so many radians a second, or a slider at so many pixels. `strength` is the
    /// most torque or force that it uses: a mass of 1 under a gravity of 900 weighs 900, and at 10
    /// pixels from a hinge it takes 9000 to hold. It replaces a spring.
    ///
    /// # Panics
    /// For another kind of joint.
    #[track_caller]
    pub fn motor(self, speed: f32, strength: f32) -> Self {
        assert!(self.has_axis(), "only a hinge or a slider can have a motor");
        assert!(speed.is_finite() && !strength.is_nan(), "a motor's numbers must be finite");
        Self { drive: Drive::Motor { speed, strength: strength.abs().min(f32::MAX) }, ..self }
    }

    /// Makes a spring, grab, hinge or slider swing back so many times a second, whatever its load. With a
    /// `damping` of 0 it swings on, and with 1 it only just does not. A spring starts with 2 and 0.3.
    ///
    /// # Panics
    /// For another kind of joint.
    #[track_caller]
    pub fn springy(self, frequency: f32, damping: f32) -> Self {
        let can_spring = self.has_axis() || matches!(self.kind, Kind::Spring(_) | Kind::Grab(_));
        assert!(can_spring, "only a spring, a grab, a hinge or a slider can be springy");
        Self { drive: Drive::Spring { frequency, damping: damping.max(0.0) }, ..self }
    }

    fn new(kind: Kind, points: Option<[Vec2; 2]>) -> Self {
        Self { kind, points, limits: None, drive: Drive::Free }
    }

    fn has_axis(&self) -> bool {
        matches!(self.kind, Kind::Hinge | Kind::Slider(_))
    }

    /// Its kind and its settings.
    fn numbers(&self) -> ([u8; 2], [f32; 3]) {
        let (kind, measure) = match self.kind {
            Kind::Hinge => (0, 0.0),
            Kind::Slider(angle) => (1, angle),
            Kind::Weld => (2, 0.0),
            Kind::Spring(length) => (3, length),
            Kind::Rope(length) => (4, length),
            Kind::Grab(force) => (5, force),
        };
        match self.drive {
            Drive::Free => ([kind, 0], [measure, 0.0, 0.0]),
            Drive::Motor { speed, strength } => ([kind, 1], [measure, speed, strength]),
            Drive::Spring { frequency, damping } => ([kind, 2], [measure, frequency, damping]),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.numbers().1.iter().all(|number| number.is_finite())
            && self.points.iter().flatten().all(|point| point.is_finite())
    }
}

/// A joint that has been made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Joined {
    pub handle: u64,
    pub first: ActorId,
    /// `None` for the world itself.
    pub second: Option<ActorId>,
    pub joint: Joint,
    /// Where it is on each body, before that is turned; and the angle that each had.
    pub(super) anchors: [(Vec2, f32); 2],
}

impl Joined {
    pub fn new(handle: u64, first: &Body, second: Option<&Body>, mut joint: Joint) -> Self {
        if let Kind::Grab(force) = &mut joint.kind {
            *force = GRAB_PULL * first.weight();
        }
        let [on_first, on_second] = joint.points.unwrap_or([first.position; 2]);
        let anchor =
            |body: &Body, at: Vec2| ((at - body.position).turned(-body.tilt()), body.tilt());
        let anchors =
            [anchor(first, on_first), second.map_or((on_second, 0.0), |it| anchor(it, on_second))];
        Self { handle, first: first.id(), second: second.map(Body::id), joint, anchors }
    }

    pub fn move_anchor(&mut self, point: Vec2) {
        self.anchors[1].0 = point;
    }

    /// Where it is on each body now, if both are there.
    pub fn ends(&self, space: &Space) -> Option<[Vec2; 2]> {
        let end = |id: Option<ActorId>, (anchor, _): (Vec2, f32)| {
            let Some(id) = id else { return Some(anchor) };
            let index =
                space.index_of(id).filter(|&at| space.states[at].status == Status::Active)?;
            Some(space.bodies[index].position + anchor.turned(space.bodies[index].tilt()))
        };
        Some([end(Some(self.first), self.anchors[0])?, end(self.second, self.anchors[1])?])
    }
}

/// A scene's joints, in the order they were made.
#[derive(Clone, Default)]
pub(crate) struct Joints(Vec<Joined>);

impl Joints {
    pub fn iter(&self) -> impl Iterator<Item = &Joined> {
        self.0.iter()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&mut self, joined: Joined) {
        self.0.insert(self.0.partition_point(|it| it.handle < joined.handle), joined);
    }

    pub fn get(&self, handle: u64) -> Option<&Joined> {
        Some(&self.0[self.place_of(handle)?])
    }

    pub fn get_mut(&mut self, handle: u64) -> Option<&mut Joined> {
        self.place_of(handle).map(|place| &mut self.0[place])
    }

    /// False if there is no such joint.
    pub fn remove(&mut self, handle: u64) -> bool {
        self.place_of(handle).map(|place| self.0.remove(place)).is_some()
    }

    /// Keeps those whose actors exist.
    pub fn retain(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.0.retain(|joined| exists(joined.first) && joined.second.is_none_or(&exists));
    }

    pub fn add_to(&self, sum: &mut Checksum) {
        for Joined { handle, first, second, joint, anchors } in &self.0 {
            sum.add([*handle, first.0.get(), second.map_or(0, |id| id.0.get())]);
            sum.add(joint.numbers().0).add(joint.numbers().1).add(joint.limits);
            anchors.iter().for_each(|(point, angle)| _ = sum.add(point).add(angle));
        }
    }

    fn place_of(&self, handle: u64) -> Option<usize> {
        self.0.binary_search_by_key(&handle, |joined| joined.handle).ok()
    }
}
