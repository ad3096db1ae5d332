//! Rigid bodies, on rapier.
//!
//! A [`Body`](crate::Body) is the truth. Each that matters here has a twin in rapier, which is
//! brought up to date before a step; after it, rigid bodies take what their twins have done.

mod contacts;
mod hooks;
mod joints;
mod shapes;
mod twins;
mod walls;

use super::{Physics, Space, solids::Solids};
use crate::collide::Walls;
use crate::scratch::Scratch;
use crate::{ActorId, Vec2, vec2};
use rapier2d::prelude as rapier;

/// The pixels that rapier takes for a metre. Its tolerances follow from that.
const METRE: f32 = 32.0;
/// Rapier takes about a kilobyte for each pair, and cannot be stopped in a step. So the pairs are
/// counted first, whenever many bodies have come at once.
const MOST_RIGID_PAIRS: usize = 500_000;
const MANY_NEWCOMERS: usize = 100;
/// How often a second the solver runs, so that things hold as firmly at any tick rate.
const SUBSTEP_RATE: f32 = 240.0;

/// Nothing, until a scene has a rigid body.
#[derive(Clone, Default)]
pub(crate) struct Rigid(Option<Box<Engine>>);

#[derive(Clone, Default)]
struct Engine {
    sets: Sets,
    twins: Vec<twins::Twin>,
    walls: walls::LoadedWalls,
    joints: joints::MadeJoints,
    gravity: Vec2,
    /// The bodies whose motion the last step changed sharply, in order of id.
    impacts: Vec<(ActorId, f32)>,
    work: Scratch<Work>,
}

/// All of rapier's own state.
#[derive(Clone, Default)]
struct Sets {
    bodies: rapier::RigidBodySet,
    colliders: rapier::ColliderSet,
    joints: rapier::ImpulseJointSet,
    islands: rapier::IslandManager,
    broad_phase: rapier::DefaultBroadPhase,
    narrow_phase: rapier::NarrowPhase,
    // A step needs these two, and they stay empty.
    multibodies: rapier::MultibodyJointSet,
    soft_bodies: rapier::SoftBodySet,
}

#[derive(Default)]
struct Work {
    pipeline: rapier::PhysicsPipeline,
    ccd: rapier::CCDSolver,
    /// For each slot, what it is here, and the place of its twin.
    roles: Vec<Option<twins::Role>>,
    twin_of_slot: Vec<Option<u32>>,
    /// For the index of each of rapier's bodies that is a twin, its slot.
    slots: Vec<Option<u32>>,
}

impl Work {
    fn slot_of(&self, handle: Option<rapier::RigidBodyHandle>) -> Option<u32> {
        slot_in(&self.slots, handle)
    }
}

#[inline]
fn slot_in(slots: &[Option<u32>], handle: Option<rapier::RigidBodyHandle>) -> Option<u32> {
    *slots.get(handle?.into_raw_parts().0 as usize)?
}

fn vector(Vec2 { x, y }: Vec2) -> rapier::Vector {
    rapier::Vector::new(x, y)
}

fn from_vector(vector: rapier::Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

fn pose(position: Vec2, angle: f32) -> rapier::Pose {
    let turn = Vec2::from_angle(angle);
    let rotation = rapier::Rotation::from_cos_sin_unchecked(turn.x, turn.y);
    rapier::Pose::from_parts(vector(position), rotation)
}

impl Sets {
    fn remove_body(&mut self, handle: rapier::RigidBodyHandle) {
        let Self { bodies, colliders, joints, islands, multibodies, soft_bodies, .. } = self;
        bodies.remove(handle, islands, colliders, joints, multibodies, soft_bodies, true);
    }

    fn remove_collider(&mut self, handle: rapier::ColliderHandle) {
        let Self { bodies, colliders, islands, soft_bodies, .. } = self;
        colliders.remove(handle, islands, bodies, soft_bodies, true);
    }
}

impl Rigid {
    /// Notes that the map may have changed.
    pub fn forget_walls(&mut self) {
        self.0.iter_mut().for_each(|engine| engine.walls.is_stale = true);
    }

    pub fn impact(&self, id: ActorId) -> f32 {
        let impacts = self.0.as_ref().map_or(&[][..], |engine| &engine.impacts);
        impacts.binary_search_by_key(&id, |it| it.0).map_or(0.0, |at| impacts[at].1)
    }

    /// About how many bytes a snapshot of it takes.
    pub fn weight(&self) -> usize {
        let Some(Engine { sets, .. }) = self.0.as_deref() else { return 0 };
        let pair = size_of::<rapier::ContactPair>() + size_of::<rapier::ContactManifold>();
        sets.bodies.len() * (size_of::<rapier::RigidBody>() + size_of::<twins::Twin>())
            + sets.colliders.len() * 2 * size_of::<rapier::Collider>()
            + sets.joints.len() * size_of::<rapier::ImpulseJoint>()
            + sets.narrow_phase.contact_pairs().count() * pair
    }
}

impl Physics {
    /// Moves the rigid bodies, and lists what they touch but for sensors and dynamic bodies.
    pub(super) fn move_rigid(&mut self, space: &mut Space, walls: Option<&dyn Walls>, dt: f32) {
        let engine = space.rigid.0.take();
        if self.rigid.is_empty() {
            return;
        }
        let mut engine = engine.unwrap_or_default();
        if self.rigid.len() > engine.twins.len() + MANY_NEWCOMERS {
            let bounds = |&slot: &u32| (slot, space.bodies[slot as usize].outer().bounds());
            let mut count = 0;
            self.solids.rebuild(self.rigid.iter().map(bounds));
            self.solids.pairs(|some| {
                count += some.len();
                super::limit_pairs(count, MOST_RIGID_PAIRS);
            });
        }
        engine.match_bodies(space, &self.tangible, dt);
        engine.match_joints(space);
        engine.match_walls(space, walls, dt);
        let solids = self.fixed.iter().map(|&slot| (slot, &space.bodies[slot as usize]));
        let solids = solids.filter(|(_, body)| body.solidity.is_fixed());
        self.solids
            .rebuild(solids.map(|(slot, body)| (slot, body.outer().at(body.was_at).bounds())));
        engine.step(&Solids { space, walls, partition: &self.solids, dt });
        engine.report(space, walls, dt, &mut self.touching.pairs, &mut self.events);
        engine.give_back(space, dt, &mut self.events.doubtful);
        space.rigid.0 = Some(engine);
        space.place_attached();
    }
}

impl Engine {
    fn step(&mut self, solids @ &Solids { space, dt, .. }: &Solids) {
        let (sets, Work { pipeline, ccd, slots, .. }) = (&mut self.sets, &mut *self.work);
        if std::mem::replace(&mut self.gravity, space.gravity) != space.gravity {
            self.twins.iter().for_each(|twin| sets.bodies[twin.handle].wake_up(true));
        }
        let settings = rapier::IntegrationParameters {
            dt,
            length_unit: METRE,
            num_solver_iterations: ((dt * SUBSTEP_RATE).round() as usize).clamp(2, 16),
            // Pixels fall faster than metres, for their size, so towers would sag.
            contact_softness: rapier::SpringCoefficients::contact_static_defaults(),
            ..Default::default()
        };
        pipeline.step(
            vector(space.gravity),
            &settings,
            &mut sets.islands,
            &mut sets.broad_phase,
            &mut sets.narrow_phase,
            &mut sets.bodies,
            &mut sets.colliders,
            &mut sets.joints,
            &mut sets.multibodies,
            &mut sets.soft_bodies,
            ccd,
            &hooks::Rules { solids, slots, loaded: &self.walls },
            &(),
        );
    }
}
