//! Joining rigid bodies.

use super::{ActorRef, Addition, Handle, View, World};
use crate::physics::Joined;
use crate::{ActorId, Joint, Solidity, Vec2};

impl View {
    /// Where a joint is on each of its bodies, as for drawing a rope. It is `None` once the joint
    /// has gone, and while either actor is stowed.
    pub fn joint_ends(&self, joint: Handle) -> Option<[Vec2; 2]> {
        self.stage.space.joints.get(joint.0)?.ends(&self.stage.space)
    }

    /// How sharply a rigid body's motion was changed when bodies last moved, in pixels a second: 0 at
    /// rest and in flight. Unlike `touch`, it also tells of a plank that falls flat on the floor that
    /// it stood on.
    #[doc(alias("contact_impulse", "jolt"))]
    pub fn impact(&self, id: ActorId) -> f32 {
        self.stage.space.rigid.impact(id)
    }
}

impl World {
    /// Joins an actor to another, or with `None` to the world itself. The joint lasts until it is
    /// [cancelled](Self::cancel) or either actor is removed.
    ///
    /// It moves only rigid bodies. Any other body is an anchor that goes its own way.
    ///
    /// # Panics
    /// If neither is rigid, if they are one actor, or if the joint has a number that is not finite.
    #[track_caller]
    pub fn join(
        &mut self,
        first: ActorId,
        second: impl Into<Option<ActorId>>,
        joint: Joint,
    ) -> Handle {
        let (handle, second, stage) = (self.new_handle(), second.into(), &self.stage);
        let entry = |id: ActorId| stage.space.living(id).map(|index| stage.entry(index));
        let (Some(own), Some(other)) =
            (entry(first), second.map_or(Some(None), |id| entry(id).map(Some)))
        else {
            return handle;
        };
        assert!(second != Some(first), "{own} cannot be joined to itself");
        assert!(
            joint.is_finite(),
            "the joint for {own} has a number that is not finite: {joint:?}"
        );
        // An actor that is running may have just made itself rigid.
        let can_move = |end: ActorRef| end.body.solidity == Solidity::Rigid || end.actor.is_none();
        assert!(
            can_move(own) || other.is_some_and(can_move),
            "a joint would not move {own}: make it, or what it is joined to, `.rigid()`"
        );
        let joined = Joined::new(handle.0, own.body, other.map(|other| other.body), joint);
        self.admit_lasting(Addition::Joint, self.stage.space.joints.len() + 1);
        self.view.stage.space.joints.insert(joined);
        handle
    }

    /// Moves the point of the world that a joint hangs from, as for a [grab](Joint::grab). It does
    /// nothing if the joint has gone.
    ///
    /// # Panics
    /// If the joint is between two actors, or the point is not finite.
    #[track_caller]
    pub fn move_anchor(&mut self, joint: Handle, point: Vec2) {
        assert!(point.is_finite(), "a joint's anchor must be at a finite point, not {point:?}");
        if let Some(joined) = self.view.stage.space.joints.get_mut(joint.0) {
            assert!(
                joined.second.is_none(),
                "only a joint to `None` has an anchor; move the second actor"
            );
            joined.move_anchor(point);
        }
    }

    /// Gives a hinge or a slider another [motor](Joint::motor). With no strength it runs free.
    /// It does nothing if the joint has gone.
    ///
    /// # Panics
    /// As [`Joint::motor`].
    #[track_caller]
    pub fn set_motor(&mut self, joint: Handle, speed: f32, strength: f32) {
        if let Some(joined) = self.view.stage.space.joints.get_mut(joint.0) {
            joined.joint = joined.joint.motor(speed, strength);
        }
    }
}
