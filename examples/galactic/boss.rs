//! The mothership. Its attacks are a loop of actions, and a second loop joins in when it is hurt.

use crate::drone::{self, Drone, Model};
use crate::explosion::explode;
use crate::play::News;
use crate::shots::{Plasma, Target, aim, fan};
use retake::Solidity;
use retake::actions::when;
use retake::prelude::*;

const FULL_LIFE: u32 = 220;
const POINTS: u32 = 10_000;
const SIZE: Vec2 = vec2(170.0, 64.0);
const CANNONS: [Vec2; 2] = [vec2(-62.0, 36.0), vec2(62.0, 36.0)];

#[derive(Clone, Debug)]
pub struct Boss {
    life: u32,
}

impl Boss {
    pub fn launch(world: &mut World) {
        let body = Body::rect(SIZE.x, SIZE.y).look(drone::enemy_sheet(world, "boss"));
        world.spawn(Boss { life: FULL_LIFE }, body.at(vec2(240.0, -70.0)).layer(1));
    }

    /// From 1 down to 0.
    pub fn health(&self) -> f32 {
        self.life as f32 / FULL_LIFE as f32
    }

    fn fire_cannons(&mut self, body: &mut Body, world: &mut World) {
        for muzzle in CANNONS.map(|cannon| body.position + cannon) {
            let direction = aim(muzzle, world);
            Plasma::fire(world, muzzle, direction);
        }
    }

    fn fire_fan(&mut self, body: &mut Body, world: &mut World) {
        for direction in fan(Vec2::DOWN.turned(world.random(-0.15..0.15)), 9, 0.28) {
            Plasma::fire(world, body.position, direction);
        }
    }

    fn send_escort(&mut self, body: &mut Body, world: &mut World) {
        for cannon in CANNONS {
            Drone::launch(world, Model::Diver, body.position + cannon);
        }
    }

    fn break_up(&mut self, body: &mut Body, world: &mut World) {
        body.solidity = Solidity::Ghost;
        world.cancel_actions(body.id());
        world.each::<Plasma>(|_, plasma, world| world.remove(plasma.id()));
        world.each::<Drone>(|_, drone, world| {
            explode(world, drone.position, 1.0);
            world.remove(drone.id());
        });
        let burst = call(|_: &mut Boss, body, world| {
            let spot = SIZE * vec2(world.random(-0.5..0.5), world.random(-0.5..0.5));
            explode(world, body.position + spot, 1.0);
        });
        let end = call(|_: &mut Boss, body, world| {
            explode(world, body.position, 4.0);
            world.publish(News::Scored { points: POINTS, at: body.position });
            world.publish(News::BossBeaten);
        });
        let sink = move_by(vec2(0.0, 70.0), 2.0).and(turn_by(0.25, 2.0));
        world.schedule(
            body.id(),
            burst.then(wait(0.1)).repeat(20).and(sink).then(end).then(remove()),
        );
    }
}

impl Actor for Boss {
    roles!(Target);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        let id = body.id();
        let glide = |x, y| move_to(vec2(x, y), 2.5).ease(Ease::InOutSine);
        let patrol = glide(110.0, 140.0).then(glide(370.0, 110.0));
        let cannons = call(Boss::fire_cannons).then(wait(0.3)).repeat(3);
        let fans = call(Boss::fire_fan).then(wait(0.7)).repeat(3);
        let attack = cannons.then(wait(1.0)).then(fans).then(wait(0.6));
        world.schedule(id, glide(240.0, 120.0).then(patrol.forever().and(attack.forever())));

        let is_hurt =
            move |world: &View| world.get::<Boss>(id).is_some_and(|boss| boss.health() < 0.5);
        world.schedule(id, when(is_hurt, call(Boss::send_escort).then(wait(3.5)).forever()));
    }
}

impl Target for Boss {
    fn damage(&mut self, body: &mut Body, world: &mut World) {
        match self.life {
            0 => return,
            1 => self.break_up(body, world),
            // It is hit so often that a flash for every hit would be a strobe.
            life if life.is_multiple_of(8) => drone::flash(body, world),
            _ => {}
        }
        self.life -= 1;
    }
}
