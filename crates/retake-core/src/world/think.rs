//! Thinking: slow decisions, spread over ticks and threads.

use super::{View, World};
use crate::actor::AnyActor;
use crate::random::mix;
use crate::scratch::Scratch;
use crate::{ActorId, Dice, RandomNumber, Workers};
use std::any::{Any, TypeId};
use std::cell::Cell;
use std::ops::{Deref, RangeBounds};

/// With fewer thoughts than this in a tick, waking threads would cost more than it saves.
const ENOUGH_FOR_THREADS: usize = 24;
const THOUGHTS_PER_JOB: usize = 4;

/// What a thinking actor has: all that a [`View`] can do, and random numbers of its own.
pub struct Mind<'a> {
    view: &'a View,
    generator: Dice,
    default_thinkers: Cell<Option<TypeId>>,
}

impl Deref for Mind<'_> {
    type Target = View;

    fn deref(&self) -> &View {
        self.view
    }
}

impl Mind<'_> {
    /// A number in a range. It depends on the seed, the actor and the tick alone.
    ///
    /// # Panics
    /// If there is no number in the range.
    #[track_caller]
    pub fn random<T: RandomNumber>(&self, range: impl RangeBounds<T>) -> T {
        self.generator.random(range)
    }

    /// The generator behind [`random`](Self::random), to take a chance or pick from a list.
    pub fn dice(&self) -> &Dice {
        &self.generator
    }

    /// Called by the default `think`, so that such actors are not troubled again.
    pub(crate) fn note_default_think(&self, actor_type: TypeId) {
        self.default_thinkers.set(Some(actor_type));
    }
}

#[derive(Clone)]
pub(crate) struct Thinker {
    pub id: ActorId,
    /// The box that its next thought will happen in.
    spare: Scratch<Option<Box<dyn AnyActor>>>,
}

impl Thinker {
    pub fn new(id: ActorId) -> Self {
        Self { id, spare: Scratch(None) }
    }

    /// True in exactly `rate` of each `tick_rate` ticks. Ids that are near get turns that are far
    /// apart, by the golden ratio.
    fn has_turn(&self, rate: u32, tick: u64, tick_rate: u32) -> bool {
        let (rate, tick_rate) = (u64::from(rate), u64::from(tick_rate));
        let phase = ((self.id.0.get().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * tick_rate) >> 32;
        (tick % tick_rate + phase) * rate % tick_rate < rate
    }
}

/// An actor thinks in a copy of itself, so that all the others can go on reading the original.
pub(crate) struct ThinkJob {
    thinker: usize,
    slot: usize,
    copy: Option<Box<dyn AnyActor>>,
    was_empty: bool,
}

impl ThinkJob {
    fn have(&mut self, view: &View) {
        let slot = view.stage.entry(self.slot);
        let original = slot.actor.as_deref().expect("no actor is running");
        if let Some(copy) = &mut self.copy {
            copy.copy_from(original as &dyn Any);
        }
        let copy = self.copy.get_or_insert_with(|| dyn_clone::clone_box(original));
        let seed = mix(mix(mix(view.seed()) ^ slot.body.id().0.get()) ^ view.tick());
        let mind = Mind { view, generator: Dice::new(seed), default_thinkers: Cell::new(None) };
        view.globals.activity.think(&slot.kind.thinking, || copy.think(slot.body, &mind));
        self.was_empty = mind.default_thinkers.get() == Some(slot.kind.type_id);
    }
}

impl World {
    /// Lets the actors whose turn it is think. `thoughts` is empty before and after.
    pub(crate) fn think(&mut self, workers: &Workers, thoughts: &mut Vec<ThinkJob>) {
        let View { stage, globals, .. } = &mut self.view;
        let (mut thinkers, mut kept) = (std::mem::take(&mut stage.actors.thinkers), 0);
        thinkers.retain_mut(|thinker| {
            let Some(index) = stage.space.living(thinker.id) else { return false };
            let slot = &stage.actors.slots[index];
            if globals.default_thinkers.contains(&slot.kind.type_id) {
                return false;
            }
            if stage.space.states[index].is_active()
                && thinker.has_turn(slot.kind.think_rate, stage.clock.ticks, globals.tick_rate)
            {
                let copy = thinker.spare.take();
                thoughts.push(ThinkJob { thinker: kept, slot: index, copy, was_empty: false });
            }
            kept += 1;
            true
        });

        let view = &self.view;
        let have_all =
            |some: &mut [ThinkJob]| some.iter_mut().for_each(|thought| thought.have(view));
        if thoughts.len() >= ENOUGH_FOR_THREADS {
            workers.for_each(thoughts.chunks_mut(THOUGHTS_PER_JOB), have_all);
        } else {
            have_all(thoughts);
        }

        let View { stage, globals, .. } = &mut self.view;
        for thought in thoughts.drain(..) {
            let slot = &mut stage.actors.slots[thought.slot];
            *thinkers[thought.thinker].spare = std::mem::replace(&mut slot.actor, thought.copy);
            if thought.was_empty && !globals.default_thinkers.contains(&slot.kind.type_id) {
                globals.default_thinkers.push(slot.kind.type_id);
            }
        }
        stage.actors.thinkers = thinkers;
    }
}
