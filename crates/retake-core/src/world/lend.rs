//! Lending actors out of the world, so that an actor and the world can both be changed.

use super::{Deferred, Hook, World};
use crate::activity::Work;
use crate::actor::{ActorType, AnyActor};
use crate::body::{Baggage, Spares};
use crate::error::short_name;
use crate::scratch::spare_list;
use crate::{ActorId, Body, Vec2};
use std::any::{Any, TypeId};
use std::mem::ManuallyDrop;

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
        self.lend_as(self.stage.space.living(id)?, f)
    }

    /// As [`with`](Self::with), but once the present step of the tick is over and no actor is
    /// running. Calls and messages are served in the order they were made.
    pub fn later<T: ?Sized + 'static>(
        &mut self,
        id: ActorId,
        f: impl FnOnce(&mut T, &mut Body, &mut World) + Send + 'static,
    ) {
        let work = const { &Work { what: "a `later` call", owner: Some(short_name::<T>) } };
        self.defer(Deferred::Later(id, work, Box::new(move |world| _ = world.with(id, f))));
    }

    /// Lends each `T` to `f` in spawn order, except the actor that calls this.
    ///
    /// # Panics
    /// As [`with`](Self::with).
    #[track_caller]
    pub fn each<T: ?Sized + 'static>(&mut self, mut f: impl FnMut(&mut T, &mut Body, &mut World)) {
        // With those that are stowed, as `f` may bring one out before its turn.
        let mut found = spare_list!(u32);
        found.extend_from_slice(self.stage.listing(TypeId::of::<T>()).slots());
        for &index in &*found {
            self.lend_other(index as usize, &mut f);
        }
    }

    /// As [`each`](Self::each), for those that are [`near`](crate::View::near) a point, as in a blast.
    #[track_caller]
    pub fn each_near<T: ?Sized + 'static>(
        &mut self,
        point: Vec2,
        radius: f32,
        mut f: impl FnMut(&mut T, &mut Body, &mut World),
    ) {
        let mut found = spare_list!(usize);
        found.extend(
            self.near::<T>(point, radius).flat_map(|body| self.stage.space.index_of(body.id())),
        );
        for &index in &*found {
            self.lend_other(index, &mut f);
        }
    }

    /// Another actor's own fields, to change, if it is a `T` and has not been removed.
    ///
    /// # Panics
    /// If that actor is running.
    #[track_caller]
    pub fn get_mut<T: ?Sized + 'static>(&mut self, id: ActorId) -> Option<&mut T> {
        let stage = &mut self.view.stage;
        let index = stage.space.living(id)?;
        let cast = stage.actors.slots[index].kind.cast::<T>()?;
        if stage.actors.slots[index].actor.is_none() {
            stage.entry(index).already_running();
        }
        (cast.by_mut)(stage.actors.slots[index].actor.as_deref_mut()? as &mut dyn Any)
    }

    /// Another actor's body, to change.
    ///
    /// # Panics
    /// If that actor is running: it has its body as an argument.
    #[track_caller]
    pub fn body_mut(&mut self, id: ActorId) -> Option<&mut Body> {
        let stage = &mut self.view.stage;
        let index = stage.space.living(id)?;
        if stage.actors.slots[index].actor.is_none() {
            stage.entry(index).already_running();
        }
        Some(stage.space.hand_out(index))
    }

    #[track_caller]
    fn lend_other<T: ?Sized + 'static>(
        &mut self,
        index: usize,
        f: impl FnOnce(&mut T, &mut Body, &mut World),
    ) {
        let entry = self.stage.entry(index);
        if entry.state.is_active() && !self.is_caller(entry) {
            self.lend_as(index, f);
        }
    }

    #[track_caller]
    fn lend_as<T: ?Sized + 'static, R>(
        &mut self,
        index: usize,
        f: impl FnOnce(&mut T, &mut Body, &mut World) -> R,
    ) -> Option<R> {
        let cast = self.stage.actors.slots[index].kind.cast::<T>()?;
        self.view.stage.space.note_steered(index);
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
        self.view.stage.space.begin(index);
        let slot = &mut self.view.stage.actors.slots[index];
        let (actor, kind) = (slot.actor.take(), slot.kind);
        let Some(mut actor) = actor else { self.stage.entry(index).already_running() };
        let result = self.lend_body(index, Baggage::More, &mut Spares::default(), |body, world| {
            f(&mut *actor, body, world)
        });
        self.give_back(index, actor, kind);
        result
    }

    /// As `lend`, for `f` to call one hook, unless the actor is known to lack it.
    #[inline]
    pub(crate) fn lend_for(
        &mut self,
        index: usize,
        hook: Hook,
        f: impl FnOnce(&mut dyn AnyActor, &mut Body, &mut World),
    ) {
        if self.stage.actors.slots[index].may_have(hook) {
            self.lend(index, f);
            let stage = &mut self.view.stage;
            if stage.actors.default_hook.take()
                == Some((stage.actors.slots[index].kind.type_id, hook))
            {
                stage.actors.slots[index].default_hooks |= hook as u8;
            }
        }
    }

    /// As `lend_for`, unless the actor has been removed or stowed.
    #[inline]
    pub(crate) fn tell(
        &mut self,
        index: usize,
        hook: Hook,
        f: impl FnOnce(&mut dyn AnyActor, &mut Body, &mut World),
    ) {
        if self.stage.space.states[index].is_active() {
            self.lend_for(index, hook, f);
        }
    }

    /// Called by a hook's default.
    pub(crate) fn note_default<A: 'static>(&mut self, hook: Hook) {
        self.view.stage.actors.default_hook = Some((TypeId::of::<A>(), hook));
    }

    /// Returns an actor of this `kind` to its slot. A hook has had `&mut World`, so the slot may
    /// now be another world's, and it must never come to hold an actor of another type.
    #[inline]
    pub(super) fn give_back(&mut self, index: usize, actor: Box<dyn AnyActor>, kind: &ActorType) {
        match self.view.stage.actors.slots.get_mut(index) {
            Some(slot) if slot.actor.is_none() && std::ptr::eq(slot.kind, kind) => {
                slot.actor = Some(actor);
            }
            _ => world_was_swapped(),
        }
    }

    /// Gives `f` a copy of a body, so that queries still find the body as it was. If its `baggage` is
    /// a constant, and little, the compiler copies only what `f` uses.
    #[inline(always)]
    pub(crate) fn lend_body<R>(
        &mut self,
        index: usize,
        baggage: Baggage,
        spares: &mut Spares,
        f: impl FnOnce(&mut Body, &mut World) -> R,
    ) -> R {
        self.view.stage.space.restore_id();
        let (body, loan) = self.stage.space.bodies[index].lend(baggage, spares);
        // A destructor for unwinding would pin the copy in memory. A panic ends the game anyway.
        let mut body = ManuallyDrop::new(body);
        let (position, size) = (body.position, body.size);
        let caller = std::mem::replace(&mut self.view.acting, body.id);
        let result = f(&mut body, self);
        self.view.acting = caller;

        let stage = &mut self.view.stage;
        stage.space.restore_id();
        let Some(home) = stage.space.bodies.get_mut(index) else { world_was_swapped() };
        let unlike =
            |a: Vec2, b: Vec2| (a.x.to_bits() ^ b.x.to_bits()) | (a.y.to_bits() ^ b.y.to_bits());
        let moved = unlike(position, body.position) | unlike(size, body.size) != 0;
        let renamed = home.take_back(ManuallyDrop::into_inner(body), loan, spares);
        if moved | renamed {
            stage.space.note_changed(index);
        }
        result
    }
}

#[cold]
fn world_was_swapped() -> ! {
    panic!("the world was swapped for another while an actor was running; use `world.go` instead")
}
