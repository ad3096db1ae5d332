//! Walking from one level into the next, and the names that scenes are kept under.

use super::{View, World};
use crate::{ActorId, Checksum, Vec2, vec2};
use std::{collections::BTreeMap, sync::Arc};

/// Where an actor that has left its map has gone. [`View::exit_taken`] gives one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exit {
    /// The level that it is in now, ready to load.
    pub path: String,
    /// The side that it left by, such as [`Vec2::RIGHT`].
    pub direction: Vec2,
    /// From this map's coordinates to that one's.
    shift: Vec2,
}

/// For each name, the [number](super::Stage::number) of the scene that has it.
#[derive(Clone, Default)]
pub(crate) struct SceneNames {
    numbers: Arc<BTreeMap<String, u64>>,
    /// Scenes that have lost their names in this tick. Those that are kept must end.
    pub lost: Vec<u64>,
    /// Of the names, so that a tick need not go through them.
    summary: u64,
}

impl SceneNames {
    pub fn number(&self, name: &str) -> Option<u64> {
        self.numbers.get(name).copied()
    }

    pub fn is_named(&self, scene: u64) -> bool {
        self.numbers.values().any(|&number| number == scene)
    }

    pub fn give(&mut self, name: &str, scene: u64) {
        if self.number(name) != Some(scene) {
            self.take(|known, number| known == name || number == scene);
            Arc::make_mut(&mut self.numbers).insert(name.into(), scene);
            self.summary ^= mark(name);
        }
    }

    /// Takes away the names that pass a test, which is also given their scenes.
    pub fn take(&mut self, test: impl Fn(&str, u64) -> bool) {
        if self.numbers.iter().any(|(name, &number)| test(name, number)) {
            let numbers = Arc::make_mut(&mut self.numbers);
            for (name, number) in numbers.extract_if(.., |name, number| test(name, *number)) {
                self.summary ^= mark(&name);
                self.lost.push(number);
            }
        }
    }

    pub fn add_to(&self, sum: &mut Checksum) {
        if !self.numbers.is_empty() {
            sum.add(self.summary);
        }
    }
}

fn mark(name: &str) -> u64 {
    let mut sum = Checksum::new();
    sum.add(name);
    sum.finish()
}

impl View {
    /// Whether a scene has this name, be it running, covered or [kept](World::visit).
    pub fn is_kept(&self, name: &str) -> bool {
        self.globals.scene_names.number(name).is_some()
    }

    /// The way out that an actor has taken, once its centre has left this scene's map and is in
    /// another of its [levels](crate::map::Map::levels).
    ///
    /// # Panics
    /// If the scene has no map.
    #[track_caller]
    pub fn exit_taken(&self, id: ActorId) -> Option<Exit> {
        let (map, at) = (self.map(), self.body(id)?.position);
        let bounds = map.bounds();
        if bounds.contains(at) {
            return None;
        }
        let next = map.other_level_at(at)?;
        let (beyond, side) = ((at - bounds.clamp(at)).abs(), at - bounds.center());
        let is_beside = !bounds.contains(vec2(at.x, bounds.y)) && beyond.x >= beyond.y;
        let direction =
            if is_beside { vec2(side.x.signum(), 0.0) } else { vec2(0.0, side.y.signum()) };
        let shift = map.level().origin() - next.origin();
        Some(Exit { path: next.path().into(), direction, shift })
    }
}

impl World {
    /// Names the running scene, so that it is kept when [`visit`](Self::visit) leaves it. Any other
    /// scene of that name is [discarded](Self::discard).
    pub fn keep_as(&mut self, name: &str) {
        self.view.globals.scene_names.give(name, self.view.stage.number);
    }

    /// Ends the scene that is kept under this name when the tick ends, so that the next visit
    /// begins afresh. One that is on the stack only loses its name.
    pub fn discard(&mut self, name: &str) {
        self.view.globals.scene_names.take(|known, _| known == name);
    }

    /// As [`carry`](Self::carry), and as it goes, the actor is moved to the same spot as the next
    /// map counts it. Its velocity stays.
    pub fn carry_through(&mut self, id: ActorId, exit: &Exit) {
        self.carry(id);
        let shifts = &mut self.view.stage.actors.shifts;
        shifts.retain(|(known, _)| *known != id);
        shifts.push((id, exit.shift));
    }
}
