//! A shot from the stun gun.

use crate::alien::Alien;
use crate::style::{self, CYAN, SPARKS};
use retake::prelude::*;

/// In pixels a second.
const SPEED: f32 = 240.0;
const SECONDS: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Bolt;

impl Bolt {
    pub fn fire(world: &mut World, from: Vec2, direction: Vec2) {
        let body = Body::circle(4.0).at(from).moving(direction * SPEED);
        world.spawn(Bolt, body.lifetime(SECONDS).layer(1));
        world.play(Sound::LASER.volume(0.5).pitch(world.random(1.1..1.3)));
    }
}

impl Actor for Bolt {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        // It flies over a stunned alien, which would otherwise shield the next.
        if world.get::<Alien>(contact.other).is_some_and(|alien| !alien.is_stunned()) {
            let push = body.velocity / 2.0;
            world.with(contact.other, |alien: &mut Alien, it, world| alien.stun(push, it, world));
            world.remove(body.id());
        }
    }

    fn touch_wall(&mut self, body: &mut Body, _: WallHit, world: &mut World) {
        world.remove(body.id());
    }

    fn removed(&mut self, body: &mut Body, world: &mut World) {
        world.emit(&SPARKS.color(CYAN), body.position);
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        style::glow(canvas, world, 16.0, CYAN.faded(0.8));
        canvas.line(-body.velocity / 40.0, Vec2::ZERO, 3.0, CYAN);
        canvas.circle(Vec2::ZERO, 1.5, Color::WHITE);
    }
}
