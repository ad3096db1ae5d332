//! The enemy. It wanders near its nest, and finds a way round the walls to what it sees or hears.

use crate::hero::Hero;
use crate::mission::News;
use crate::style::GOLD;
use retake::prelude::*;
use std::collections::VecDeque;

/// In pixels a second. The hero is quicker.
const WANDER_SPEED: f32 = 22.0;
const HUNT_SPEED: f32 = 58.0;
/// In pixels.
const SIGHT: f32 = 100.0;
const HEARING: f32 = 280.0;
const TERRITORY: f32 = 40.0;
const BITE_RADIUS: f32 = 7.0;
const STUN_SECONDS: f32 = 4.0;
const CHEW_SECONDS: f32 = 0.8;

#[derive(Clone, Debug)]
pub struct Alien {
    nest: Vec2,
    goal: Vec2,
    /// The cells' centres that lead to the goal.
    route: VecDeque<Vec2>,
    is_hunting: bool,
    /// In seconds from now.
    wakes_in: f32,
}

impl Alien {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let sheet = Sheet::grid(&world.image("outpost/alien.png"), 16, 24)
            .clip("wander", [0, 1, 0, 2], 4.0)
            .clip("hunt", [0, 1, 0, 2], 12.0)
            .clip("dazed", [3], 1.0);
        let nest = object.position();
        let alien =
            Self { nest, goal: nest, route: VecDeque::new(), is_hunting: false, wakes_in: 0.0 };
        (alien, Body::circle(6.0).at(nest).look(sheet).dynamic().mass(0.5).drag(6.0))
    }

    /// False again shortly before it wakes, so that it can be kept down.
    pub fn is_stunned(&self) -> bool {
        self.wakes_in > CHEW_SECONDS
    }

    pub fn stun(&mut self, push: Vec2, body: &mut Body, world: &mut World) {
        self.wakes_in = STUN_SECONDS;
        body.velocity = push;
        world.play(Sound::POP.pitch(0.7));
    }

    fn hunt(&mut self, goal: Vec2) {
        self.goal = goal;
        self.is_hunting = true;
    }

    fn follow_route(&mut self, body: &mut Body) {
        self.route.pop_front_if(|step| step.distance_to(body.position) < 2.0);
        let (speed, clip, last_step) = match self.is_hunting {
            true => (HUNT_SPEED, "hunt", self.goal),
            false => (WANDER_SPEED, "wander", body.position),
        };
        body.velocity =
            body.position.direction_to(*self.route.front().unwrap_or(&last_step)) * speed;
        body.play(clip);
    }

    fn bite(&mut self, body: &Body, world: &mut World) {
        let Some(hero) = world.near::<Hero>(body.position, BITE_RADIUS).next() else { return };
        let jaws = body.position;
        world.with(hero.id(), |hero: &mut Hero, it, world| hero.take_bite(jaws, it, world));
        self.wakes_in = CHEW_SECONDS;
    }
}

impl Actor for Alien {
    /// Finding a path is slow work, so it is done here, a few times a second.
    fn think(&mut self, body: &Body, world: &Mind) {
        let prey = world
            .near::<Hero>(body.position, SIGHT)
            .find(|hero| world.map().can_see(body.position, hero.position));
        if let Some(hero) = prey {
            self.hunt(hero.position);
        }
        self.route = world.map().path(body.position, self.goal).unwrap_or_default().into();
        if self.route.is_empty() && prey.is_none() {
            let stray = || world.random(-TERRITORY..TERRITORY);
            self.goal = self.nest + vec2(stray(), stray());
            self.is_hunting = false;
        }
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        if self.wakes_in > 0.0 {
            self.wakes_in -= world.dt();
            body.play("dazed");
        } else {
            self.follow_route(body);
            self.bite(body, world);
        }
    }

    fn hear(&mut self, body: &mut Body, message: &Message, world: &mut World) {
        match message.get() {
            Some(&News::CoolerStarted(noise)) if noise.distance_to(body.position) < HEARING => {
                // The cooler is a wall, so no path ends there. Whoever started it is close by.
                self.hunt(world.first::<Hero>().map_or(noise, |hero| hero.position));
            }
            Some(News::ReactorRepaired) => {
                self.wakes_in = f32::INFINITY;
                world.schedule(body.id(), scale_to(0.0, 1.0).then(remove()));
            }
            _ => {}
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.body(body);
        if self.is_stunned() {
            for star in [0.0, 1.0, 2.0] {
                let orbit = Vec2::from_angle(5.0 * canvas.time() + star * math::TAU / 3.0);
                canvas.circle(orbit * vec2(6.0, 2.0) - vec2(0.0, 6.0), 1.0, GOLD);
            }
        } else if self.is_hunting {
            let mark = TextStyle::new(10.0).bold().color(GOLD).align(Align::Center);
            canvas.text("!", vec2(0.0, -14.0), &mark);
        }
    }
}
