//! Memory over a long run of spawning and removing.

use crate::process::resident_kib;
use crate::ticks::Empty;
use retake::prelude::*;
use serde_json::{Value, json};

#[derive(Clone, Debug)]
struct Spark;

impl Actor for Spark {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), turn_by(1.0, 0.1).forever());
    }

    fn think(&mut self, _: &Body, _: &Mind) {}

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        world.publish(contact.other);
    }
}

fn spawn_pair(world: &mut World) {
    let at = vec2(world.random(0.0..99.0), world.random(0.0..99.0));
    let parent =
        world.spawn(Spark, Body::circle(5.0).at(at).dynamic().lifetime(world.random(0.0..0.3)));
    let child = world.spawn(Spark, Body::rect(4.0, 4.0));
    world.attach(child, parent, vec2(6.0, 0.0));
    world.emit(&Particles::new(5), at);
}

pub fn run(ticks: usize) -> retake::Result<Value> {
    let mut game = Game::new("Bench").test(Empty);
    game.act(|world| world.schedule(None, retake::actions::run(spawn_pair).forever()));
    let mut resident = Vec::new();
    for _ in 0..10 {
        game.run(ticks as u64 / 10);
        resident.push(resident_kib()?);
    }
    Ok(json!({ "resident_kib_each_tenth": resident }))
}
