//! Physics: bodies and walls go in, and the bodies move and [`Events`] come out.
//!
//! It uses only arithmetic that is the same on every machine. Takes depend on every step here.

mod contacts;
mod crowd;
mod crush;
mod directory;
mod dynamic;
mod events;
mod ground;
mod hierarchy;
mod joints;
mod motion;
mod overlap;
mod riding;
#[cfg_attr(not(feature = "rigid"), path = "no_rigid.rs")]
mod rigid;
mod solids;
mod solver;
mod space;
mod steering;
mod touching;
mod walker;
mod walls;
mod xray;

pub use contacts::Contact;
pub(crate) use contacts::Contacts;
pub(crate) use directory::Listing;
pub(crate) use events::Events;
pub(crate) use hierarchy::{Hierarchy, Link, LinkKind};
pub use joints::Joint;
pub(crate) use joints::{Joined, Joints};
pub(crate) use rigid::Rigid;
pub(crate) use space::{BodyState, Space, Status};
pub(crate) use walls::WallContact;
pub(crate) use xray::draw_xray;

use crate::collide::{Partition, Walls};
use crate::geometry::Bounds;
use crate::prefetch::{BODIES_AHEAD, prefetch};
use crate::{Body, Edge, Error, Solidity, Vec2, error::abandon};
use dynamic::Walking;
use solids::{MovingBody, PathSegment};

/// Dynamic bodies within this many pixels of each other are treated as leaning on each other.
const NEAR: f32 = 0.5;
const AXES: [Vec2; 4] = [Vec2::UP, Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN];

/// The most pairs that may touch, which 4,500 bodies on one spot would pass.
const MOST_PAIRS: usize = 10_000_000;
const OVERCROWDING: &str = "too many bodies are piled up";

/// Ends the game in the middle of a search for pairs, which might otherwise take hours.
#[inline]
fn limit_pairs(count: usize, most: usize) {
    if count > most {
        abandon(Error::new(format!("{OVERCROWDING}, past the limit of {most} pairs that touch")));
    }
}

pub(crate) fn is_overcrowding(error: &Error) -> bool {
    error.to_string().starts_with(OVERCROWDING)
}

/// The working memory of the physics. Nothing in it lasts from one tick to the next.
#[derive(Default)]
pub(crate) struct Physics {
    events: Events,
    /// The slots of all but ghosts; of all that stops dynamic bodies; and of rigid bodies.
    tangible: Vec<u32>,
    fixed: Vec<u32>,
    rigid: Vec<u32>,
    movers: Vec<MovingBody>,
    walkers: Vec<Walking>,
    solids: Partition,
    crowd: crowd::BodyCollisions,
    segments: Vec<PathSegment>,
    touching: touching::ContactFinder,
    walls: walls::WallFinder,
}

impl Physics {
    /// Begins a tick: each body does what it does by itself. The error is the slot of a body that
    /// is not a finite number.
    pub fn advance(&mut self, space: &mut Space, dt: f32) -> Result<(), usize> {
        self.events.clear();
        self.segments.clear();
        space.release_newborn();
        self.advance_bodies(space, dt);
        let mut doubtful = self.events.doubtful.iter().map(|&slot| slot as usize);
        doubtful.find(|&at| space.bodies[at].broken_part().is_some()).map_or(Ok(()), Err)
    }

    /// Whether this tick has bodies that are made for slopes.
    pub fn needs_slopes(&self) -> bool {
        !(self.walkers.is_empty() && self.rigid.is_empty())
    }

    /// Ends the tick: bodies move against each other and the walls.
    pub fn resolve(
        &mut self,
        space: &mut Space,
        walls: Option<&dyn Walls>,
        dt: f32,
    ) -> &mut Events {
        space.place_attached();
        self.touching.pairs.clear();
        self.move_rigid(space, walls, dt);
        if !self.movers.is_empty() {
            self.move_dynamic(space, walls, dt);
            space.place_attached();
        }
        space.directory.forget_places();
        // Solids and rigid bodies have no contacts with each other that are still to be found.
        let tangible =
            if self.fixed.len() == self.tangible.len() { &[] } else { &self.tangible[..] };
        self.touching.find(space, tangible, &self.segments, dt, &mut self.events.hits);
        self.find_footing(space, dt);
        if let Some(walls) = walls {
            let movers = (&self.movers[..], &self.walkers[..]);
            self.walls.find(space, walls, &self.tangible, movers, &mut self.events);
        }
        self.note_ground(space, dt);
        self.events.compare_contacts(&space.contacts, &self.touching.pairs);
        &mut self.events
    }

    #[inline(never)]
    fn advance_bodies(&mut self, space: &mut Space, dt: f32) {
        self.tangible.clear();
        self.fixed.clear();
        self.rigid.clear();
        self.movers.clear();
        self.walkers.clear();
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
            if solidity == Solidity::Rigid {
                body.grow_older(dt);
                if body.broken_part().is_some() | (body.lifetime <= dt / 2.0) {
                    self.events.doubtful.push(index);
                }
                self.tangible.push(index);
                self.fixed.push(index);
                self.rigid.push(index);
                continue;
            }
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
                if let Some(&walker) = body.as_walker() {
                    self.walkers.push(Walking { mover: self.movers.len(), walker, on: None });
                }
                let Body { velocity, sides, crush, .. } = *body;
                let (slot, hull, drift, pull) =
                    (index, body.hull(), Vec2::ZERO, body.pull(gravity));
                self.movers.push(MovingBody { slot, hull, velocity, drift, pull, sides, crush });
            }
        }
    }
}
