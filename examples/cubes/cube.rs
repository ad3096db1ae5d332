//! The enemy. It strolls about until it sees the fox, and then gives chase.

use crate::arena::News;
use crate::crates::Crate;
use crate::fox::{Fox, Hazard};
use crate::style::RED;
use crate::terrain::{Ground, Platform, Spikes};
use retake::prelude::*;

/// In pixels a second.
const STROLL_SPEED: f32 = 45.0;
const CHASE_SPEED: f32 = 125.0;
const HOP_SPEED: f32 = 420.0;
/// A crate that is moving this fast squashes it.
const DEADLY_SPEED: f32 = 170.0;
/// In pixels a second each second.
const ACCELERATION: f32 = 500.0;
/// How far it can see, across and up or down.
const SIGHT: Vec2 = vec2(220.0, 100.0);
/// For how many thoughts it goes on chasing a fox that is out of sight.
const MEMORY: u32 = 6;

const SHARDS: Particles = Particles::new(18)
    .direction(-math::PI / 2.0, 2.4)
    .speed(120.0..340.0)
    .acceleration(vec2(0.0, 900.0))
    .lifetime(0.4..0.8)
    .sizes(9.0, 2.0)
    .spin(8.0)
    .colors(RED, RED)
    .squares()
    .layer(2);

#[derive(Clone, Debug)]
pub struct Cube {
    /// -1 is left, and 1 right.
    heading: f32,
    /// The thoughts that are left before it calms down.
    anger: u32,
    wants_to_hop: bool,
}

impl Cube {
    pub fn place(world: &mut World, at: Vec2) {
        let sheet = Sheet::grid(&world.image("cubes/cube.png"), 28, 28)
            .clip("stroll", 0..2, 3.0)
            .clip("chase", 2..4, 8.0);
        let cube =
            Cube { heading: *world.dice().pick(&[-1.0, 1.0]), anger: 0, wants_to_hop: false };
        world.spawn(cube, Body::sprite(sheet).at(at).dynamic().mass(0.5).layer(1));
    }
}

impl Hazard for Cube {}

impl Actor for Cube {
    roles!(Hazard);

    fn think(&mut self, body: &Body, world: &Mind) {
        self.anger = self.anger.saturating_sub(1);
        if let Some(fox) = world.first::<Fox>().filter(|fox| can_see(body, fox, world)) {
            self.anger = MEMORY;
            self.heading = (fox.position.x - body.position.x).signum();
        }
        if self.anger > 0 {
            self.wants_to_hop = body.on_wall() || world.dice().chance(0.06);
        } else if body.wall_side() == self.heading || !has_floor_ahead(body, self.heading, world) {
            self.heading = -self.heading;
        }
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let (speed, clip) =
            if self.anger > 0 { (CHASE_SPEED, "chase") } else { (STROLL_SPEED, "stroll") };
        body.velocity.x =
            math::approach(body.velocity.x, self.heading * speed, ACCELERATION * world.dt());
        body.scale.x = self.heading;
        body.play(clip);
        if std::mem::take(&mut self.wants_to_hop) && body.on_ground() {
            body.velocity.y = -HOP_SPEED;
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let from_above = contact.normal.y > 0.5;
        let stomped = from_above && world.with(contact.other, Fox::bounce_off_cube).is_some();
        let struck = world.is::<Crate>(contact.other)
            && contact.speed > DEADLY_SPEED
            && contact.normal.y > -0.5;
        if stomped || struck || world.is::<Spikes>(contact.other) {
            world.emit(&SHARDS, body.position);
            world.play(Sound::POP.pitch(world.random(0.6..0.8)));
            world.camera_mut().shake(4.0, 0.15);
            world.publish(News::CubeSquashed);
            world.remove(body.id());
        }
    }
}

fn can_see(body: &Body, fox: &Body, world: &View) -> bool {
    Rect::centered(body.position, SIGHT * 2.0).contains(fox.position)
        && world.ray::<Ground>(body.position, fox.position).is_none()
}

fn has_floor_ahead(body: &Body, heading: f32, world: &View) -> bool {
    let step = body.position + vec2(heading * 20.0, 18.0);
    let mut floors = world.near::<Ground>(step, 1.0).chain(world.near::<Platform>(step, 1.0));
    floors.next().is_some()
        || world.contacts(body.id()).any(|it| world.is::<Crate>(it.other) && it.normal.y < -0.5)
}
