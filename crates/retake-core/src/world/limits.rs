//! Stopping a game whose actors or the like multiply without end, while there is memory to say so.

use super::World;
use crate::ActorId;
use std::{collections::BTreeMap, fmt::Display};

/// The most actors in one scene.
pub(super) const MOST_ACTORS: usize = 2_000_000;
/// No more than so many additions in a tick are noted, to warn of those that come in every tick.
const MOST_NOTED: usize = 64;

/// What a game can add more of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Addition {
    /// With its owner.
    Action(Option<ActorId>),
    Drawing,
    Listener,
    Light,
    Backdrop,
    Camera,
    Joint,
    Burst,
    Particles,
    Job,
    SceneChange,
}

impl Addition {
    /// The most that there may be at once, and what they are called.
    pub fn limit(self) -> (usize, &'static str) {
        match self {
            Self::Action(_) => (2_000_000, "actions"),
            Self::Drawing => (1_000_000, "drawings on overlays"),
            Self::Listener => (100_000, "listeners"),
            Self::Light => (1_000_000, "lights"),
            Self::Backdrop => (1_000_000, "backdrops"),
            Self::Camera => (1000, "cameras"),
            Self::Joint => (200_000, "joints"),
            Self::Burst => (1_000_000, "bursts of particles"),
            Self::Particles => (10_000_000, "particles"),
            Self::Job => (1_000_000, "messages and `later` calls"),
            Self::SceneChange => (1_000_000, "changes of scene"),
        }
    }
}

impl World {
    /// Fails if there would be too many with this addition. `count` includes it.
    #[inline]
    pub(crate) fn admit(&self, addition: Addition, count: usize) {
        if count > addition.limit().0 {
            self.refuse(addition, self.name_of(self.acting));
        }
    }

    /// As [`admit`](Self::admit), for what is seldom meant to be added in every tick.
    pub(super) fn admit_lasting(&mut self, addition: Addition, count: usize) {
        self.admit(addition, count);
        let note = (addition, self.acting);
        if self.globals.warns_of_mistakes
            && self.additions.len() < MOST_NOTED
            && !self.additions.contains(&note)
        {
            self.additions.push(note);
        }
    }

    #[cold]
    pub(crate) fn refuse(&self, addition: Addition, source: impl Display) -> ! {
        let (most, name) = addition.limit();
        self.fail(format!(
            "{name} are being added without end, past the limit of {most}; the last came from {source}"
        ))
    }

    /// An actor for a message, or else "the scene".
    pub(crate) fn name_of(&self, id: Option<ActorId>) -> String {
        id.and_then(|id| self.stage.find(id)).map_or("the scene".into(), |actor| actor.to_string())
    }

    /// Which type there is most of, as in "90 of the scene's 93 actors are `Slime`".
    #[cold]
    pub(super) fn commonest_type(&self) -> String {
        let (slots, mut counts) = (&self.stage.actors.slots, BTreeMap::new());
        for run in slots.chunk_by(|a, b| a.kind.type_id == b.kind.type_id) {
            *counts.entry((run[0].kind.name)()).or_insert(0) += run.len();
        }
        let (name, count) = counts.into_iter().max_by_key(|it| it.1).unwrap_or_default();
        format!("{count} of the scene's {} actors are `{name}`", slots.len())
    }
}
