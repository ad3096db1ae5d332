//! Running every actor's `update`, which is the hottest loop in a large game.

use super::World;
use crate::Actor;
use crate::actor::AnyActor;
use crate::body::{Baggage, Spares};
use crate::prefetch::{BODIES_AHEAD, prefetch};
use std::{any::TypeId, ops::Range, ptr};

impl World {
    /// An actor that is spawned meanwhile waits for the next tick.
    pub(crate) fn update_actors(&mut self) {
        let (mut next, end) = (0, self.stage.actors.slots.len());
        while next < end {
            let kind = self.stage.actors.slots[next].kind;
            let outer = self.enter(&kind.updating);
            next = (kind.update_run)(self, next..end);
            self.leave(outer);
        }
    }

    /// Updates the `A` that a range starts with, and perhaps more. Gives the first index not done.
    pub(crate) fn update_run<A: Actor>(&mut self, indices: Range<usize>) -> usize {
        self.view.stage.space.restore_id();
        match self.stage.space.bodies[indices.start].baggage {
            Baggage::None => self.update_alike::<A, 0>(indices),
            Baggage::Image => self.update_alike::<A, 1>(indices),
            Baggage::More => self.update_alike::<A, 2>(indices),
        }
    }

    /// Goes on while the actors are `A`, and their bodies have the baggage of that number. As a
    /// function of its own, the compiler can fold a simple `update` into it and copy nothing.
    #[inline(never)]
    #[expect(unsafe_code, reason = "a checked downcast is an indirect call for each actor")]
    fn update_alike<A: Actor, const BAGGAGE: usize>(&mut self, indices: Range<usize>) -> usize {
        let baggage = [Baggage::None, Baggage::Image, Baggage::More][BAGGAGE];
        self.view.stage.space.restore_id();
        let kind = self.stage.actors.slots[indices.start].kind;
        assert!(kind.type_id == TypeId::of::<A>());
        let mut spares = Spares::default();
        for index in indices.clone() {
            let stage = &mut self.view.stage;
            if !ptr::eq(stage.actors.slots[index].kind, kind)
                || stage.space.bodies[index].baggage != baggage
            {
                return index;
            }
            let ahead = stage.space.bodies.as_ptr().wrapping_add(index + BODIES_AHEAD);
            let lines: [&[usize]; 3] = [&[0], &[0, 2], &[0, 1, 2]];
            lines[BAGGAGE].iter().for_each(|&line| prefetch(ahead.cast::<[u8; 64]>(), line));
            prefetch(stage.actors.slots.as_ptr(), index + BODIES_AHEAD);
            if stage.space.begin(index).is_active()
                && let Some(mut boxed) = stage.actors.slots[index].actor.take()
            {
                // SAFETY: a slot's actor is of its kind's type, which is `A` as asserted. Only
                // `spawn`, thinking in a clone, and `give_back`, which checks, fill a slot.
                let actor = unsafe { &mut *ptr::from_mut::<dyn AnyActor>(&mut *boxed).cast::<A>() };
                if size_of::<A>() > 0 {
                    // Actors that were spawned together mostly lie together in memory.
                    prefetch(actor, BODIES_AHEAD);
                }
                self.lend_body(index, baggage, &mut spares, |body, world| {
                    actor.update(body, world)
                });
                self.give_back(index, boxed, kind);
            }
        }
        indices.end
    }
}
