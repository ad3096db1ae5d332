//! A lever. In Tiled, its `target` property names the machine that it is wired to.

use crate::machine::{self, Switchable};
use retake::prelude::*;

#[derive(Clone, Debug)]
pub struct Switch {
    target: String,
    pub is_on: bool,
}

impl Switch {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let target = object.properties().text("target").expect("a switch needs a `target`");
        let sheet = Sheet::grid(&world.image("outpost/switch.png"), 16, 16)
            .clip("off", [0], 1.0)
            .clip("on", [1], 1.0);
        (Self { target: target.into(), is_on: false }, machine::body(object, sheet))
    }

    pub fn pull(&mut self, body: &mut Body, world: &mut World) {
        self.is_on = true;
        body.play("on");
        world.play(Sound::THUD.pitch(1.6));
        let target = world.named(&self.target).expect("no machine has the target's name").id();
        world.with::<dyn Switchable, _>(target, |it, body, world| it.switch_on(body, world));
    }
}

impl Actor for Switch {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        machine::set_walls(body, Wall::Solid, world);
    }
}
