//! Keeping each body and its twin alike.

use super::{Engine, Sets, Space, from_vector, pose, rapier, shapes, vector};
use crate::collide::{Piece, Sides};
use crate::geometry::Bounds;
use crate::math::{TAU, atan2};
use crate::{ActorId, Body, Edge, Solidity, Vec2};

/// A dynamic body's twin is left alone, and so can sleep, while it is within so many pixels of the
/// body and so many pixels a second.
const CLOSE: f32 = 0.5;
const SLOW: f32 = 5.0;
/// How many pixels ahead a dynamic body's twin feels for what it is about to land on.
const FORESIGHT: f32 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Rigid,
    Solid,
    /// Its twin has its mass, so that it weighs on rigid bodies and shoves them. What becomes of
    /// the twin is then forgotten.
    Dynamic,
    /// The end of a joint, which touches nothing.
    Anchor,
}

#[derive(Clone)]
pub(super) struct Twin {
    id: ActorId,
    pub slot: u32,
    pub handle: rapier::RigidBodyHandle,
    pub role: Role,
    /// These three are as the twin last had them. The game has changed whatever differs.
    build: Option<Build>,
    forces: Forces,
    motion: Motion,
    was_asleep: bool,
    /// The walls that its actor has been told of.
    pub told: Sides,
    /// An area whose walls are all loaded.
    pub covered: Bounds,
}

