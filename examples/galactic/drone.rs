//! The ordinary enemy. Its tactic makes the plans, and it carries them out.

use crate::explosion::explode;
use crate::pickup::Pickup;
use crate::play::News;
use crate::shots::{Plasma, Target};
use crate::tactics::{Bombard, Dive, Plan, Snipe, Tactic, Weave};
use retake::actions::play_clip;
use retake::prelude::*;

/// How quickly it changes course, in pixels a second each second.
const AGILITY: f32 = 600.0;
const CHANCE_OF_PICKUP: f32 = 0.12;

#[derive(Clone, Copy, Debug)]
pub enum Model {
    Weaver,
    Diver,
    Sniper,
    Bomber,
}

#[derive(Clone, Debug)]
pub struct Drone {
    life: u32,
    points: u32,
    tactic: Box<dyn Tactic>,
    plan: Plan,
}

impl Drone {
    pub fn launch(world: &mut World, model: Model, at: Vec2) -> ActorId {
        let (name, drone) = match model {
            Model::Weaver => ("weaver", Drone::new(1, 100, Weave)),
            Model::Diver => ("diver", Drone::new(2, 150, Dive::default())),
            Model::Sniper => ("sniper", Drone::new(4, 300, Snipe { shots_left: 8 })),
            Model::Bomber => ("bomber", Drone::new(12, 500, Bombard::default())),
        };
        let body = Body::circle(20.0).look(enemy_sheet(world, name)).at(at);
        world.spawn(drone, body.layer(1).edge(Edge::Remove))
    }

    fn new(life: u32, points: u32, tactic: impl Tactic) -> Self {
        Self { life, points, tactic: Box::new(tactic), plan: Plan::default() }
    }
}

impl Actor for Drone {
    roles!(Target);

    const THINK_RATE: u32 = 5;

    fn think(&mut self, body: &Body, world: &Mind) {
        self.plan = self.tactic.plan(body, world);
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = body.velocity.approach(self.plan.velocity, AGILITY * world.dt());
        body.angle = -body.velocity.x / 400.0;
        for direction in self.plan.shots.drain(..) {
            Plasma::fire(world, body.position + vec2(0.0, 14.0), direction);
        }
    }
}

impl Target for Drone {
    fn damage(&mut self, body: &mut Body, world: &mut World) {
        self.life -= 1;
        if self.life > 0 {
            return flash(body, world);
        }
        explode(world, body.position, 1.0);
        world.remove(body.id());
        world.publish(News::Scored { points: self.points, at: body.position });
        if world.dice().chance(CHANCE_OF_PICKUP) {
            Pickup::drop_any(world, body.position);
        }
    }
}

/// Each enemy's picture has three frames: two of flight, and one lit up by a hit.
pub fn enemy_sheet(world: &View, name: &str) -> Sheet {
    let image = world.image(&format!("galactic/{name}.png"));
    Sheet::grid(&image, image.width() / 3, image.height()).clip("fly", 0..2, 5.0).clip(
        "hit",
        [2],
        20.0,
    )
}

pub fn flash(body: &Body, world: &mut World) {
    world.play(Sound::CLICK.volume(0.5));
    world.schedule(body.id(), play_clip("hit").then(play_clip("fly")));
}
