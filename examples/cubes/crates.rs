//! Crates. The physics does all the work: a material is only a few numbers on a body.

use crate::level::TILE;
use crate::style::DUST;
use retake::prelude::*;

/// A knock that is slower than this, in pixels a second, makes no noise.
const QUIET_SPEED: f32 = 160.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crate {
    Wood,
    Metal,
    Ice,
    Rubber,
}

impl Crate {
    pub const ALL: [Crate; 4] = [Crate::Wood, Crate::Metal, Crate::Ice, Crate::Rubber];

    pub fn place(self, world: &mut World, at: Vec2) {
        let sheet = Sheet::grid(&world.image("cubes/crates.png"), 32, 32);
        let picture = sheet.frames()[self as usize].clone();
        let body = Body::rect(TILE, TILE).look(picture).at(at).dynamic().layer(1);
        let body = match self {
            Crate::Wood => body.mass(1.0).friction(0.6),
            Crate::Metal => body.mass(4.0).friction(0.2),
            Crate::Ice => body.mass(0.8).friction(0.03).grip(0.12),
            Crate::Rubber => body.mass(0.6).friction(0.9).bounce(0.7),
        };
        world.spawn(self, body);
    }

    pub fn can_be_lifted(self) -> bool {
        self != Crate::Metal
    }

    fn knock(self) -> Sound {
        match self {
            Crate::Wood => Sound::THUD.pitch(1.4),
            Crate::Metal => Sound::THUD.pitch(0.7),
            Crate::Ice => Sound::CLICK.pitch(1.5),
            Crate::Rubber => Sound::BOUNCE,
        }
    }
}

impl Actor for Crate {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let hit_something = body.on_ground() || body.on_wall();
        if hit_something
            && contact.speed > QUIET_SPEED
            && world.camera().visible_area().contains(body.position)
        {
            world.play(self.knock().volume(contact.speed / 1500.0));
            world.emit(&DUST, contact.point);
        }
    }
}
