//! Scenes: the screens of a game.

use crate::draw::Canvas;
use crate::{ActorId, Checksum, Message, View, World};
use std::{any::Any, fmt};

/// One screen of a game: a title, a level, a pause menu. Each has its own actors and camera, and
/// only the top one of the stack runs. Write only the methods that you need.
///
/// A scene can also be [added to another as a listener](World::add_listener).
#[allow(unused_variables, reason = "the names document the hooks")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scene",
    note = "add `impl Scene for {Self} {{}}`, and `#[derive(Clone, Debug)]` above the type"
)]
pub trait Scene: Clone + fmt::Debug + Send + Sync + 'static {
    /// Whether the scene beneath this one on the stack is drawn first, standing still.
    const SHOWS_BENEATH: bool = false;

    /// Runs once, when the scene begins.
    fn create(&mut self, world: &mut World) {}

    /// Runs first in every tick, even while the world is [paused](World::pause).
    fn input(&mut self, world: &mut World) {}

    /// Runs last in every tick, after the actors have moved, unless the world is paused.
    fn update(&mut self, world: &mut World) {}

    /// Runs for each message that is [published](World::publish), after the actors have heard it.
    fn hear(&mut self, message: &Message, world: &mut World) {}

    /// Runs for each actor that is spawned or carried in, once that step of the tick is over.
    fn actor_added(&mut self, id: ActorId, world: &mut World) {}

    /// Runs for each actor that is removed or carried off, while it can still be read by its id.
    /// Those that are left when the scene ends are not told of.
    fn actor_removed(&mut self, id: ActorId, world: &mut World) {}

    /// Runs when the scene above this one is popped, or this one is [visited](World::visit) again.
    fn uncovered(&mut self, world: &mut World) {}

    /// Runs once, when the scene ends or the game does.
    fn dispose(&mut self, world: &mut World) {}

    /// Draws behind everything else in the scene, in the screen's coordinates.
    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {}

    /// Draws over the actors, in the screen's coordinates.
    fn draw(&self, canvas: &mut Canvas, world: &View) {}

    /// Adds its own fields to the checksum, so that a replay notices at once if they go astray.
    fn checksum(&self, sum: &mut Checksum) {}
}

crate::actor::erase! {
    AnyScene for Scene, in world;
    fn shows_beneath(&[self]) -> bool {
        Self::SHOWS_BENEATH
    }
    fn create(&mut [self], world: &mut World);
    fn input(&mut [self], world: &mut World);
    fn update(&mut [self], world: &mut World);
    fn hear(&mut [self], message: &Message, world: &mut World);
    fn actor_added(&mut [self], id: ActorId, world: &mut World);
    fn actor_removed(&mut [self], id: ActorId, world: &mut World);
    fn uncovered(&mut [self], world: &mut World);
    fn dispose(&mut [self], world: &mut World);
    fn draw_behind(&[self], canvas: &mut Canvas, world: &View);
    fn draw(&[self], canvas: &mut Canvas, world: &View);
}
