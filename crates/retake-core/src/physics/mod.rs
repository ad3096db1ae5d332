//! Arcade physics: moving bodies, keeping them out of each other, and finding what touches.
//!
//! It uses only arithmetic that is the same on every machine. Takes depend on every step here.

mod contacts;
mod crowd;
mod crush;
mod hull;
mod motion;
mod overlap;
mod partition;
mod report;
mod solids;
mod solver;
mod steering;
mod touching;
mod walls;
mod xray;

pub use contacts::Contact;
pub(crate) use contacts::{Contacts, Sides};
pub(crate) use crush::Crush;
pub(crate) use hull::Hull;
pub(crate) use partition::Partition;
pub(crate) use steering::Steering;
pub(crate) use xray::draw_xray;

use crate::geometry::Bounds;
use crate::prefetch::{BODIES_AHEAD, prefetch};
use crate::world::{Hook, Stage};
use crate::{ActorId, Body, Edge, Solidity, Vec2, World};
use solids::{Leg, Mover, Solids};

/// Dynamic bodies within this many pixels of each other are treated as leaning on each other.
const NEAR: f32 = 0.5;
const AXES: [Vec2; 4] = [Vec2::UP, Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN];

/// The working memory of the physics. Nothing in it lasts from one tick to the next.
#[derive(Default)]
pub(crate) struct Physics {
    /// The slots of all but ghosts, of solids, and of the bodies that should be looked at again.
    tangible: Vec<u32>,
    fixed: Vec<u32>,
    doubtful: Vec<u32>,
    /// The slots of the bodies that have begun to be crushed.
    crushed: Vec<u32>,
    movers: Vec<Mover>,
    solids: Partition,
    crowd: crowd::Crowd,
    legs: Vec<Leg>,
    hits: Vec<contacts::Hit>,
    touching: touching::Touching,
    reporter: report::Reporter,
    walls: walls::WallContacts,
}

impl Physics {
    /// Moves every body by one tick, and tells actors of their contacts.
    pub fn step(&mut self, world: &mut World) {
        let dt = world.dt();
        world.view.stage.release_newborn();
        self.advance_bodies(&mut world.view.stage, dt);
        self.doubtful.iter().for_each(|&index| world.check_body(index as usize));

        let stage = &mut world.view.stage;
        stage.place_attached();
        self.hits.clear();
        self.legs.clear();
        if !self.movers.is_empty() {
            self.move_dynamic(stage, dt);
            stage.place_attached();
        }
        stage.finder.forget();
        self.touching.find(stage, &self.tangible, &self.legs, dt, &mut self.hits);
        self.find_footing(stage, dt);
        self.walls.find(stage, &self.tangible, &self.movers);
        self.walls.report_first(world, &self.hits);
        self.reporter.report(world, &mut self.touching.pairs, &mut self.hits);
        self.walls.report_rest(world);
        for index in self.crushed.drain(..).map(|slot| slot as usize) {
            if world.stage.slots[index].is_active() {
                world.lend_for(index, Hook::Crushed, |actor, body, world| {
                    actor.crushed(body, world)
                });
            }
        }

        // Last, so that a bullet still hits what it reaches in its final tick.
        for &index in &self.doubtful {
            world.check_body(index as usize);
            let body = &world.stage.bodies[index as usize];
            if body.lifetime <= dt / 2.0 {
                world.remove(body.id());
            }
        }
    }

    #[inline(never)]
    fn advance_bodies(&mut self, stage: &mut Stage, dt: f32) {
        [&mut self.tangible, &mut self.fixed, &mut self.doubtful].into_iter().for_each(Vec::clear);
        self.movers.clear();
        let (gravity, world) = (stage.gravity, Bounds::from(stage.bounds));
        for (index, (slot, body)) in stage.slots.iter().zip(&mut stage.bodies).enumerate() {
            prefetch(slot, BODIES_AHEAD);
            prefetch(body, BODIES_AHEAD);
            if !slot.is_active() {
                continue;
            }
            if matches!(body.solidity, Solidity::Ghost | Solidity::Sensor) && body.coast(dt) {
                if body.solidity == Solidity::Sensor {
                    self.tangible.push(index as u32);
                }
                continue;
            }
            let (index, solidity) = (index as u32, slot.solidity(body));
            let dynamic = solidity == Solidity::Dynamic;
            body.advance(if dynamic { gravity } else { Vec2::ZERO }, dt, dynamic);
            let broken = body.is_broken();
            if body.edge != Edge::Pass && !broken && !slot.attached && !body.meet_edge(world) {
                body.lifetime = 0.0;
            }
            if broken | (body.lifetime <= dt / 2.0) | dynamic {
                self.doubtful.push(index);
            }
            if solidity != Solidity::Ghost {
                self.tangible.push(index);
            }
            if solidity.is_fixed() {
                self.fixed.push(index);
            } else if dynamic {
                let (hull, velocity, pull) = (body.hull(), body.velocity, body.pull(gravity));
                self.movers.push(Mover {
                    slot: index,
                    hull,
                    velocity,
                    drift: Vec2::ZERO,
                    pull,
                    sides: body.sides,
                    crush: body.crush,
                });
            }
        }
    }

