//! What a scene's physics keeps from one tick to the next.

use super::directory::Directory;
use super::steering::ActionMoves;
use super::{Contacts, Hierarchy, Joints, Rigid};
use crate::collide::Sides;
use crate::scratch::Scratch;
use crate::{ActorId, Body, Rect, Solidity, Vec2};
use std::any::TypeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Active,
    Stowed,
    /// It can still be read by id until the tick ends.
    Removed,
}

/// What is known of a body that its actor cannot change.
#[derive(Clone, Copy)]
pub(crate) struct BodyState {
    pub status: Status,
    pub attached: bool,
    /// Whether it is worth finding the walls that it passes through, as a sensor.
    pub reports_walls: bool,
    /// The sides that were against walls when bodies last moved.
    pub(super) walled: Sides,
    /// The last tick that it has [begun](Space::begin).
    tick: u32,
}

impl BodyState {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// How its body behaves: what is attached goes where it is put, so it cannot move freely.
    #[inline]
    pub fn solidity(&self, body: &Body) -> Solidity {
        match body.solidity {
            Solidity::Dynamic | Solidity::Rigid if self.attached => Solidity::Sensor,
            solidity => solidity,
        }
    }
}

/// A scene's bodies, in order of id, which is spawn order. A body's *slot* is its index, which holds
/// until the tick ends.
#[derive(Clone, Default)]
pub(crate) struct Space {
    /// While an actor is lent out, this has its body as it was when lent.
    pub bodies: Vec<Body>,
    pub states: Vec<BodyState>,
    /// The bodies' ids, packed for searching.
    pub ids: Vec<ActorId>,
    pub hierarchy: Hierarchy,
    pub contacts: Contacts,
    pub joints: Joints,
    pub rigid: Rigid,
    pub gravity: Vec2,
    pub bounds: Rect,
    pub(super) directory: Scratch<Directory>,
    pub steering: Scratch<ActionMoves>,
    /// The low bits of the number of this tick plus one, and whether it began paused.
    tick: (u32, bool),
    handed_out: Option<usize>,
}

impl Space {
    #[inline]
    pub fn index_of(&self, id: ActorId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// As [`index_of`](Self::index_of), but at once if it is `likely`.
    #[inline]
    pub fn index_near(&self, id: ActorId, likely: usize) -> Option<usize> {
        if self.ids.get(likely) == Some(&id) { Some(likely) } else { self.index_of(id) }
    }

    /// The index of a body that has not been removed.
    #[inline]
    pub fn living(&self, id: ActorId) -> Option<usize> {
        self.index_of(id).filter(|&index| self.states[index].status != Status::Removed)
    }

    #[inline]
    pub fn body(&self, id: ActorId) -> Option<&Body> {
        Some(&self.bodies[self.index_of(id)?])
    }

    /// Adds a body that is newer than all the others, and is of the kinds that `is` accepts.
    pub fn add(&mut self, body: Body, is: &dyn Fn(TypeId) -> bool) {
        let (status, walled, tick) = (Status::Active, Sides::default(), self.tick.0);
        let index = self.ids.len();
        self.ids.push(body.id());
        self.bodies.push(body);
        self.states.push(BodyState { status, attached: false, reports_walls: true, walled, tick });
        self.directory.add(index, is);
        self.note_changed(index);
    }

    pub fn set_status(&mut self, index: usize, status: Status) {
        let old = std::mem::replace(&mut self.states[index].status, status);
        if (old == Status::Active) != (status == Status::Active) {
            self.directory.note_turned(index, &self.states);
        }
    }

    /// Tells the searches that a body's place, size or name has changed, or is about to.
    #[inline]
    pub fn note_changed(&mut self, index: usize) {
        self.directory.note_changed(index, &self.bodies);
    }

    pub fn begin_tick(&mut self, tick: u64, is_paused: bool) {
        self.tick = ((tick + 1) as u32, is_paused);
    }

    /// Remembers where a body is, so that frames can glide from there. It is done once a tick,
    /// before anything changes the body. A pass of its own would cost a fifth of a large tick.
    #[inline]
    pub fn begin(&mut self, index: usize) -> &BodyState {
        let (state, (tick, began_paused)) = (&mut self.states[index], self.tick);
        if state.tick != tick {
            state.tick = tick;
            let body = &mut self.bodies[index];
            (body.was_at, body.was_turned) = (body.position, body.angle);
            // Seldom true, and copying the body would wait for a store of one byte.
            if body.teleported | body.blinked {
                std::hint::cold_path();
                (body.teleported, body.blinked) = (false, body.blinked & began_paused);
            }
        }
        state
    }

    /// A body, for the game to change in place.
    pub fn hand_out(&mut self, index: usize) -> &mut Body {
        self.restore_id();
        self.handed_out = Some(index);
        self.note_changed(index);
        self.begin(index);
        self.note_steered(index);
        &mut self.bodies[index]
    }

    /// Gives the body that was last handed out its id again, in case it was replaced whole.
    #[inline]
    pub fn restore_id(&mut self) {
        if let Some(index) = self.handed_out {
            (self.bodies[index].id, self.handed_out) = (Some(self.ids[index]), None);
        }
    }

    /// Mends what refers to slots, once bodies have been taken out or put in. `places` says where
    /// each of the old slots has gone.
    pub fn renumber(&mut self, places: &[Option<u32>]) {
        self.contacts.renumber(places);
        match places.iter().flatten().count() == self.bodies.len() {
            true => self.directory.renumber(places, &self.states),
            false => self.directory = Scratch::default(),
        }
        self.ids.clear();
        self.ids.extend(self.bodies.iter().map(Body::id));
        self.hierarchy.retain(|id| self.ids.binary_search(&id).is_ok());
        self.joints.retain(|id| self.ids.binary_search(&id).is_ok());
    }

    #[inline]
    pub(super) fn may_meet(&self, a: &Body, b: &Body) -> bool {
        a.filter().meets(b.filter()) && !self.hierarchy.are_related(a.id(), b.id())
    }

    /// How far a carrier has gone in this tick.
    pub(super) fn carrying(&self, carrier: Option<ActorId>) -> Vec2 {
        let index = carrier.and_then(|id| self.index_of(id));
        let index = index.filter(|&index| self.states[index].is_active());
        index.map_or(Vec2::ZERO, |index| self.bodies[index].travel())
    }
}
