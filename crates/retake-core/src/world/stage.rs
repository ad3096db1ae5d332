//! What one scene owns.

use super::messages::Hearers;
use super::scenery::Scenery;
use super::slot::{ActorRef, Hook, Slot};
use super::{Schedule, think::Thinker};
use crate::collide::Walls;
use crate::map::Map;
use crate::physics::{BodyState, Listing, Space};
use crate::scratch::{Scratch, spare_list};
use crate::{ActorId, Body, Rect, Vec2, seldom};
use std::any::TypeId;

#[derive(Clone)]
pub(crate) struct Stage {
    /// How many scenes began before this one.
    pub number: u64,
    pub actors: Actors,
    pub space: Space,
    pub actions: Schedule,
    pub map: Option<Map>,
    pub clock: SceneClock,
    pub scenery: Scenery,
}

/// The game's own side of a scene's actors.
#[derive(Clone, Default)]
pub(crate) struct Actors {
    /// Each is at the index that its body has in the [`Space`].
    pub slots: Vec<Slot>,
    /// The slots that have been removed in this tick.
    pub removed: Vec<usize>,
    pub hearers: Scratch<Hearers>,
    pub thinkers: Vec<Thinker>,
    /// Those that will go along at the next change of scene.
    pub carried: Vec<ActorId>,
    /// How far some of those will be moved as they go.
    pub shifts: Vec<(ActorId, Vec2)>,
    /// How many actors the game had spawned when this scene had been created.
    pub spawned_at_start: u64,
    /// A type of actor, and a hook of it that has just turned out to be the default.
    pub default_hook: Option<(TypeId, Hook)>,
}

#[derive(Clone, Default)]
pub(crate) struct SceneClock {
    pub paused: bool,
    /// How many ticks the scene has run, and whether the game's last tick was one of them.
    pub ticks: u64,
    pub advanced: bool,
    /// The ticks that are left of a hit-stop.
    pub stopped_for: u64,
}

/// An actor that is in no scene.
pub(crate) type LooseActor = (Slot, (BodyState, Body));

/// A scene's map, as the physics sees it.
pub(crate) fn walls_of(map: &Option<Map>) -> Option<&dyn Walls> {
    map.as_ref().map(|map| map as _)
}

impl Stage {
    pub fn new(screen: Vec2, number: u64) -> Self {
        let (actors, mut space, actions, map, clock): (_, Space, _, _, _) = Default::default();
        space.bounds = Rect::between(Vec2::ZERO, screen);
        Self { number, actors, space, actions, map, clock, scenery: Scenery::new(screen) }
    }

    #[inline]
    pub fn entry(&self, index: usize) -> ActorRef<'_> {
        let Space { states, bodies, .. } = &self.space;
        ActorRef { slot: &self.actors.slots[index], state: &states[index], body: &bodies[index] }
    }

    #[inline]
    pub fn find(&self, id: ActorId) -> Option<ActorRef<'_>> {
        Some(self.entry(self.space.index_of(id)?))
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = ActorRef<'_>> {
        let all = self.actors.slots.iter().zip(&self.space.states).zip(&self.space.bodies);
        all.map(|((slot, state), body)| ActorRef { slot, state, body })
    }

    #[inline]
    pub fn active(&self) -> impl Iterator<Item = ActorRef<'_>> {
        self.entries().filter(|entry| entry.state.is_active())
    }

    /// The actors that are of a type, or have it as a role.
    pub fn listing(&self, kind: TypeId) -> &Listing {
        self.space.listing(kind, &|index| self.actors.slots[index].kind.is_of(kind))
    }

    /// Those of them that are active, in spawn order.
    #[inline]
    pub fn active_of(&self, kind: TypeId) -> impl Iterator<Item = ActorRef<'_>> {
        let all = self.listing(kind).slots().iter().map(|&index| self.entry(index as usize));
        all.filter(|entry| entry.state.is_active())
    }

    pub fn begin_tick(&mut self, tick: u64, dt: f32) {
        let is_still = self.clock.paused || self.clock.stopped_for > 0;
        self.space.begin_tick(tick, is_still);
        self.clock.advanced = false;
        self.scenery.cameras_mut().for_each(|camera| camera.begin_tick(dt));
        if !is_still {
            self.scenery.overlays.begin_tick();
        }
    }

    /// For a tick in which no actor is updated.
    pub fn stand_still(&mut self) {
        (0..self.actors.slots.len()).for_each(|index| _ = self.space.begin(index));
    }

    /// Moves on what only follows the actors: what is attached to them, and the camera.
    pub fn follow_actors(&mut self, dt: f32) {
        self.space.place_attached();
        for camera in self.scenery.cameras_mut() {
            let target = camera.target().and_then(|id| self.space.body(id));
            camera.end_tick(target.map(|body| body.position), dt);
        }
    }

    /// Cuts short the moves that actions have just made, at the walls in their way.
    #[inline]
    pub fn stop_at_walls(&mut self, dt: f32) {
        self.space.stop_at_walls(walls_of(&self.map), dt);
    }

    /// Takes some actors out, and hands each to `taken`.
    pub fn take_out(&mut self, leaves: impl Fn(ActorRef) -> bool, taken: impl FnMut(LooseActor)) {
        fn leaving<T>(list: &mut Vec<T>, places: &[Option<u32>]) -> impl Iterator<Item = T> {
            let mut places = places.iter();
            list.extract_if(.., move |_| places.next() == Some(&None))
        }

        let (mut places, mut kept) = (spare_list!(Option<u32>), 0..);
        places.extend(self.entries().map(|entry| if leaves(entry) { None } else { kept.next() }));
        let Self { actors, space, .. } = self;
        let physical = leaving(&mut space.states, &places).zip(leaving(&mut space.bodies, &places));
        leaving(&mut actors.slots, &places).zip(physical).for_each(taken);
        self.renumber(&places);
    }

    /// Adds actors of any age.
    pub fn bring_in(&mut self, mut all: Vec<LooseActor>) {
        let Self { actors, space, .. } = self;
        all.extend(actors.slots.drain(..).zip(space.states.drain(..).zip(space.bodies.drain(..))));
        seldom::sort_by_key(&mut all, |(_, (_, body))| body.id());
        (actors.slots, (space.states, space.bodies)) = all.into_iter().unzip();
        let place = |id: &ActorId| space.bodies.binary_search_by_key(id, Body::id).ok();
        let places: Vec<_> = space.ids.iter().map(|id| Some(place(id)? as u32)).collect();
        self.renumber(&places);
    }

    fn renumber(&mut self, places: &[Option<u32>]) {
        let Self { actors, space, .. } = self;
        space.renumber(places);
        actors.carried.retain(|&id| space.index_of(id).is_some());
        actors.hearers.forget();
    }
}
