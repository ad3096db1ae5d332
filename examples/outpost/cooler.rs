//! A fan that slows the reactor's heating. It plays both roles: it needs repair, and it needs power.

use crate::hud::Notice;
use crate::machine::{self, Repairable, Switchable};
use crate::mission::News;
use crate::style::{self, CYAN};
use retake::{prelude::*, sound::Synth};

pub const FAN: Sound = Sound::synth("fan", Synth::noise(700.0, 1.0).vibrato(5.0, 9.0));

#[derive(Clone, Debug)]
pub struct Cooler {
    is_broken: bool,
    has_power: bool,
}

impl Cooler {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let sheet = Sheet::grid(&world.image("outpost/cooler.png"), 32, 32)
            .clip("broken", [0], 1.0)
            .clip("still", [1], 1.0)
            .clip("running", 2..5, 18.0);
        (Self { is_broken: true, has_power: false }, machine::body(object, sheet))
    }

    pub fn is_running(&self) -> bool {
        self.has_power && !self.is_broken
    }

    fn try_to_start(&self, body: &mut Body, world: &mut World) {
        if self.is_broken {
            world.publish(Notice("The cooler has power, but its fan is jammed.".into()));
        } else if !self.has_power {
            body.play("still");
            world.publish(Notice("The fan is free. Now it needs power.".into()));
        } else {
            body.play("running");
            world
                .schedule(body.id(), FAN.looped().volume(0.5).fade_in(1.5).at_owner().range(400.0));
            world.publish(Notice("The cooler roars. Something has heard it.".into()));
            world.publish(News::CoolerStarted(body.position));
        }
    }
}

impl Switchable for Cooler {
    fn switch_on(&mut self, body: &mut Body, world: &mut World) {
        self.has_power = true;
        self.try_to_start(body, world);
    }
}

impl Repairable for Cooler {
    fn can_be_repaired(&self) -> bool {
        self.is_broken
    }

    fn repair(&mut self, body: &mut Body, world: &mut World) {
        self.is_broken = false;
        self.try_to_start(body, world);
    }
}

impl Actor for Cooler {
    roles!(Switchable, Repairable);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        machine::set_walls(body, Wall::Solid, world);
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        if self.is_running() {
            style::glow(canvas, world, 56.0, CYAN.faded(0.6));
        }
        canvas.body(body);
    }
}