/// What a twin's colliders are made from.
#[derive(Clone, Copy, PartialEq)]
struct Build {
    size: Vec2,
    round: bool,
    polygon: Option<u64>,
    mass: f32,
    friction: f32,
    bounce: f32,
    groups: [u32; 2],
    hooks: rapier::ActiveHooks,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Forces {
    force: Vec2,
    gravity_scale: f32,
    drag: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Motion {
    place: (Vec2, f32),
    speed: (Vec2, f32),
}

impl Motion {
    fn of(body: &Body) -> Self {
        Self { place: (body.position, body.tilt()), speed: (body.velocity, body.spin) }
    }
}

impl Build {
    fn of(body: &Body, space: &Space) -> Self {
        let is_solid = body.solidity.is_fixed();
        let is_related = space.hierarchy.has_relations() && space.hierarchy.has_relative(body.id());
        let mut hooks = rapier::ActiveHooks::empty();
        hooks.set(rapier::ActiveHooks::FILTER_CONTACT_PAIRS, is_solid || is_related);
        let is_special = is_solid || body.grip != 1.0 || body.as_walker().is_some();
        hooks.set(rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS, is_special);
        Self {
            size: body.size,
            round: body.round,
            polygon: body.outline().filter(|_| body.is_turning()).map(|polygon| polygon.digest),
            mass: body.weight(),
            friction: body.friction.max(0.0),
            bounce: body.bounce.max(0.0),
            groups: [body.groups, body.mask],
            hooks,
        }
    }
}

impl Engine {
    /// Gives a twin to each body that needs one, and brings the rest up to date.
    pub(super) fn match_bodies(&mut self, space: &Space, tangible: &[u32], dt: f32) {
        let (sets, work) = (&mut self.sets, &mut *self.work);
        work.roles.clear();
        work.roles.resize(space.bodies.len(), None);
        for slot in tangible.iter().map(|&slot| slot as usize) {
            work.roles[slot] = match space.states[slot].solidity(&space.bodies[slot]) {
                Solidity::Rigid => Some(Role::Rigid),
                Solidity::Solid | Solidity::OneWay => Some(Role::Solid),
                Solidity::Dynamic => Some(Role::Dynamic),
                Solidity::Ghost | Solidity::Sensor => None,
            };
        }
        let ends = space.joints.iter().flat_map(|joined| [Some(joined.first), joined.second]);
        for slot in ends.filter_map(|id| space.index_of(id?)) {
            if space.states[slot].is_active() {
                work.roles[slot].get_or_insert(Role::Anchor);
            }
        }

        // Each twin that stays takes its role, and those that are left need new twins.
        self.twins.retain_mut(|twin| {
            let slot = space.index_near(twin.id, twin.slot as usize);
            let slot = slot.filter(|&at| work.roles[at].take_if(|it| *it == twin.role).is_some());
            match slot {
                Some(slot) => twin.slot = slot as u32,
                None => sets.remove_body(twin.handle),
            }
            slot.is_some()
        });
        let new = (0..).zip(&work.roles).filter_map(|(slot, role)| Some((slot, (*role)?)));
        self.twins.extend(new.map(|(slot, role)| Twin::new(slot, role, space, sets)));

        work.slots.fill(None);
        work.twin_of_slot.clear();
        work.twin_of_slot.resize(space.bodies.len(), None);
        for (place, twin) in (0..).zip(&mut self.twins) {
            let index = twin.handle.into_raw_parts().0 as usize;
            work.slots.resize(work.slots.len().max(index + 1), None);
            (work.slots[index], work.twin_of_slot[twin.slot as usize]) =
                (Some(twin.slot), Some(place));
            twin.catch_up(space, sets, dt);
        }
    }

    /// Gives each rigid body what its twin has done.
    pub(super) fn give_back(&mut self, space: &mut Space, dt: f32, doubtful: &mut Vec<u32>) {
        let world = Bounds::from(space.bounds);
        self.impacts.clear();
        for twin in self.twins.iter_mut().filter(|twin| twin.role == Role::Rigid) {
            let (own, body) =
                (&self.sets.bodies[twin.handle], &mut space.bodies[twin.slot as usize]);
            if own.is_sleeping() {
                body.sides.add(Sides::ASLEEP);
            }
            if std::mem::replace(&mut twin.was_asleep, own.is_sleeping()) && own.is_sleeping() {
                continue;
            }
            // Whole turns are kept, so that it is never drawn spinning back.
            let within_a_turn = atan2(own.rotation().im, own.rotation().re);
            let turns = ((body.angle + own.angvel() * dt - within_a_turn) / TAU).round();
            (body.position, body.angle) =
                (from_vector(own.translation()), within_a_turn + turns * TAU);
            let change = from_vector(own.linvel()) - body.velocity;
            let pull = (body.acceleration + space.gravity * body.gravity_scale) * dt;
            let at_its_end = (own.angvel() - body.spin).abs() * body.size.x.max(body.size.y) / 2.0;
            let impact = change.length().min((change - pull).length()).max(at_its_end);
            if impact > SLOW + pull.length() + body.drag * dt * body.velocity.length() {
                self.impacts.push((twin.id, impact));
            }
            (body.velocity, body.spin) = (from_vector(own.linvel()), own.angvel());
            twin.motion = Motion::of(body);
            body.velocity = body.velocity.limited(body.top_speed);
            if matches!(body.edge, Edge::Remove | Edge::Wrap) && !body.meet_edge(world) {
                body.lifetime = 0.0;
                doubtful.push(twin.slot);
            }
        }
        self.impacts.sort_unstable_by_key(|impact| impact.0);
    }
}

impl Twin {
    fn new(slot: u32, role: Role, space: &Space, sets: &mut Sets) -> Self {
        let body = &space.bodies[slot as usize];
        let mut motion = Motion::of(body);
        let builder = match role {
            Role::Rigid => rapier::RigidBodyBuilder::dynamic().angvel(body.spin),
            Role::Dynamic => {
                rapier::RigidBodyBuilder::dynamic().lock_rotations().soft_ccd_prediction(FORESIGHT)
            }
            Role::Solid | Role::Anchor => {
                motion.place.0 = body.was_at;
                rapier::RigidBodyBuilder::fixed()
            }
        };
        let builder = builder.pose(pose(motion.place.0, motion.place.1)).gravity_scale(0.0);
        let is_free = matches!(role, Role::Rigid | Role::Dynamic);
        let handle = sets.bodies.insert(if is_free {
            builder.linvel(vector(body.velocity))
        } else {
            builder
        });
        let (forces, told) = Default::default();
        let (id, covered) = (body.id(), Bounds::of([]));
        Self {
            id,
            slot,
            handle,
            role,
            build: None,
            forces,
            motion,
            was_asleep: false,
            told,
            covered,
        }
    }

    fn catch_up(&mut self, space: &Space, sets: &mut Sets, dt: f32) {
        let body = &space.bodies[self.slot as usize];
        let (build, motion) = (Build::of(body, space), Motion::of(body));
        if self.role != Role::Anchor && self.build.replace(build) != Some(build) {
            self.rebuild(body, build, sets);
        }
        match self.role {
            Role::Solid | Role::Anchor if motion.place == self.motion.place => {}
            Role::Solid | Role::Anchor => {
                let own = &mut sets.bodies[self.handle];
                own.set_body_type(rapier::RigidBodyType::KinematicPositionBased, true);
                if body.was_at != self.motion.place.0 {
                    let angle = if body.is_turning() { body.was_turned } else { 0.0 };
                    own.set_position(pose(body.was_at, angle), true);
                }
                own.set_next_kinematic_position(pose(motion.place.0, motion.place.1));
            }
            Role::Rigid => {
                self.match_forces(body, sets);
                if motion.place != self.motion.place {
                    sets.bodies[self.handle].set_position(pose(body.position, body.angle), true);
                }
                if motion.speed != self.motion.speed {
                    let own = &mut sets.bodies[self.handle];
                    own.set_linvel(vector(body.velocity.limited(body.top_speed)), true);
                    own.set_angvel(body.spin, true);
                }
                // Rapier keeps any body from passing through a wall, but others only if asked to.
                let stride = body.size.x.min(body.size.y) / (2.0 * dt);
                let is_fast = body.velocity.dot(body.velocity) > stride * stride;
                if sets.bodies[self.handle].is_ccd_enabled() != is_fast {
                    sets.bodies[self.handle].enable_ccd(is_fast);
                }
            }
            Role::Dynamic => {
                self.match_forces(body, sets);
                let carrier = body.carrier.and_then(|id| space.body(id));
                let feet = body.position + Vec2::DOWN * (body.size.y / 2.0);
                let carried = carrier.map_or(Vec2::ZERO, |it| it.velocity_at(feet));
                // The body has had this tick's pull already, and the twin is about to.
                let velocity = body.velocity + carried - body.pull(space.gravity) * dt;
                let own = &sets.bodies[self.handle];
                if (velocity - carried).length() > SLOW
                    || from_vector(own.translation()).distance_to(body.position) > CLOSE
                    || from_vector(own.linvel()).distance_to(velocity) > SLOW
                {
                    sets.bodies[self.handle].set_translation(vector(body.position), true);
                    sets.bodies[self.handle].set_linvel(vector(velocity), true);
                }
            }
        }
        self.motion = motion;
    }

    fn match_forces(&mut self, body: &Body, sets: &mut Sets) {
        let Body { gravity_scale, drag, .. } = *body;
        let forces = Forces { force: body.acceleration * body.weight(), gravity_scale, drag };
        if std::mem::replace(&mut self.forces, forces) != forces {
            let own = &mut sets.bodies[self.handle];
            own.reset_forces(true);
            own.add_force(vector(forces.force), true);
            own.set_gravity_scale(gravity_scale, true);
            own.set_linear_damping(drag);
            own.set_angular_damping(drag);
        }
    }

    fn rebuild(&self, body: &Body, build: Build, sets: &mut Sets) {
        while let Some(&old) = sets.bodies[self.handle].colliders().last() {
            sets.remove_collider(old);
        }
        let [groups, mask] = build.groups.map(rapier::Group::from_bits_retain);
        let groups = rapier::InteractionGroups::new(groups, mask, rapier::InteractionTestMode::And);
        let polygon = body.outline().filter(|_| body.is_turning());
        let parts = polygon.iter().flat_map(|it| &it.pieces).map(|&part| Piece::Convex(part));
        let whole = polygon.is_none().then(|| body.hull().at(Vec2::ZERO).piece());
        for collider in parts.chain(whole).filter_map(|piece| shapes::collider(&piece)) {
            let collider = collider.friction(build.friction).restitution(build.bounce);
            let collider = collider.collision_groups(groups).active_hooks(build.hooks);
            sets.colliders.insert_with_parent(collider, self.handle, &mut sets.bodies);
        }
        let (own, balance) = (&mut sets.bodies[self.handle], body.balance());
        let inertia = build.mass * balance.inertia;
        let mass = rapier::MassProperties::new(vector(balance.center), build.mass, inertia);
        own.set_additional_mass_properties(mass, true);
        own.set_allow_fast_rotation(body.is_round());
    }
}
