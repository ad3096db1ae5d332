//! What machines have in common: two roles, and a place among the walls.
//!
//! A role is a trait through which an actor can be used by code that does not know its type.

use retake::prelude::*;

/// How far from a machine it can be touched, in pixels.
const REACH: f32 = 6.0;

/// What a switch can be wired to.
pub trait Switchable {
    fn switch_on(&mut self, body: &mut Body, world: &mut World);
}

/// What the wrench works on.
pub trait Repairable {
    fn can_be_repaired(&self) -> bool;
    fn repair(&mut self, body: &mut Body, world: &mut World);
}

/// A body in an object's place. It is a little larger, so that whoever stands beside it touches it.
pub fn body(object: &Object, sheet: Sheet) -> Body {
    let area = object.bounds().grown(REACH);
    Body::rect(area.width, area.height).at(area.center()).look(sheet).named(object.name())
}

/// Changes the map under a machine. Walls stop the hero, the bolts, and the aliens' paths and sight.
pub fn set_walls(body: &Body, wall: Wall, world: &mut World) {
    for cell in world.map().cells_in(body.bounds()) {
        world.map_mut().set_wall(cell, wall);
    }
}