    fn move_dynamic(&mut self, stage: &mut Stage, dt: f32) {
        self.solids.fill(self.fixed.iter().map(|&index| {
            let body = &stage.bodies[index as usize];
            (index, body.hull().bounds().swept(-body.travel()))
        }));
        if self.movers.len() > partition::FEW_SEEKERS {
            self.solids.sort();
        }
        let solids = Solids { stage, partition: &self.solids, dt };
        for mover in &mut self.movers {
            let body = &stage.bodies[mover.slot as usize];
            mover.drift = stage.carrying(body.carrier) / dt;
            solids.free(mover);
        }
        self.crowd.hold_back(&mut self.movers, &solids);
        for mover in &mut self.movers {
            solids.slide(mover, &mut self.hits, &mut self.legs, &mut self.walls.knocks);
            mover.drift = stage.carrying(stage.bodies[mover.slot as usize].carrier) / dt;
        }
        self.crowd.rebound(&mut self.movers, &mut self.hits);

        let world = Bounds::from(stage.bounds);
        for mover in &self.movers {
            let body = &mut stage.bodies[mover.slot as usize];
            (body.position, body.velocity, body.sides) =
                (mover.hull.center, mover.velocity, mover.sides);
            let was_crushed = body.is_crushed();
            body.crush = mover.crush;
            self.crushed.extend((body.is_crushed() && !was_crushed).then_some(mover.slot));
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
    fn find_footing(&mut self, stage: &mut Stage, dt: f32) {
        let leans = &mut self.touching.leans;
        leans.sort_unstable_by_key(|lean| (lean.slot, lean.on));
        let mut rest = &leans[..];
        for mover in &self.movers {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|lean| lean.slot <= mover.slot));
            let beneath = own.iter().filter(|lean| Sides::facing(lean.normal).has(Sides::BELOW));
            let carriers = beneath.filter(|_| mover.pull.y > 0.0).filter_map(|lean| {
                let under = &stage.bodies[lean.on as usize];
                if under.solidity.is_fixed() { under.id } else { under.carrier }
            });
            let carrier = carriers.max_by_key(|&id| stage.carrying(Some(id)) != Vec2::ZERO);
            let rising = (stage.carrying(carrier) / dt - mover.drift - mover.velocity).y;

            let body = &mut stage.bodies[mover.slot as usize];
            own.iter().for_each(|lean| body.sides.add(Sides::facing(lean.normal)));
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

/// A number that sorts by `first` and then by `second`, and compares in one step.
#[inline]
fn pack(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

impl Stage {
    #[inline]
    fn may_meet(&self, a: &Body, b: &Body) -> bool {
        a.groups & b.mask != 0 && b.groups & a.mask != 0 && !self.family.are_kin(a.id(), b.id())
    }

    /// How far a carrier has gone in this tick.
    fn carrying(&self, carrier: Option<ActorId>) -> Vec2 {
        let slot = carrier.and_then(|id| self.find(id)).filter(|slot| slot.is_active());
        slot.map_or(Vec2::ZERO, |slot| slot.body.travel())
    }

    /// Lets actors touch their spawners once the two have been apart.
    fn release_newborn(&mut self) {
        let mut newborn = std::mem::take(&mut self.family.newborn);
        newborn.retain(|&(child, spawner)| {
            let (Some(child), Some(spawner)) = (self.find(child), self.find(spawner)) else {
                return false;
            };
            let (a, b) = (child.body, spawner.body);
            // Resting on a solid spawner counts as apart, or it would fall through.
            let resting = a.solidity == Solidity::Dynamic && b.solidity.is_fixed();
            let apart = if resting { -a.hull().slop() } else { a.hull().slop() };
            let before = a.hull().at(a.was_at).gap_to(b.hull().at(b.was_at));
            a.hull().gap_to(b.hull()).distance.min(before.distance) <= apart
        });
        self.family.newborn = newborn;
    }
}
