//! A saucer that weaves across the screen and shoots at the nearest ship.

use crate::prize::Prize;
use crate::ship::Ship;
use crate::shot::Shot;
use crate::target::{self, Target};
use crate::{crew, effects, style};
use retake::prelude::*;

const SIZE: Vec2 = vec2(50.0, 26.0);
/// Speeds are in pixels a second.
const SPEED: f32 = 95.0;
const WEAVE_SPEED: f32 = 60.0;
const SHOT_SPEED: f32 = 210.0;
const SECONDS_BETWEEN_SHOTS: f32 = 1.6;
/// How far its aim can be off in the first wave, in radians. It improves with each wave.
const FIRST_WAVE_ERROR: f32 = 0.8;
const POINTS: u32 = 500;

#[derive(Clone, Debug)]
pub struct Saucer {
    error: f32,
    /// The angle toward a ship, when it last looked.
    aim: Option<f32>,
}

impl Saucer {
    pub fn fly_in(world: &mut World, wave: u32) {
        let screen = world.screen();
        let heading = *world.dice().pick(&[Vec2::LEFT, Vec2::RIGHT]);
        let off_center = vec2(0.0, world.random(-180.0..180.0));
        let body = Body::rect(SIZE.x, SIZE.y)
            .look(world.image("rocks/saucer.png"))
            .scaled(style::SPRITE_SCALE)
            .at(screen.center() + off_center - heading * (screen.width + SIZE.x) / 2.0)
            .moving(heading * SPEED)
            .edge(Edge::Remove)
            .layer(1);
        let saucer = Saucer { error: FIRST_WAVE_ERROR / wave as f32, aim: None };
        world.spawn(saucer, target::hostile(body));
    }

    fn fire(&mut self, body: &mut Body, world: &mut World) {
        if let Some(aim) = self.aim {
            let direction = Vec2::from_angle(aim + world.random(-self.error..self.error));
            Shot { by: None }.fire(world, body.position, direction * SHOT_SPEED);
            world.play(Sound::LASER.pitch(0.6).volume(0.5));
        }
    }
}

impl Actor for Saucer {
    roles!(Target);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), every(SECONDS_BETWEEN_SHOTS, call(Saucer::fire)));
        world.play(Sound::ALARM.volume(0.4));
    }

    fn think(&mut self, body: &Body, world: &Mind) {
        let ship = world.nearest_to::<Ship>(body);
        self.aim = ship.map(|ship| (ship.position - body.position).angle());
    }

    fn update(&mut self, body: &mut Body, _: &mut World) {
        let weave = math::sin(body.position.x / 60.0);
        body.velocity.y = WEAVE_SPEED * weave;
        body.angle = 0.15 * weave;
    }
}

impl Target for Saucer {
    fn destroy(&mut self, body: &mut Body, world: &mut World, by: Option<PlayerId>) {
        world.remove(body.id());
        effects::explosion(world, body.position, style::PINK);
        Prize::spawn(world, body.position);
        if let Some(player) = by {
            crew::award(world, player, POINTS, body.position);
        }
    }
}
