//! What one scene owns.

use super::slot::{Entry, Hook, Round, Slot, Status};
use super::{family::Family, finder::Finder, overlays::Drawings, think::Thinker};
use crate::actions::Schedule;
use crate::draw::{Backdrop, Burst, Camera};
use crate::map::Map;
use crate::physics::{Contacts, Steering};
use crate::scratch::Scratch;
use crate::{ActorId, Body, Color, Rect, Vec2};
use std::any::TypeId;

#[derive(Clone)]
pub(crate) struct Stage {
    /// In order of id, which is spawn order. An index holds until the tick ends.
    pub slots: Vec<Slot>,
    /// The slots' bodies. While an actor is lent out, this has its body as it was when lent.
    pub bodies: Vec<Body>,
    /// The slots' ids, packed for searching.
    ids: Vec<ActorId>,
    /// The slots that have been removed in this tick.
    pub removed: Vec<usize>,
    pub actions: Schedule,
    pub thinkers: Vec<Thinker>,
    pub family: Family,
    pub contacts: Contacts,
    pub finder: Scratch<Finder>,
    pub steering: Scratch<Steering>,
    pub map: Option<Map>,
    /// A type of actor, and a default method of it that has just run.
    pub numb: Option<(TypeId, Hook)>,
    pub gravity: Vec2,
    pub bounds: Rect,
    pub paused: bool,
    /// How many ticks it has run, and whether the game's last tick was one of them.
    pub ticks: u64,
    pub advanced: bool,
    pub round: Round,
    pub camera: Camera,
    pub background: Option<Color>,
    pub backdrops: Vec<Backdrop>,
    pub bursts: Vec<Burst>,
    pub overlays: Drawings,
    pub sort_by_y: bool,
    pub show_physics: bool,
    handed_out: Option<usize>,
    renumbering: Scratch<Vec<Option<u32>>>,
}

impl Stage {
    pub fn new(screen: Vec2) -> Self {
        Self {
            slots: Vec::new(),
            bodies: Vec::new(),
            ids: Vec::new(),
            removed: Vec::new(),
            actions: Schedule::default(),
            thinkers: Vec::new(),
            family: Family::default(),
            contacts: Contacts::default(),
            finder: Scratch::default(),
            steering: Scratch::default(),
            map: None,
            numb: None,
            gravity: Vec2::ZERO,
            bounds: Rect::between(Vec2::ZERO, screen),
            paused: false,
            ticks: 0,
            advanced: false,
            round: Round::default(),
            camera: Camera::new(screen),
            background: None,
            backdrops: Vec::new(),
            bursts: Vec::new(),
            overlays: Drawings::default(),
            sort_by_y: false,
            show_physics: false,
            handed_out: None,
            renumbering: Scratch::default(),
        }
    }

    #[inline]
    pub fn index_of(&self, id: ActorId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// As [`index_of`](Self::index_of), but at once if it is `likely`.
    #[inline]
    pub fn index_near(&self, id: ActorId, likely: usize) -> Option<usize> {
        if self.ids.get(likely) == Some(&id) { Some(likely) } else { self.index_of(id) }
    }

    /// The index of an actor that has not been removed.
    #[inline]
    pub fn living(&self, id: ActorId) -> Option<usize> {
        self.index_of(id).filter(|&index| self.slots[index].status != Status::Removed)
    }

    #[inline]
    pub fn id_at(&self, index: usize) -> ActorId {
        self.ids[index]
    }

    #[inline]
    pub fn entry(&self, index: usize) -> Entry<'_> {
        Entry { slot: &self.slots[index], body: &self.bodies[index] }
    }

