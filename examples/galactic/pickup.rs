//! What a drone may leave behind.

use crate::play::News;
use crate::ship::Ship;
use crate::style::CYAN;
use retake::prelude::*;

const POINTS: u32 = 250;
/// In pixels a second.
const FALL: Vec2 = vec2(0.0, 110.0);
const GLITTER: Particles = Particles::new(24)
    .speed(140.0..180.0)
    .drag(3.0)
    .lifetime(0.4..0.6)
    .color(CYAN)
    .squares()
    .layer(3);

#[derive(Clone, Copy, Debug)]
pub enum Pickup {
    Guns,
    Repair,
}

impl Pickup {
    pub fn drop_any(world: &mut World, at: Vec2) {
        world.dice().pick(&[Pickup::Guns, Pickup::Guns, Pickup::Repair]).drop_at(world, at);
    }

    pub fn drop_at(self, world: &mut World, at: Vec2) {
        let frames = match self {
            Pickup::Guns => 0..2,
            Pickup::Repair => 2..4,
        };
        let sheet =
            Sheet::grid(&world.image("galactic/pickups.png"), 32, 32).clip("glow", frames, 4.0);
        world.spawn(self, Body::circle(26.0).look(sheet).at(at).moving(FALL).edge(Edge::Remove));
    }
}

impl Actor for Pickup {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let gift = match self {
            Pickup::Guns => Ship::upgrade,
            Pickup::Repair => Ship::repair,
        };
        if world.with(contact.other, gift).is_some() {
            world.play(Sound::POWER_UP);
            world.emit(&GLITTER, body.position);
            world.publish(News::Scored { points: POINTS, at: body.position });
            world.remove(body.id());
        }
    }
}
