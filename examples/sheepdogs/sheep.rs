//! A sheep, which keeps near its flock and away from dogs.

use crate::dog::Dog;
use crate::style;
use retake::prelude::*;

const RADIUS: f32 = 13.0;
/// How near a dog or another sheep must be to matter, in pixels.
const FEAR_REACH: f32 = 115.0;
const FLOCK_REACH: f32 = 80.0;
/// It shies from the hedge within this, so a dog can always get behind it.
const HEDGE_REACH: f32 = 40.0;

#[derive(Clone, Debug)]
pub struct Sheep;

impl Sheep {
    pub fn spawn(world: &mut World, at: Vec2) -> ActorId {
        let body = Body::circle(RADIUS).at(at).angle(world.random(0.0..2.0 * math::PI));
        world.spawn(Sheep, body.drag(3.0).top_speed(380.0).ghost())
    }
}

impl Actor for Sheep {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let here = body.position;
        let mut urge = (world.screen().grown(-HEDGE_REACH).clamp(here) - here) * 45.0;
        for dog in world.bodies::<Dog>() {
            let nearness = 1.0 - dog.position.distance_to(here) / FEAR_REACH;
            urge += dog.position.direction_to(here) * 1300.0 * nearness.max(0.0);
        }
        for other in world.bodies::<Sheep>() {
            let (gap, toward) =
                (here.distance_to(other.position), here.direction_to(other.position));
            if gap < 2.3 * RADIUS {
                urge -= toward * 500.0 * (1.0 - gap / (2.3 * RADIUS));
            } else if gap < FLOCK_REACH {
                urge += toward * 6.0 + (other.velocity - body.velocity) * 0.4;
            }
        }
        if world.random(0..250) == 0 {
            body.velocity += Vec2::from_angle(world.random(0.0..2.0 * math::PI)) * 60.0;
        }
        body.acceleration = urge;
        if body.velocity.length() > 12.0 {
            body.angle += 0.15 * math::turn_between(body.angle, body.velocity.angle());
        }
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        canvas.ellipse(Vec2::ZERO, vec2(19.0, 16.0), Color::BLACK.faded(0.15));
        for tuft in 0..7 {
            let way = Vec2::from_angle(tuft as f32 * 0.9);
            canvas.circle(vec2(9.0 * way.x, 6.5 * way.y), 7.5, style::WOOL);
        }
        canvas.ellipse(vec2(16.0, 0.0), vec2(7.0, 5.0), style::INK);
        canvas.ellipse(vec2(13.0, 0.0), vec2(2.5, 9.0), style::INK);
    }
}
