//! Actors: the things in a scene.

mod erased;
mod roles;

pub(crate) use erased::{ActorType, AnyActor, erase};
pub use roles::{AnyKind, Cast};

use crate::collide::WallHit;
use crate::draw::Canvas;
use crate::world::Hook;
use crate::{ActorId, Body, Checksum, Contact, Message, Mind, View, World};
use std::any::{Any, TypeId};
use std::fmt;

/// A thing in a scene. Its own type holds what is special about it, and its [`Body`] the rest.
/// Write only the methods that you need.
///
/// `Clone` lets the game be rewound and replayed, so keep an [`ActorId`] where you would keep a
/// pointer.
#[allow(unused_variables, reason = "the names document the hooks")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an actor",
    note = "add `impl Actor for {Self} {{}}`, and `#[derive(Clone, Debug)]` above the type",
    note = "the actor comes first, and its body second: `world.spawn(Hero, body)`"
)]
pub trait Actor: Clone + fmt::Debug + Send + Sync + 'static {
    /// How many times a second it [thinks](Self::think); at most once a tick.
    const THINK_RATE: u32 = 5;

    /// Runs once, inside [`World::spawn`].
    fn create(&mut self, body: &mut Body, world: &mut World) {}

    /// Runs in every tick, before bodies move.
    fn update(&mut self, body: &mut Body, world: &mut World) {}

    /// Runs [a few times a second](Self::THINK_RATE), before `update`: the place for slow
    /// decisions. It can change only the actor's own fields, and sees every actor as it was before
    /// any thought in this tick, so many can think at once on different threads.
    fn think(&mut self, body: &Body, world: &Mind) {
        world.note_default_think(TypeId::of::<Self>());
    }

    /// Runs once when it begins to touch another actor. Both are told, even if the first to be
    /// told removes one of them.
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        world.note_default::<Self>(Hook::Touch);
    }

    /// Runs when it stops touching another actor, or that actor is removed.
    fn touch_ended(&mut self, body: &mut Body, other: ActorId, world: &mut World) {
        world.note_default::<Self>(Hook::TouchEnded);
    }

    /// Runs once when it begins to touch a wall of the [map](World::set_map): for a dynamic body,
    /// on each side of it; for a sensor, such as a bullet, as it enters, however fast it goes.
    fn touch_wall(&mut self, body: &mut Body, hit: WallHit, world: &mut World) {
        world.note_default::<Self>(Hook::TouchWall);
    }

    /// Runs once when its dynamic body begins to be [crushed](Body::is_crushed), as by a press.
    fn crushed(&mut self, body: &mut Body, world: &mut World) {
        world.note_default::<Self>(Hook::Crushed);
    }

    /// Runs for each message that is [published](World::publish) in its scene.
    fn hear(&mut self, body: &mut Body, message: &Message, world: &mut World) {
        world.note_default::<Self>(Hook::Hear);
    }

    /// Runs at the end of the tick in which it was removed. It does not run when a scene ends.
    fn removed(&mut self, body: &mut Body, world: &mut World) {}

    /// Draws it. The canvas is already moved, turned, scaled and faded, so (0, 0) is its centre.
    /// [`Canvas::body`] draws its usual look, and [`Canvas::upright`] undoes the turning.
    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        canvas.body(body);
    }

    /// Adds its own fields to the checksum, so that a replay notices at once if they go astray.
    fn checksum(&self, sum: &mut Checksum) {}

    /// Written by [`roles!`](crate::roles).
    #[doc(hidden)]
    fn cast_for_role(role: TypeId) -> Option<&'static (dyn Any + Send + Sync)> {
        None
    }
}
