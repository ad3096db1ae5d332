//! Arcade physics: bodies and walls go in, and the bodies move and [`Events`] come out.
//!
//! It uses only arithmetic that is the same on every machine. Takes depend on every step here.

mod area_index;
mod contacts;
mod crowd;
mod crush;
mod events;
mod hierarchy;
mod motion;
mod overlap;
mod solids;
mod solver;
mod space;
mod steering;
mod touching;
mod walls;
mod xray;

pub use contacts::Contact;
pub(crate) use contacts::Contacts;
pub(crate) use events::Events;
pub(crate) use hierarchy::{Hierarchy, Link, LinkKind};
pub(crate) use space::{BodyState, Space, Status};
pub(crate) use walls::WallContact;
pub(crate) use xray::draw_xray;

use crate::collide::{FEW_SEARCHES, Partition, Sides, Walls};
use crate::geometry::Bounds;
use crate::prefetch::{BODIES_AHEAD, prefetch};
use crate::{Body, Edge, Solidity, Vec2};
use solids::{MovingBody, PathSegment, Solids};

/// Dynamic bodies within this many pixels of each other are treated as leaning on each other.
const NEAR: f32 = 0.5;
const AXES: [Vec2; 4] = [Vec2::UP, Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN];

/// The working memory of the physics. Nothing in it lasts from one tick to the next.
#[derive(Default)]
pub(crate) struct Physics {
    events: Events,
    /// The slots of all but ghosts, and of solids.
    tangible: Vec<u32>,
    fixed: Vec<u32>,
    movers: Vec<MovingBody>,
    solids: Partition,
    crowd: crowd::BodyCollisions,
    segments: Vec<PathSegment>,
    touching: touching::ContactFinder,
    walls: walls::WallFinder,
}

impl Physics {
    /// Moves every body by one tick. It stops at the slot of a body that is not a finite number.
    pub fn step(
        &mut self,
        space: &mut Space,
        walls: Option<&dyn Walls>,
        dt: f32,
    ) -> Result<&mut Events, usize> {
        self.events.clear();
        self.segments.clear();
        space.release_newborn();
        self.advance_bodies(space, dt);
        let mut doubtful = self.events.doubtful.iter().map(|&slot| slot as usize);
        doubtful.find(|&at| space.bodies[at].broken_part().is_some()).map_or(Ok(()), Err)?;

        space.place_attached();
        if !self.movers.is_empty() {
            self.move_dynamic(space, walls, dt);
            space.place_attached();
        }
        space.area_index.forget();
        self.touching.find(space, &self.tangible, &self.segments, dt, &mut self.events.hits);
        self.find_footing(space, dt);
        if let Some(walls) = walls {
            self.walls.find(space, walls, &self.tangible, &self.movers, &mut self.events);
        }
        self.events.compare_contacts(&space.contacts, &self.touching.pairs);
        Ok(&mut self.events)
    }

    #[inline(never)]
    fn advance_bodies(&mut self, space: &mut Space, dt: f32) {
        self.tangible.clear();
        self.fixed.clear();
        self.movers.clear();
        let (gravity, world) = (space.gravity, Bounds::from(space.bounds));
        for (index, (state, body)) in space.states.iter().zip(&mut space.bodies).enumerate() {
            prefetch(body, BODIES_AHEAD);
            if !state.is_active() {
                continue;
            }
            if matches!(body.solidity, Solidity::Ghost | Solidity::Sensor) && body.coast(dt) {
                if body.solidity == Solidity::Sensor {
                    self.tangible.push(index as u32);
                }
                continue;
            }
            let (index, solidity) = (index as u32, state.solidity(body));
            let dynamic = solidity == Solidity::Dynamic;
            body.advance(if dynamic { gravity } else { Vec2::ZERO }, dt, dynamic);
            let broken = body.is_broken();
            if body.edge != Edge::Pass && !broken && !state.attached && !body.meet_edge(world) {
                body.lifetime = 0.0;
            }
            if broken | (body.lifetime <= dt / 2.0) | dynamic {
                self.events.doubtful.push(index);
            }
            if solidity != Solidity::Ghost {
                self.tangible.push(index);
            }
            if solidity.is_fixed() {
                self.fixed.push(index);
            } else if dynamic {
                let Body { velocity, sides, crush, .. } = *body;
                let (slot, hull, drift, pull) =
                    (index, body.hull(), Vec2::ZERO, body.pull(gravity));
                self.movers.push(MovingBody { slot, hull, velocity, drift, pull, sides, crush });
            }
        }
    }

