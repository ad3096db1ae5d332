//! Capsules that fall from bricks.

use crate::groups::PADDLE;
use crate::{effects, style};
use retake::prelude::*;

pub const SIZE: Vec2 = vec2(40.0, 24.0);
/// In pixels a second.
const FALL_SPEED: f32 = 150.0;

/// Published when its capsule is caught. The paddle, the balls and the court each do their part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Power {
    Wide,
    Split,
    Fire,
    Slow,
    Life,
}

impl Power {
    pub const ALL: [Self; 5] = [Self::Wide, Self::Split, Self::Fire, Self::Slow, Self::Life];

    pub fn random(world: &World) -> Self {
        match world.random(0..100) {
            0..30 => Self::Wide,
            30..60 => Self::Split,
            60..76 => Self::Fire,
            76..92 => Self::Slow,
            _ => Self::Life,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wide => "Wide paddle",
            Self::Split => "Multiball",
            Self::Fire => "Fireball",
            Self::Slow => "Slow down",
            Self::Life => "Extra life",
        }
    }

    pub fn image(self, world: &View) -> Image {
        world.image(match self {
            Self::Wide => "breakout/wide.png",
            Self::Split => "breakout/split.png",
            Self::Fire => "breakout/fire.png",
            Self::Slow => "breakout/slow.png",
            Self::Life => "breakout/life.png",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Capsule(Power);

impl Capsule {
    pub fn spawn(world: &mut World, power: Power, position: Vec2) {
        let body = Body::rect(SIZE.x, SIZE.y).at(position).moving(Vec2::DOWN * FALL_SPEED);
        world.spawn(Capsule(power), body.mask(PADDLE).edge(Edge::Remove).layer(1));
    }
}

impl Actor for Capsule {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.angle = 0.2 * math::sin(body.position.y / 25.0);
    }

    fn touch(&mut self, body: &mut Body, _: Contact, world: &mut World) {
        world.remove(body.id());
        world.publish(self.0);
        world.play(Sound::POWER_UP);
        effects::sparks(world, body.position, Vec2::UP, style::YELLOW);
        effects::float_text(world, self.0.name(), body.position);
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        style::draw_fitted(canvas, &self.0.image(world), body);
    }
}
