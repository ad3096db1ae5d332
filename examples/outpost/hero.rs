//! The engineer, whom the player controls.

use crate::backpack;
use crate::bolt::Bolt;
use crate::item::Item;
use crate::machine::Repairable;
use crate::mission::News;
use crate::style::{RED, SPARKS};
use crate::switch::Switch;
use retake::prelude::*;

pub const HEARTS: u32 = 4;
/// In pixels a second.
const SPEED: f32 = 80.0;
const RECOIL: f32 = 170.0;
/// In pixels a second each second.
const ACCELERATION: f32 = 800.0;
const RELOAD_SECONDS: f32 = 0.4;
const REPAIR_SECONDS: f32 = 2.0;
/// For this long after a bite, no other can hurt.
const SAFE_SECONDS: f32 = 1.5;

/// What the "use" button would do.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    Pull(ActorId),
    Repair(ActorId),
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub hearts: u32,
    pub job: Option<Job>,
    /// How much of a repair is done, from 0 to 1. Stopping loses it.
    pub progress: f32,
    pub facing: Vec2,
    /// In seconds from now.
    reloaded_in: f32,
    safe_for: f32,
}

impl Hero {
    pub fn land(world: &mut World) -> ActorId {
        let mut sheet = Sheet::grid(&world.image("outpost/hero.png"), 16, 24);
        for (way, frame) in [("down", 0), ("up", 3), ("across", 6)] {
            let steps = [frame + 1, frame, frame + 2, frame];
            sheet = sheet.clip(&format!("stand {way}"), [frame], 1.0);
            sheet = sheet.clip(&format!("walk {way}"), steps, 10.0);
        }
        let hero = Self {
            hearts: HEARTS,
            job: None,
            progress: 0.0,
            facing: Vec2::DOWN,
            reloaded_in: 0.0,
            safe_for: 0.0,
        };
        backpack::show(world);
        world.spawn(hero, Body::circle(5.0).look(sheet).dynamic())
    }

    pub fn is_hurt(&self) -> bool {
        self.hearts < HEARTS
    }

    pub fn heal(&mut self, body: &mut Body, world: &mut World) {
        self.hearts += 1;
        world.emit(&SPARKS.color(RED), body.position);
        world.play(Sound::POWER_UP);
    }

    pub fn take_bite(&mut self, from: Vec2, body: &mut Body, world: &mut World) {
        if self.safe_for > 0.0 || self.hearts == 0 {
            return;
        }
        self.hearts -= 1;
        self.safe_for = SAFE_SECONDS;
        self.progress = 0.0;
        body.velocity = from.direction_to(body.position) * RECOIL;
        world.play(Sound::HIT);
        world.camera_mut().shake(5.0, 0.25);
        if self.hearts > 0 {
            world.schedule(body.id(), blink(8, SAFE_SECONDS));
        } else {
            self.job = None;
            body.drag = 8.0;
            body.play("stand down");
            world.schedule(body.id(), turn_by(math::PI / 2.0, 0.3));
            world.publish(News::HeroFell);
        }
    }

    fn walk(&mut self, body: &mut Body, world: &World) {
        let direction = world.input().direction("move");
        let is_walking = direction != Vec2::ZERO;
        body.velocity = body.velocity.approach(direction * SPEED, ACCELERATION * world.dt());
        if is_walking {
            self.facing = direction.normalized();
        }
        let way = match self.facing.y {
            0.8.. => "down",
            ..-0.8 => "up",
            _ => "across",
        };
        body.scale.x = if self.facing.x < 0.0 { -1.0 } else { 1.0 };
        body.play(&format!("{} {way}", if is_walking { "walk" } else { "stand" }));
    }

    fn work(&mut self, body: &Body, world: &mut World) {
        self.job = world.contacts(body.id()).find_map(|contact| job_at(contact.other, world));
        match self.job {
            Some(Job::Pull(switch)) if world.input().pressed("use") => {
                world.with(switch, Switch::pull);
            }
            Some(Job::Repair(machine))
                if world.input().held("use") && backpack::holds(world, Item::Wrench) =>
            {
                self.turn_wrench(machine, body, world);
            }
            _ => self.progress = 0.0,
        }
    }

    fn turn_wrench(&mut self, machine: ActorId, body: &Body, world: &mut World) {
        self.progress += world.dt() / REPAIR_SECONDS;
        if world.tick().is_multiple_of(12) {
            world.emit(&SPARKS, body.position + self.facing * 7.0);
            world.play(Sound::CLICK.pitch(0.7 + self.progress));
        }
        if self.progress >= 1.0 {
            self.progress = 0.0;
            world.play(Sound::POWER_UP.pitch(0.8));
            world.with::<dyn Repairable, _>(machine, |it, body, world| it.repair(body, world));
        }
    }
}

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if self.hearts == 0 {
            return;
        }
        self.reloaded_in -= world.dt();
        self.safe_for -= world.dt();
        self.walk(body, world);
        self.work(body, world);

        let has_free_hands = self.progress == 0.0;
        if world.input().held("fire") && has_free_hands && self.reloaded_in <= 0.0 {
            self.reloaded_in = RELOAD_SECONDS;
            Bolt::fire(world, body.position, self.facing);
        }
    }
}

fn job_at(id: ActorId, world: &View) -> Option<Job> {
    if world.get::<Switch>(id).is_some_and(|switch| !switch.is_on) {
        Some(Job::Pull(id))
    } else if world.get::<dyn Repairable>(id).is_some_and(|it| it.can_be_repaired()) {
        Some(Job::Repair(id))
    } else {
        None
    }
}
