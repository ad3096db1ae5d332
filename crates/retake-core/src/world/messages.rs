//! Messages, listeners, and other work that waits until no actor is running.

use super::{Addition, Handle, Hook, World};
use crate::activity::Work;
use crate::error::{short_name, short_name_of};
use crate::scene::AnyScene;
use crate::{ActorId, Scene};
use std::any::{Any, TypeId};

/// A value of some type that was [published](World::publish).
pub struct Message {
    value: Box<dyn Any + Send>,
    name: &'static str,
}

impl Message {
    /// The value, if it is a `T`.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }

    /// Whether the value is a `T`.
    pub fn is<T: 'static>(&self) -> bool {
        self.value.is::<T>()
    }
}

pub(crate) struct SceneCall {
    pub type_id: TypeId,
    pub name: &'static str,
    pub call: Box<CallWithScene>,
}

type CallWithScene = dyn FnOnce(&mut dyn Any, &mut World) + Send;

pub(crate) enum Deferred {
    Later(ActorId, &'static Work, Box<dyn FnOnce(&mut World) + Send>),
    Scene(SceneCall),
    Publish(Message),
    /// With the name of its type.
    AddListener(Handle, Box<dyn AnyScene>, &'static str),
    RemoveListener(Handle),
}

/// The slots that may have a `hear`, so that a message costs the other actors nothing.
#[derive(Default)]
pub(crate) struct Hearers {
    slots: Vec<usize>,
    /// The slots from this one on have yet to be listed.
    listed: usize,
}

impl Hearers {
    pub fn forget(&mut self) {
        self.slots.clear();
        self.listed = 0;
    }
}

impl World {
    /// Sends a value of any type to all who `hear` in this scene: the actors in spawn order, then
    /// the scene, then its listeners. It arrives once the present step of the tick is over.
    pub fn publish<T: Send + 'static>(&mut self, message: T) {
        let (value, name) = (Box::new(message), short_name::<T>());
        self.defer(Deferred::Publish(Message { value, name }));
    }

    /// Lends the running scene, or its first listener that is an `S`, to `f`, once the present step
    /// of the tick is over. `f` can be one of its methods: `world.later_scene(Level::win)`.
    ///
    /// # Panics
    /// Then, if there is no such scene or listener.
    #[doc(alias("with_scene", "scene_mut"))]
    pub fn later_scene<S: Scene>(&mut self, f: impl FnOnce(&mut S, &mut World) + Send + 'static) {
        let call = Box::new(|scene: &mut dyn Any, world: &mut World| {
            f(scene.downcast_mut().expect("it was found by its type"), world);
        });
        let (type_id, name) = (TypeId::of::<S>(), short_name::<S>());
        self.defer(Deferred::Scene(SceneCall { type_id, name, call }));
    }

    /// Adds a further scene that shares this one's world, such as a score panel or a set of rules.
    /// Each of its methods runs after the scene's own, until it is [cancelled](Self::cancel) or the
    /// scene ends. It is created once the present step of the tick is over.
    pub fn add_listener(&mut self, listener: impl Scene) -> Handle {
        let (handle, name) = (self.new_handle(), short_name_of(&listener));
        // They are counted as they are created.
        self.admit_lasting(Addition::Listener, 0);
        self.defer(Deferred::AddListener(handle, Box::new(listener), name));
        handle
    }

    pub(super) fn defer(&mut self, job: Deferred) {
        if self.deferred.len() >= Addition::Job.limit().0 {
            let (source, last) = (self.name_of(self.acting), self.describe(&job));
            self.refuse(Addition::Job, format!("{source}, and was {last}"));
        }
        self.deferred.push_back(job);
    }

    pub(crate) fn tell_actors(&mut self, message: &Message) {
        let Hearers { mut slots, listed } = std::mem::take(&mut *self.view.stage.actors.hearers);
        let count = self.stage.actors.slots.len();
        slots.extend(listed..count);
        slots.retain(|&index| {
            self.tell(index, Hook::Hear, |actor, body, world| actor.hear(body, message, world));
            self.stage.actors.slots[index].may_have(Hook::Hear)
        });
        *self.view.stage.actors.hearers = Hearers { slots, listed: count };
    }

    /// What a deferred job is, for an error message.
    pub(crate) fn describe(&self, job: &Deferred) -> String {
        match job {
            Deferred::Later(id, ..) => match self.stage.find(*id) {
                Some(slot) => format!("a `later` call to {slot}"),
                None => "a `later` call".into(),
            },
            Deferred::Scene(call) => format!("a call to the scene `{}`", call.name),
            Deferred::Publish(message) => format!("the message `{}`", message.name),
            Deferred::AddListener(..) | Deferred::RemoveListener(_) => {
                "a change of listeners".into()
            }
        }
    }
}
