//! What one scene owns.

use super::{family::Family, finder::Finder, overlays::Drawings, think::Thinker};
use crate::actions::Schedule;
use crate::actor::{AnyActor, Kind};
use crate::draw::{Backdrop, Burst, Camera};
use crate::map::Map;
use crate::physics::{Contacts, Sides};
use crate::scratch::Scratch;
use crate::{ActorId, Body, Color, Rect, Solidity, Vec2};
use std::{any::TypeId, fmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Active,
    Stowed,
    /// It can still be read by id until the tick ends.
    Removed,
}

#[derive(Clone)]
pub(crate) struct Slot {
    /// While the actor is lent out, this is its body as it was when lent.
    pub body: Body,
    /// `None` while it is lent out.
    pub actor: Option<Box<dyn AnyActor>>,
    pub kind: &'static Kind,
    pub status: Status,
    /// False once it has turned out to have no `hear` of its own.
    pub hears: bool,
    /// The same for `touch_wall`.
    pub feels_walls: bool,
    /// The sides that were against walls when bodies last moved.
    pub walled: Sides,
    pub attached: bool,
    /// The last round that it has [begun](Self::begin).
    round: u32,
}

/// A tick, as the slots need to know it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round {
    number: u32,
    began_paused: bool,
}

impl Slot {
    pub fn new(actor: Box<dyn AnyActor>, kind: &'static Kind, body: Body) -> Self {
        Self {
            body,
            actor: Some(actor),
            kind,
            status: Status::Active,
            hears: true,
            feels_walls: true,
            walled: Sides::default(),
            attached: false,
            round: 0,
        }
    }

    /// Remembers where its body is, so that frames can glide from there. It is done once a tick,
    /// before anything changes the body. A pass of its own would cost a fifth of a large tick.
    #[inline]
    pub fn begin(&mut self, round: Round) {
        if self.round != round.number {
            self.round = round.number;
            self.body.settle();
            self.body.blinked &= round.began_paused;
        }
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// How its body behaves: what is attached goes where it is put, so it cannot be dynamic.
    #[inline]
    pub fn solidity(&self) -> Solidity {
        match self.body.solidity {
            Solidity::Dynamic if self.attached => Solidity::Sensor,
            solidity => solidity,
        }
    }

    #[cold]
    #[track_caller]
    pub fn already_running(&self) -> ! {
        panic!(
            "{self} is running, so it cannot be borrowed again. In its own method, use `self` and \
             `body`; from elsewhere, `world.later(id, ..)` reaches it later in this tick"
        )
    }
}

/// For messages: `` `Door` #12 "vault" ``.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` {:?}", (self.kind.name)(), self.body.id())?;
        if self.body.name().is_empty() { Ok(()) } else { write!(f, " {:?}", self.body.name()) }
    }
}

#[derive(Clone)]
pub(crate) struct Stage {
    /// In order of id, which is spawn order. An index holds until the tick ends.
    pub slots: Vec<Slot>,
    /// The slots' ids, packed for searching.
    ids: Vec<ActorId>,
    /// The slots that have been removed in this tick.
    pub removed: Vec<usize>,
    pub actions: Schedule,
    pub thinkers: Vec<Thinker>,
    pub family: Family,
    pub contacts: Contacts,
    pub finder: Scratch<Finder>,
    pub map: Option<Map>,
    /// The type of actor whose default `touch_wall` has just run.
    pub numb: Option<TypeId>,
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
            ids: Vec::new(),
            removed: Vec::new(),
            actions: Schedule::default(),
            thinkers: Vec::new(),
            family: Family::default(),
            contacts: Contacts::default(),
            finder: Scratch::default(),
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

    /// The index of an actor that has not been removed.
    #[inline]
    pub fn living(&self, id: ActorId) -> Option<usize> {
        self.index_of(id).filter(|&index| self.slots[index].status != Status::Removed)
    }

    #[inline]
    pub fn slot(&self, id: ActorId) -> Option<&Slot> {
        Some(&self.slots[self.index_of(id)?])
    }

    pub fn active(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.is_active())
    }

    /// Adds an actor that is newer than all the others.
    pub fn add(&mut self, slot: Slot) {
        self.ids.push(slot.body.id());
        self.slots.push(Slot { round: self.round.number, ..slot });
        self.finder.note_moved(self.slots.len() - 1);
    }

    /// A body, for the game to change in place.
    pub fn hand_out(&mut self, index: usize) -> &mut Body {
        self.restore_id();
        self.handed_out = Some(index);
        self.finder.note_moved(index);
        self.slots[index].begin(self.round);
        &mut self.slots[index].body
    }

    /// Gives the body that was last handed out its id again, in case it was replaced whole.
    #[inline]
    pub fn restore_id(&mut self) {
        if let Some(index) = self.handed_out {
            (self.slots[index].body.id, self.handed_out) = (Some(self.ids[index]), None);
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
        self.slots.iter_mut().for_each(|slot| slot.begin(self.round));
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
        let target = self.camera.target().and_then(|id| self.slot(id));
        self.camera.end_tick(target.map(|slot| slot.body.position), dt);
    }

    /// Adds or takes away slots, which must end in order of id, and mends what refers to them.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Slot>)) {
        change(&mut self.slots);
        let mut slots = self.slots.iter().zip(0..).peekable();
        self.renumbering.clear();
        self.renumbering.extend(self.ids.iter().map(|&id| {
            while slots.next_if(|(slot, _)| slot.body.id() < id).is_some() {}
            slots.next_if(|(slot, _)| slot.body.id() == id).map(|(_, index)| index)
        }));
        self.contacts.renumber(&self.renumbering);
        self.ids.clear();
        self.ids.extend(self.slots.iter().map(|slot| slot.body.id()));
        self.finder.forget();
        self.family.retain(|id| self.ids.binary_search(&id).is_ok());
    }
}