    fn move_dynamic(&mut self, space: &mut Space, walls: Option<&dyn Walls>, dt: f32) {
        self.solids.fill(self.fixed.iter().map(|&index| {
            let body = &space.bodies[index as usize];
            (index, body.hull().bounds().swept(-body.travel()))
        }));
        if self.movers.len() > FEW_SEARCHES {
            self.solids.sort();
        }
        let solids = Solids { space, walls, partition: &self.solids, dt };
        for mover in &mut self.movers {
            let body = &space.bodies[mover.slot as usize];
            mover.drift = space.carrying(body.carrier) / dt;
            solids.free(mover);
        }
        self.crowd.hold_back(&mut self.movers, &solids);
        for mover in &mut self.movers {
            solids.slide(mover, &mut self.events.hits, &mut self.segments, &mut self.walls.impacts);
            mover.drift = space.carrying(space.bodies[mover.slot as usize].carrier) / dt;
        }
        self.crowd.rebound(&mut self.movers, &mut self.events.hits);

        let world = Bounds::from(space.bounds);
        for mover in &self.movers {
            let body = &mut space.bodies[mover.slot as usize];
            (body.position, body.velocity, body.sides) =
                (mover.hull.center, mover.velocity, mover.sides);
            let was_crushed = body.is_crushed();
            body.crush = mover.crush;
            self.events.crushed.extend((body.is_crushed() && !was_crushed).then_some(mover.slot));
            if matches!(body.edge, Edge::Stop | Edge::Bounce) {
                let (own, sides) =
                    (mover.hull.bounds().grown(2.0 * mover.hull.slop()), &mut body.sides);
                let at_edge = [
                    own.min.x <= world.min.x,
                    own.max.x >= world.max.x,
                    own.min.y <= world.min.y,
                    own.max.y >= world.max.y,
                ];
                let all = [Sides::LEFT, Sides::RIGHT, Sides::ABOVE, Sides::BELOW]
                    .into_iter()
                    .zip(at_edge);
                all.filter(|(_, at_edge)| *at_edge).for_each(|(side, _)| sides.add(side));
            } else if !body.meet_edge(world) {
                body.lifetime = 0.0;
            }
        }
    }

    /// Notes what each dynamic body is against, and which solid will carry it in the next tick.
    fn find_footing(&mut self, space: &mut Space, dt: f32) {
        let resting = &mut self.touching.resting;
        resting.sort_unstable_by_key(|contact| (contact.slot, contact.on));
        let mut rest = &resting[..];
        for mover in &self.movers {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|contact| contact.slot <= mover.slot));
            let beneath =
                own.iter().filter(|contact| Sides::facing(contact.normal).has(Sides::BELOW));
            let carriers = beneath.filter(|_| mover.pull.y > 0.0).filter_map(|contact| {
                let under = &space.bodies[contact.on as usize];
                if under.solidity.is_fixed() { under.id } else { under.carrier }
            });
            let carrier = carriers.max_by_key(|&id| space.carrying(Some(id)) != Vec2::ZERO);
            let rising = (space.carrying(carrier) / dt - mover.drift - mover.velocity).y;

            let body = &mut space.bodies[mover.slot as usize];
            own.iter().for_each(|contact| body.sides.add(Sides::facing(contact.normal)));
            if carrier != body.carrier {
                // From now on its velocity is relative to the carrier, unless it is bouncing off.
                body.carrier = carrier.filter(|_| rising < 1.0);
                if body.carrier.is_some() {
                    body.velocity.y = 0.0;
                }
            }
        }
    }
}
