//! Lending actors out of the world, so that an actor and the world can both be changed.

use super::{Errand, Status, World};
use crate::actor::AnyActor;
use crate::{ActorId, Body};
use std::{any::Any, mem::ManuallyDrop};

impl World {
    /// Lends an actor to `f`, if it is a `T` or has that [role](crate::roles), and has not been
    /// removed. `f` can be one of the actor's methods: `world.with(id, Drone::damage)`.
    ///
    /// # Panics
    /// If that actor is running already, as when A calls B and B calls A. Use [`later`](Self::later).
    #[track_caller]
    pub fn with<T: ?Sized + 'static, R>(
        &mut self,
        id: ActorId,
        f: impl FnOnce(&mut T, &mut Body, &mut World) -> R,
    ) -> Option<R> {
        self.lend_as(self.stage.living(id)?, f)
    }

    /// As [`with`](Self::with), but once the present step of the tick is over and no actor is
    /// running. Calls and messages are served in the order they were made.
    pub fn later<T: ?Sized + 'static>(
        &mut self,
        id: ActorId,
        f: impl FnOnce(&mut T, &mut Body, &mut World) + Send + 'static,
    ) {
        self.errands.push_back(Errand::Later(id, Box::new(move |world| _ = world.with(id, f))));
    }

    /// Lends each `T` to `f` in spawn order, except the actor that calls this.
    ///
    /// # Panics
    /// As [`with`](Self::with).
    #[track_caller]
    pub fn each<T: ?Sized + 'static>(&mut self, mut f: impl FnMut(&mut T, &mut Body, &mut World)) {
        for index in 0..self.stage.slots.len() {
            let slot = &self.stage.slots[index];
            if slot.is_active() && !self.is_caller(slot) {
                self.lend_as(index, &mut f);
            }
        }
    }

    /// Another actor's body, to change.
    ///
    /// # Panics
    /// If that actor is running: it has its body as an argument.
    #[track_caller]
    pub fn body_mut(&mut self, id: ActorId) -> Option<&mut Body> {
        let stage = &mut self.view.stage;
        let index = stage.living(id)?;
        if stage.slots[index].actor.is_none() {
            stage.slots[index].already_running();
        }
        Some(stage.hand_out(index))
    }

    /// Runs every actor's `update`. One that is spawned meanwhile waits for the next tick.
    pub(crate) fn update_actors(&mut self) {
        for index in 0..self.stage.slots.len() {
            let (round, slot) = (self.stage.round, &mut self.view.stage.slots[index]);
            slot.begin(round);
            if slot.status == Status::Active
                && let Some(mut actor) = slot.actor.take()
            {
                actor.update_at(index, self);
                self.view.stage.slots[index].actor = Some(actor);
            }
        }
    }

    #[track_caller]
    fn lend_as<T: ?Sized + 'static, R>(
        &mut self,
        index: usize,
        f: impl FnOnce(&mut T, &mut Body, &mut World) -> R,
    ) -> Option<R> {
        let cast = self.stage.slots[index].kind.cast::<T>()?;
        self.lend(index, |actor, body, world| {
            Some(f((cast.by_mut)(actor as &mut dyn Any)?, body, world))
        })
    }

    #[track_caller]
    pub(crate) fn lend<R>(
        &mut self,
        index: usize,
        f: impl FnOnce(&mut dyn AnyActor, &mut Body, &mut World) -> R,
    ) -> R {
        let (round, slot) = (self.stage.round, &mut self.view.stage.slots[index]);
        slot.begin(round);
        let Some(mut actor) = slot.actor.take() else { slot.already_running() };
        let result = self.lend_body(index, |body, world| f(&mut *actor, body, world));
        self.view.stage.slots[index].actor = Some(actor);
        result
    }

    /// Gives `f` a copy of a body, so that queries still find the body as it was.
    #[inline(always)]
    pub(crate) fn lend_body<R>(
        &mut self,
        index: usize,
        f: impl FnOnce(&mut Body, &mut World) -> R,
    ) -> R {
        self.view.stage.restore_id();
        // A destructor for unwinding would pin the copy in memory. A panic ends the game anyway.
        let mut body = ManuallyDrop::new(self.stage.slots[index].body.lent_copy());
        let caller = std::mem::replace(&mut self.view.acting, body.id);
        let result = f(&mut body, self);
        self.view.acting = caller;

        let stage = &mut self.view.stage;
        stage.restore_id();
        let home = &mut stage.slots[index].body;
        let moved = (body.position, body.size) != (home.position, home.size);
        home.take_back(ManuallyDrop::into_inner(body));
        if moved {
            stage.finder.note_moved(index);
        }
        result
    }
}