    #[inline]
    pub fn find(&self, id: ActorId) -> Option<Entry<'_>> {
        Some(self.entry(self.index_of(id)?))
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.slots.iter().zip(&self.bodies).map(|(slot, body)| Entry { slot, body })
    }

    #[inline]
    pub fn active(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries().filter(|entry| entry.is_active())
    }

    /// Adds an actor that is newer than all the others.
    pub fn add(&mut self, slot: Slot, body: Body) {
        self.ids.push(body.id());
        self.slots.push(slot);
        self.bodies.push(body);
        self.finder.note_moved(self.slots.len() - 1);
    }

    /// Readies an actor for its body to be changed in this tick.
    #[inline]
    pub fn begin(&mut self, index: usize) -> &mut Slot {
        let slot = &mut self.slots[index];
        slot.begin(&mut self.bodies[index], self.round);
        slot
    }

    /// A body, for the game to change in place.
    pub fn hand_out(&mut self, index: usize) -> &mut Body {
        self.restore_id();
        self.handed_out = Some(index);
        self.finder.note_moved(index);
        self.begin(index);
        if self.steering.is_on {
            self.note_steered(index);
        }
        &mut self.bodies[index]
    }

    /// Gives the body that was last handed out its id again, in case it was replaced whole.
    #[inline]
    pub fn restore_id(&mut self) {
        if let Some(index) = self.handed_out {
            (self.bodies[index].id, self.handed_out) = (Some(self.ids[index]), None);
        }
    }

    pub fn begin_tick(&mut self, tick: u64, dt: f32) {
        self.round = Round { number: (tick + 1) as u32, began_paused: self.paused };
        self.advanced = false;
        self.camera.begin_tick(dt);
        if !self.paused {
            self.overlays.begin_tick();
        }
    }

    /// For a tick in which no actor is updated.
    pub fn stand_still(&mut self) {
        (0..self.slots.len()).for_each(|index| _ = self.begin(index));
    }

    /// Moves on what only follows the actors: the camera, backdrops and particles.
    pub fn end_advance(&mut self, dt: f32) {
        self.ticks += 1;
        self.place_attached();
        self.aim_camera(dt);
        self.backdrops.iter_mut().for_each(|backdrop| backdrop.position += backdrop.velocity * dt);
        self.bursts.retain_mut(|burst| burst.advance(dt));
    }

    pub fn aim_camera(&mut self, dt: f32) {
        let target = self.camera.target().and_then(|id| self.find(id));
        self.camera.end_tick(target.map(|slot| slot.body.position), dt);
    }

    /// Takes some actors out, and hands each to `taken`.
    pub fn take_out(&mut self, leaves: impl Fn(Entry) -> bool, mut taken: impl FnMut(Slot, Body)) {
        let (mut places, mut kept) = (std::mem::take(&mut *self.renumbering), 0..);
        places.clear();
        places.extend(self.entries().map(|entry| if leaves(entry) { None } else { kept.next() }));
        let leaving = || {
            let mut places = places.iter();
            move || places.next() == Some(&None)
        };
        let (mut slot_leaves, mut body_leaves) = (leaving(), leaving());
        let slots = self.slots.extract_if(.., |_| slot_leaves());
        slots
            .zip(self.bodies.extract_if(.., |_| body_leaves()))
            .for_each(|(slot, body)| taken(slot, body));
        self.renumber(&places);
        *self.renumbering = places;
    }

    /// Adds actors of any age.
    pub fn bring_in(&mut self, mut all: Vec<(Slot, Body)>) {
        all.extend(self.slots.drain(..).zip(self.bodies.drain(..)));
        all.sort_by_key(|(_, body)| body.id());
        (self.slots, self.bodies) = all.into_iter().unzip();
        let place = |id: &ActorId| self.bodies.binary_search_by_key(id, Body::id).ok();
        let places: Vec<_> = self.ids.iter().map(|id| Some(place(id)? as u32)).collect();
        self.renumber(&places);
    }

    /// Mends what refers to the slots, given where each has gone.
    fn renumber(&mut self, places: &[Option<u32>]) {
        self.contacts.renumber(places);
        self.ids.clear();
        self.ids.extend(self.bodies.iter().map(Body::id));
        self.finder.forget();
        self.family.retain(|id| self.ids.binary_search(&id).is_ok());
    }
}
