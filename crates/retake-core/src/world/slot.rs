//! What a scene keeps of each actor beside its body.

use crate::Body;
use crate::actor::{ActorType, AnyActor};
use crate::physics::BodyState;
use std::{fmt, ops::Deref};

/// The methods of an actor that are not called again once they have turned out to be the default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    Touch = 1,
    TouchEnded = 2,
    TouchWall = 4,
    Hear = 8,
    Crushed = 16,
}

#[derive(Clone)]
pub(crate) struct Slot {
    /// `None` while it is lent out.
    pub actor: Option<Box<dyn AnyActor>>,
    pub kind: &'static ActorType,
    /// A bit for each [`Hook`] that has turned out to be the default.
    pub default_hooks: u8,
}

impl Slot {
    #[inline]
    pub fn may_have(&self, hook: Hook) -> bool {
        self.default_hooks & hook as u8 == 0
    }
}

/// All that is known of one actor.
#[derive(Clone, Copy)]
pub(crate) struct ActorRef<'a> {
    pub slot: &'a Slot,
    pub state: &'a BodyState,
    pub body: &'a Body,
}

impl Deref for ActorRef<'_> {
    type Target = Slot;

    #[inline]
    fn deref(&self) -> &Slot {
        self.slot
    }
}

impl ActorRef<'_> {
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
impl fmt::Display for ActorRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` {:?}", (self.kind.name)(), self.body.id())?;
        if self.body.name().is_empty() { Ok(()) } else { write!(f, " {:?}", self.body.name()) }
    }
}
