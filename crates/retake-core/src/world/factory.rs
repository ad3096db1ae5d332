//! Turning a map's objects into actors.

use crate::map::Object;
use crate::{Actor, Body, World};

type ObjectFilter = dyn Fn(&Object) -> bool;
type Spawn = dyn Fn(&Object, &mut World);

/// Says which actor each of a map's objects becomes. Give it to [`World::populate`].
/// For each object, the first rule that fits is used.
#[derive(Default)]
#[must_use]
pub struct Factory {
    rules: Vec<(Box<ObjectFilter>, Box<Spawn>)>,
}

impl Factory {
    /// With no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes an actor of each object that has this name or class. [`Object::body`] gives a body to
    /// start from.
    pub fn make<A: Actor>(
        self,
        kind: &str,
        actor: impl Fn(&Object, &World) -> (A, Body) + 'static,
    ) -> Self {
        let kind = String::from(kind);
        self.make_if(move |object| object.is(&kind), actor)
    }

    /// Makes an actor of each object that passes a test, such as one of its properties.
    pub fn make_if<A: Actor>(
        mut self,
        test: impl Fn(&Object) -> bool + 'static,
        actor: impl Fn(&Object, &World) -> (A, Body) + 'static,
    ) -> Self {
        let spawn = move |object: &Object, world: &mut World| {
            let (actor, body) = actor(object, world);
            world.spawn(actor, body);
        };
        self.rules.push((Box::new(test), Box::new(spawn)));
        self
    }
}

impl World {
    /// Spawns an actor for each object of the map that the factory has a rule for, in the order of
    /// the file. The map no longer draws such an object or counts it as a wall, and never spawns it
    /// twice. The other objects stay as they are, to serve as markers and scenery.
    ///
    /// # Panics
    /// If the scene has no map.
    #[track_caller]
    pub fn populate(&mut self, factory: &Factory) {
        let objects = self.map().0.objects.clone();
        for (object, place) in objects.iter().zip(0..) {
            if let Some((_, spawn)) = factory.rules.iter().find(|(test, _)| test(object))
                && self.map_mut().mark_spawned(place)
            {
                spawn(object, self);
            }
        }
    }
}
