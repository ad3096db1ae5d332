//! The hero: running, lifting crates, and getting hurt.

use crate::arena::{GRAVITY, News};
use crate::crates::Crate;
use crate::jump::Jump;
use crate::style::DUST;
use crate::terrain::Ground;
use retake::prelude::*;

/// In pixels a second.
const RUN_SPEED: f32 = 220.0;
const RUBBER_SPEED: f32 = 870.0;
const STOMP_SPEED: f32 = 480.0;
const KNOCK_BACK: Vec2 = vec2(260.0, 420.0);
const THROW: Vec2 = vec2(380.0, -200.0);
const SET_DOWN: Vec2 = vec2(150.0, -200.0);
/// In pixels a second each second. On the ground it is multiplied by the ground's grip.
const ACCELERATION: f32 = 1800.0;
const AIR_ACCELERATION: f32 = 1300.0;
const SECONDS_OF_SAFETY: f32 = 1.8;
/// Where a lifted crate rides.
const OVERHEAD: Vec2 = vec2(0.0, -31.0);

/// The role of whatever hurts to touch.
pub trait Hazard {}

pub fn sheet(world: &View) -> Sheet {
    Sheet::grid(&world.image("cubes/fox.png"), 32, 32)
        .clip("idle", 0..2, 2.5)
        .clip("run", 2..6, 12.0)
        .clip("rise", [6], 1.0)
        .clip("fall", [7], 1.0)
}

#[derive(Clone, Debug)]
pub struct Fox {
    jump: Jump,
    /// -1 is left, and 1 right.
    facing: f32,
    /// Above 0 it is drawn tall and thin, and below 0 short and wide.
    stretch: f32,
    /// The scene's time at which it can be hurt again.
    safe_until: f32,
    load: Option<ActorId>,
}

impl Fox {
    pub fn place(world: &mut World, at: Vec2) {
        let fox =
            Fox { jump: Jump::default(), facing: 1.0, stretch: 0.0, safe_until: 0.0, load: None };
        // With no grip of its own, it does not cling to the sides of crates.
        let body = Body::rect(18.0, 28.0).look(sheet(world)).at(at).dynamic().grip(0.0);
        world.spawn(fox, body.edge(Edge::Stop).layer(2));
    }

    pub fn bounce_off_cube(&mut self, body: &mut Body, _: &mut World) {
        self.jump.launch(body, STOMP_SPEED);
    }

    /// Tumbles off the screen.
    pub fn faint(&mut self, body: &mut Body, world: &mut World) {
        let tumble = self.leave(body, world).moving(vec2(0.0, -500.0)).acceleration(GRAVITY);
        world.spawn(Farewell, tumble.spin(9.0));
    }

    /// Shrinks away into a doorway.
    pub fn escape(&mut self, doorway: Vec2, body: &mut Body, world: &mut World) {
        let double = self.leave(body, world);
        let double = world.spawn(Farewell, double);
        world.schedule(double, move_to(doorway, 0.4).and(scale_to(0.0, 0.8).ease(Ease::InBack)));
        world.publish(News::FoxEscaped);
    }

    /// Removes the fox, and gives the body for a double that the player cannot steer.
    fn leave(&mut self, body: &Body, world: &mut World) -> Body {
        if let Some(load) = self.load.take() {
            world.detach(load);
        }
        world.remove(body.id());
        Body::sprite(sheet(world)).at(body.position).ghost().layer(body.layer)
    }

    fn run(&mut self, body: &mut Body, world: &View) {
        let push = world.input().axis("move.left", "move.right");
        if push != 0.0 {
            self.facing = push.signum();
        }
        let underfoot = world.contacts(body.id()).filter(|contact| contact.normal.y < -0.5);
        let grip =
            underfoot.filter_map(|contact| Some(world.body(contact.other)?.grip)).reduce(f32::max);
        let acceleration = match grip {
            Some(grip) if body.on_ground() => ACCELERATION * grip,
            _ => AIR_ACCELERATION,
        };
        body.velocity.x =
            math::approach(body.velocity.x, push * RUN_SPEED, acceleration * world.dt());
    }

    fn lift(&mut self, body: &Body, world: &mut World) {
        let reach = body.position + vec2(self.facing * 16.0, 0.0);
        let is_light = |id: &ActorId| world.get::<Crate>(*id).is_some_and(|it| it.can_be_lifted());
        // Of a stack, this finds the one that is level with the fox.
        self.load = world.near::<Crate>(reach, 10.0).map(Body::id).find(is_light);
        match self.load {
            Some(load) => {
                world.attach(load, body.id(), OVERHEAD);
                world.play(Sound::POP);
            }
            None => world.play(Sound::DENY.volume(0.3)),
        }
    }

    fn throw(&mut self, load: ActorId, body: &Body, world: &mut World) {
        if world.near::<Ground>(body.position + OVERHEAD, 4.0).next().is_some() {
            return world.play(Sound::DENY.volume(0.3));
        }
        let toss = if world.input().held("move.down") { SET_DOWN } else { THROW };
        world.detach(load);
        world.with::<Crate, _>(load, |_, load, _| load.velocity = toss * vec2(self.facing, 1.0));
        world.play(Sound::WHOOSH.volume(0.6));
        self.load = None;
    }

    /// This asks in every tick, as `touch` would not tell of a hazard that it is still against.
    fn feel_for_hazards(&mut self, body: &mut Body, world: &mut World) {
        let harms = |contact: &Contact| {
            world.exists(contact.other) && world.is::<dyn Hazard>(contact.other)
        };
        let Some(contact) = world.contacts(body.id()).find(harms) else { return };
        self.safe_until = world.time() + SECONDS_OF_SAFETY;
        self.jump.launch(body, KNOCK_BACK.y);
        body.velocity.x = contact.normal.x * KNOCK_BACK.x;
        world.schedule(body.id(), blink(8, SECONDS_OF_SAFETY));
        world.camera_mut().shake(8.0, 0.3);
        world.play(Sound::HIT);
        world.publish(News::FoxHurt);
    }

    fn animate(&mut self, body: &mut Body, world: &View) {
        body.play(match body.on_ground() {
            true if body.velocity.x.abs() > 10.0 => "run",
            true => "idle",
            false if body.velocity.y < 0.0 => "rise",
            false => "fall",
        });
        self.stretch = math::approach(self.stretch, 0.0, 1.5 * world.dt());
        body.scale = vec2(self.facing * (1.0 - self.stretch), 1.0 + self.stretch);
    }
}

impl Actor for Fox {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.run(body, world);
        if self.jump.update(body, world) {
            self.stretch = 0.3;
            world.play(Sound::JUMP.volume(0.5));
        }
        if world.input().pressed("lift") {
            match self.load {
                Some(load) => self.throw(load, body, world),
                None => self.lift(body, world),
            }
        }
        if world.input().pressed("move.down") && self.load.is_none() {
            body.drop_through();
        }
        if world.time() >= self.safe_until {
            self.feel_for_hazards(body, world);
        }
        self.animate(body, world);
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if contact.normal.y > -0.5 {
            return;
        }
        if world.get(contact.other) == Some(&Crate::Rubber) {
            self.jump.launch(body, RUBBER_SPEED);
            self.stretch = 0.4;
            world.play(Sound::BOUNCE.pitch(0.8));
        } else if body.on_ground() && contact.speed > 250.0 {
            self.stretch = -0.25;
            world.emit(&DUST, contact.point);
        }
    }
}

#[derive(Clone, Debug)]
struct Farewell;

impl Actor for Farewell {}
