//! What can be shot, and by whom.

use retake::prelude::*;

/// A role: shots and ships use it without knowing what they have met.
pub trait Target {
    /// `by` is the player who gets the points, if any does.
    fn destroy(&mut self, body: &mut Body, world: &mut World, by: Option<PlayerId>);
}

/// Destroys an actor if it is a [`Target`], and says whether it was.
pub fn strike(world: &mut World, id: ActorId, by: Option<PlayerId>) -> bool {
    world.with::<dyn Target, _>(id, |target, body, world| target.destroy(body, world, by)).is_some()
}

// Collision groups. No side meets its own, so rocks pass rocks and friends are safe.
pub const FRIENDLY: u32 = 1 << 0;
pub const HOSTILE: u32 = 1 << 1;
pub const PRIZES: u32 = 1 << 2;

pub fn friendly(body: Body) -> Body {
    body.groups(FRIENDLY).mask(HOSTILE)
}

pub fn hostile(body: Body) -> Body {
    body.groups(HOSTILE).mask(FRIENDLY)
}
