//! Keeping rapier's joints like the scene's.

use super::{Engine, Space, pose, rapier, twins::Role};
use crate::ActorId;
use crate::math::TAU;
use crate::physics::joints::{Drive, Joined, Kind};
use rapier::{JointAxesMask as Axes, JointAxis as Axis};

/// So high that a motor is held back only by its strength.
const MOTOR_GAIN: f32 = 1e6;
/// How many more times the solver goes over what is joined. With none, chains stretch and motors creep.
const MORE_ROUNDS: usize = 7;
/// In pixels. The ends of a shorter rope would have no direction between them.
const SHORTEST: f32 = 0.01;

#[derive(Clone, Default)]
pub(super) struct MadeJoints {
    /// Each with how it was last set, in the scene's order.
    made: Vec<(rapier::ImpulseJointHandle, Joined)>,
    /// The body that stands for the world itself.
    world: Option<rapier::RigidBodyHandle>,
}

impl Engine {
    pub(super) fn match_joints(&mut self, space: &Space) {
        let (sets, MadeJoints { made, world }) = (&mut self.sets, &mut self.joints);
        // A joint also goes when a twin does, and is made again if that comes back.
        made.retain(|&(own, Joined { handle, .. })| {
            if space.joints.get(handle).is_none() {
                sets.joints.remove(own, true);
            }
            sets.joints.contains(own)
        });
        let twin =
            |id: ActorId| Some(&self.twins[self.work.twin_of_slot[space.index_of(id)?]? as usize]);
        let mut next = 0;
        for joined in space.joints.iter() {
            if let Some((own, last)) = made.get_mut(next).filter(|it| it.1.handle == joined.handle)
            {
                if std::mem::replace(last, *joined) != *joined
                    && let Some(own) = sets.joints.get_mut(*own, true)
                {
                    own.data = settings(joined);
                }
                // A slow motor would otherwise fall asleep.
                if let Drive::Motor { speed, strength } = joined.joint.drive
                    && speed * strength != 0.0
                    && let Some(ends) = sets.joints.get(*own).map(|own| [own.body1(), own.body2()])
                {
                    ends.into_iter()
                        .for_each(|end| sets.islands.wake_up(&mut sets.bodies, end, true));
                }
                next += 1;
            } else if let Some(first) = twin(joined.first)
                && let Some(second) = joined.second.map_or(Some(None), |id| twin(id).map(Some))
                && (first.role == Role::Rigid || second.is_some_and(|it| it.role == Role::Rigid))
            {
                let fixed = || sets.bodies.insert(rapier::RigidBodyBuilder::fixed());
                let base = second.map_or_else(|| *world.get_or_insert_with(fixed), |it| it.handle);
                let own = sets.joints.insert(base, first.handle, settings(joined), true);
                for twin in
                    [Some(first), second].into_iter().flatten().filter(|it| it.role == Role::Rigid)
                {
                    sets.bodies[twin.handle].set_additional_pgs_iterations(MORE_ROUNDS);
                }
                made.insert(next, (own, *joined));
                next += 1;
            }
        }
    }
}

/// Rapier measures its second body from its first, so the two change places.
fn settings(Joined { joint, anchors, .. }: &Joined) -> rapier::GenericJoint {
    let (locked, axis, bearing) = match joint.kind {
        Kind::Hinge => (Axes::LOCKED_REVOLUTE_AXES, Axis::AngX, 0.0),
        Kind::Slider(bearing) => (Axes::LOCKED_PRISMATIC_AXES, Axis::LinX, bearing),
        Kind::Weld => (Axes::LOCKED_FIXED_AXES, Axis::LinX, 0.0),
        Kind::Spring(_) | Kind::Rope(_) | Kind::Grab(_) => (Axes::empty(), Axis::LinX, 0.0),
    };
    let [first, second] = anchors.map(|(point, angle)| pose(point, bearing - angle));
    let mut settings = rapier::GenericJoint::new(locked);
    settings.set_local_frame1(second).set_local_frame2(first);
    // Bodies that are pinned together mostly overlap.
    settings.set_contacts_enabled(locked.is_empty());
    // Along one line alone, nothing would damp a body's orbit round the point.
    let is_point = matches!(joint.kind, Kind::Grab(_) | Kind::Spring(..SHORTEST));
    if locked.is_empty() && !is_point {
        settings.coupled_axes = Axes::LIN_AXES;
    }
    let (limits, rest) = match joint.kind {
        Kind::Rope(length) => (Some([0.0, length.max(SHORTEST)]), 0.0),
        Kind::Spring(length) => (None, length),
        _ => (joint.limits.map(|ends| ends.map(|end| end.clamp(-1e9, 1e9))), 0.0),
    };
    if let Some(limits) = limits {
        settings.set_limits(axis, limits);
    }
    match joint.drive {
        Drive::Free => {}
        Drive::Motor { speed, strength } => {
            settings
                .set_motor_velocity(axis, speed, MOTOR_GAIN)
                .set_motor_max_force(axis, strength);
        }
        Drive::Spring { frequency, damping } => {
            let rate = TAU * frequency.abs();
            for axis in [axis].into_iter().chain(is_point.then_some(Axis::LinY)) {
                settings.set_motor_position(axis, rest, rate * rate, 2.0 * damping * rate);
                if let Kind::Grab(force) = joint.kind {
                    settings.set_motor_max_force(axis, force);
                }
            }
        }
    }
    settings
}
