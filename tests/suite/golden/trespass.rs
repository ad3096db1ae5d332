//! A game whose take shows a fault of the first rules: from tick 25, its hero was beyond the wall.

use retake::prelude::*;
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug, Default)]
pub struct Trespass {
    jumps: u32,
    /// The last tick, the jumps, and how far the hero got.
    pub ending: Arc<Mutex<(u64, u32, f32)>>,
}

impl Scene for Trespass {
    fn create(&mut self, world: &mut World) {
        let (thing, hero) = (crate::support::Thing, Body::rect(12.0, 12.0).dynamic().named("hero"));
        world.spawn(thing.clone(), Body::rect(2.0, 200.0).at(vec2(21.0, 0.0)).solid());
        let hero = world.spawn(thing, hero);
        world.schedule(hero, move_to(vec2(66.0, 0.0), 1.0));
    }

    fn update(&mut self, world: &mut World) {
        self.jumps += u32::from(world.input().pressed("jump"));
    }

    fn dispose(&mut self, world: &mut World) {
        let reached = world.named("hero").unwrap().position.x;
        *self.ending.lock().unwrap() = (world.tick(), self.jumps, reached);
    }
}
