//! What a scene keeps of each actor beside its body.

use crate::actor::{AnyActor, Kind};
use crate::physics::Sides;
use crate::{Body, Solidity};
use std::{fmt, ops::Deref};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Active,
    Stowed,
    /// It can still be read by id until the tick ends.
    Removed,
}

/// The methods of an actor that are not called again once they have turned out to be the default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    Touch = 1,
    TouchEnded = 2,
    TouchWall = 4,
    Hear = 8,
    Crushed = 16,
}

/// A tick, as the slots need to know it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round {
    pub number: u32,
    pub began_paused: bool,
}

#[derive(Clone)]
pub(crate) struct Slot {
    /// `None` while it is lent out.
    pub actor: Option<Box<dyn AnyActor>>,
    pub kind: &'static Kind,
    pub status: Status,
    /// A bit for each [`Hook`] that it has turned out to lack.
    pub lacks: u8,
    /// The sides that were against walls when bodies last moved.
    pub walled: Sides,
    pub attached: bool,
    /// The last round that it has [begun](Self::begin).
    round: u32,
}

impl Slot {
    pub fn new(actor: Box<dyn AnyActor>, kind: &'static Kind, round: Round) -> Self {
        Self {
            actor: Some(actor),
            kind,
            status: Status::Active,
            lacks: 0,
            walled: Sides::default(),
            attached: false,
            round: round.number,
        }
    }

    /// Remembers where its body is, so that frames can glide from there. It is done once a tick,
    /// before anything changes the body. A pass of its own would cost a fifth of a large tick.
    #[inline]
    pub fn begin(&mut self, body: &mut Body, round: Round) {
        if self.round != round.number {
            self.round = round.number;
            body.settle();
            body.blinked &= round.began_paused;
        }
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    #[inline]
    pub fn may_have(&self, hook: Hook) -> bool {
        self.lacks & hook as u8 == 0
    }

    /// How its body behaves: what is attached goes where it is put, so it cannot be dynamic.
    #[inline]
    pub fn solidity(&self, body: &Body) -> Solidity {
        match body.solidity {
            Solidity::Dynamic if self.attached => Solidity::Sensor,
            solidity => solidity,
        }
    }
}

/// A slot together with its body.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub slot: &'a Slot,
    pub body: &'a Body,
}

impl Deref for Entry<'_> {
    type Target = Slot;

    #[inline]
    fn deref(&self) -> &Slot {
        self.slot
    }
}

impl Entry<'_> {
    #[cold]
    #[track_caller]
    pub fn already_running(self) -> ! {
        panic!(
            "{self} is running, so it cannot be borrowed again. In its own method, use `self` and \
             `body`; from elsewhere, `world.later(id, ..)` reaches it later in this tick"
        )
    }
}

/// For messages: `` `Door` #12 "vault" ``.
impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` {:?}", (self.kind.name)(), self.body.id())?;
        if self.body.name().is_empty() { Ok(()) } else { write!(f, " {:?}", self.body.name()) }
    }
}
