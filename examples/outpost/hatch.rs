//! The way down into the station. It has rusted shut.

use crate::hero::Hero;
use crate::machine::{self, Repairable};
use crate::mission::News;
use retake::prelude::*;

/// How near to its middle the hero must step, in pixels.
const HOLE_RADIUS: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Hatch {
    is_open: bool,
}

impl Hatch {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let sheet = Sheet::grid(&world.image("outpost/hatch.png"), 32, 32)
            .clip("shut", [0], 1.0)
            .clip("open", [1], 1.0);
        (Self { is_open: false }, machine::body(object, sheet).layer(-1))
    }
}

impl Repairable for Hatch {
    fn can_be_repaired(&self) -> bool {
        !self.is_open
    }

    fn repair(&mut self, body: &mut Body, world: &mut World) {
        self.is_open = true;
        body.play("open");
        world.publish(News::HatchOpened);
    }
}

impl Actor for Hatch {
    roles!(Repairable);

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let climber = world.near::<Hero>(body.position, HOLE_RADIUS).next().map(Body::id);
        if let Some(hero) = climber.filter(|_| self.is_open) {
            world.play(Sound::WHOOSH.pitch(0.6));
            world.publish(News::ClimbedDown(hero));
        }
    }
}
