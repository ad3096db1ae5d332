//! The reactor. It heats up until it melts down, and cannot be touched until every cooler runs.

use crate::cooler::Cooler;
use crate::hero::Hero;
use crate::hud::Notice;
use crate::machine::{self, Repairable};
use crate::mission::News;
use crate::style::{self, CYAN, ORANGE, SPARKS};
use retake::{Handle, actions::pitch_to, prelude::*, sound::Synth};

/// The heat that it gains in a second with no cooler running.
const HEATING: f32 = 0.009;
/// Each cooler multiplies that by this.
const COOLING: f32 = 0.7;
const DANGEROUS_HEAT: f32 = 0.8;
pub const DRONE: Sound = Sound::synth(
    "drone",
    Synth::square(50.0, 1.0).duty(0.3).vibrato(0.7, 2.0).low_pass(500.0, 500.0),
);

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    TooHot,
    Cooled,
    Repaired,
    Melted,
}

#[derive(Clone, Debug)]
pub struct Reactor {
    /// From 0 to 1, where it melts down.
    pub heat: f32,
    heating: f32,
    state: State,
    drone: Option<Handle>,
}

impl Reactor {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let sheet = Sheet::grid(&world.image("outpost/reactor.png"), 64, 64)
            .clip("hot", 0..4, 10.0)
            .clip("calm", 4..8, 4.0);
        let reactor = Self { heat: 0.3, heating: HEATING, state: State::TooHot, drone: None };
        (reactor, machine::body(object, sheet))
    }

    fn rumble(&mut self, body: &mut Body, world: &mut World) {
        if let Some(drone) = self.drone {
            world.schedule(body.id(), pitch_to(drone, 1.0 + self.heat, 2.0));
        }
        if self.heat > DANGEROUS_HEAT {
            world.play(Sound::ALARM.volume(0.4));
            world.camera_mut().shake(3.0, 0.6);
        }
    }

    fn melt_down(&mut self, body: &Body, world: &mut World) {
        self.state = State::Melted;
        world.cancel_actions(body.id());
        world.play(Sound::EXPLOSION.pitch(0.5));
        world.camera_mut().shake(12.0, 2.0);
        world.publish(News::Meltdown);
    }
}

impl Repairable for Reactor {
    fn can_be_repaired(&self) -> bool {
        self.state == State::Cooled
    }

    fn repair(&mut self, body: &mut Body, world: &mut World) {
        self.state = State::Repaired;
        body.play("calm");
        world.cancel_actions(body.id());
        world.emit(&SPARKS.color(CYAN).speed(40.0..160.0).lifetime(0.6..1.4), body.position);
        world.publish(News::ReactorRepaired);
    }
}

impl Actor for Reactor {
    roles!(Repairable);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        machine::set_walls(body, Wall::Solid, world);
        let drone = DRONE.looped().pitch(1.0 + self.heat).fade_in(1.0).fade_out(2.0);
        self.drone = Some(world.schedule(body.id(), drone.at_owner().range(300.0)));
        world.schedule(body.id(), every(2.0, call(Reactor::rumble)));
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        match self.state {
            State::Melted => {}
            State::Repaired => self.heat = math::approach(self.heat, 0.0, world.dt() / 2.0),
            _ if self.heat >= 1.0 => self.melt_down(body, world),
            _ => self.heat += self.heating * world.dt(),
        }
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        if self.state == State::TooHot && world.is::<Hero>(contact.other) {
            world.publish(Notice("Too hot to work on. Start every cooler first.".into()));
        }
    }

    fn hear(&mut self, _: &mut Body, message: &Message, world: &mut World) {
        if let Some(News::CoolerStarted(_)) = message.get() {
            self.heating *= COOLING;
            let all_run = world.actors::<Cooler>().all(|(cooler, _)| cooler.is_running());
            if all_run && self.state == State::TooHot {
                self.state = State::Cooled;
                world.publish(News::ReactorCooled);
            }
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let color = if self.state == State::Repaired { CYAN } else { ORANGE };
        style::glow(canvas, world, 130.0, color.faded(0.7 + 0.2 * math::sin(4.0 * canvas.time())));
        canvas.body(body);
    }
}
