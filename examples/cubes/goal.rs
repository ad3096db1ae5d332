//! The gems, and the door that they open.

use crate::arena::{News, Tally};
use crate::fox::Fox;
use crate::style::{CREAM, GOLD};
use retake::Solidity;
use retake::prelude::*;

const GLITTER: Particles = Particles::new(20)
    .speed(80.0..180.0)
    .drag(3.0)
    .lifetime(0.3..0.7)
    .sizes(6.0, 0.0)
    .colors(CREAM, GOLD)
    .squares()
    .layer(3);

#[derive(Clone, Debug)]
pub struct Gem;

impl Gem {
    pub fn sheet(world: &View) -> Sheet {
        let glint = [(0, 1.2), (1, 0.06), (2, 0.06), (3, 0.06), (4, 0.06)];
        Sheet::grid(&world.image("cubes/gem.png"), 28, 28).timed_clip("glint", glint)
    }

    pub fn place(world: &mut World, at: Vec2) {
        let id = world.spawn(Gem, Body::circle(14.0).look(Gem::sheet(world)).at(at));
        let bob = |pixels| move_by(vec2(0.0, pixels), 0.8).ease(Ease::InOutSine);
        world.schedule(id, bob(6.0).then(bob(-6.0)).forever());
    }
}

impl Actor for Gem {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Fox>(contact.other) {
            // Each gem rings a little higher than the last.
            world.play(Sound::COIN.pitch(1.0 + 0.06 * world.shared::<Tally>().gems as f32));
            world.emit(&GLITTER, body.position);
            world.remove(body.id());
            world.publish(News::GemTaken);
        }
    }
}

/// While it is shut it is a ghost, which nothing touches.
#[derive(Clone, Debug)]
pub struct Door;

impl Door {
    /// It is two tiles high, and `at` is the middle of the lower one.
    pub fn place(world: &mut World, at: Vec2) {
        let sheet = Sheet::grid(&world.image("cubes/door.png"), 48, 64)
            .clip("shut", [0], 1.0)
            .clip("open", 1..3, 4.0);
        world.spawn(Door, Body::rect(24.0, 64.0).look(sheet).at(at - vec2(0.0, 16.0)).ghost());
    }

    pub fn open(&mut self, body: &mut Body, world: &mut World) {
        let at = body.position;
        body.solidity = Solidity::Sensor;
        body.play("open");
        world.play(Sound::POWER_UP);
        world.schedule(body.id(), every(0.5, run(move |world| world.emit(&GLITTER, at))));
    }
}

impl Actor for Door {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let doorway = body.position + vec2(0.0, 12.0);
        world.with(contact.other, |fox: &mut Fox, body, world| fox.escape(doorway, body, world));
    }
}
