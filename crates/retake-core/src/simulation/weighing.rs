//! About how much memory a snapshot takes.

use super::{SceneEntry, Simulation};
use crate::sound::Cues;
use crate::weight::{Part, Parts};
use crate::world::Stage;
use std::fmt::{self, Debug, Write};

/// A guess at the bytes in a scheduled action, a contact or a burst.
const BYTES_IN_A_SMALL_PART: usize = 160;
/// Only so many of a scene's actors are weighed, and the rest are taken to be like them.
const ACTORS_WEIGHED: usize = 32;

impl Simulation {
    /// The memory that its assets keep alive, but for so many parts that were given before.
    pub fn asset_parts_after(&self, known: usize) -> Parts {
        self.world.globals.assets.parts_after(known)
    }

    /// The bytes in a snapshot's framework parts, without what it shares with others.
    pub fn framework_weight(&self) -> usize {
        let transition =
            self.transition.as_ref().map_or(0, |transition| transition.before().framework_weight());
        let overlays = self.world.globals.overlays.len() * BYTES_IN_A_SMALL_PART;
        let stages: usize = self.scenes().map(|(_, stage)| framework_weight(stage)).sum();
        size_of::<Self>() + stages + transition + overlays + size_of_val(self.audio().voices())
    }

    /// The bytes that the game's own lists and text add to that. Nothing tells their size, so the
    /// length of their `Debug` text stands in for it.
    pub fn own_weight(&self) -> usize {
        let scenes: usize = self.scenes().map(|(entry, stage)| own_weight(entry, stage)).sum();
        scenes + debug_length(&self.world.globals.shared)
    }

    fn scenes(&self) -> impl Iterator<Item = (&SceneEntry, &Stage)> {
        let covered = self.beneath.iter().map(|(entry, stage)| (entry, stage));
        covered.chain([(&self.top, &self.world.stage)])
    }
}

/// A scene that is kept.
impl Part for (SceneEntry, Stage) {
    fn bytes(&self) -> usize {
        framework_weight(&self.1) + own_weight(&self.0, &self.1)
    }

    fn parts(&self, visit: &mut dyn FnMut(&dyn Part)) {
        self.1.map.iter().for_each(|map| visit(&*map.0));
    }
}

fn framework_weight(Stage { actors, space, actions, scenery, .. }: &Stage) -> usize {
    let boxes = actors.slots.iter().flat_map(|slot| &slot.actor);
    let boxes: usize = boxes.map(|actor| size_of_val(&**actor) + 32).sum();
    let small_parts = actions.len()
        + scenery.bursts.len()
        + scenery.overlays.len()
        + scenery.lights.len()
        + scenery.backdrops.len()
        + space.joints.len()
        + space.bodies.iter().filter(|body| body.extras.is_some()).count()
        + space.contacts.pair_count() / 8;
    let lists = size_of_val(&*actors.slots)
        + size_of_val(&*actors.thinkers)
        + size_of_val(&*space.ids)
        + size_of_val(&*space.states)
        + size_of_val(&*space.bodies);
    size_of::<Stage>() + lists + boxes + small_parts * BYTES_IN_A_SMALL_PART + space.rigid.weight()
}

fn own_weight(entry: &SceneEntry, stage: &Stage) -> usize {
    let stride = stage.actors.slots.len().div_ceil(ACTORS_WEIGHED).max(1);
    let sample = stage.actors.slots.iter().step_by(stride);
    let actors: usize = sample.map(|slot| debug_length(&slot.actor)).sum();
    stride * actors + entry.all().map(debug_length).sum::<usize>()
}

fn debug_length(value: &(impl Debug + ?Sized)) -> usize {
    struct ByteCounter(usize);

    impl Write for ByteCounter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.len();
            Ok(())
        }
    }

    let mut tally = ByteCounter(0);
    _ = write!(tally, "{value:?}");
    tally.0
}
