//! Asteroids. Each splits into two smaller, faster ones.

use crate::target::{self, Target};
use crate::{crew, effects, style};
use retake::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Large,
    Medium,
    Small,
}

struct Traits {
    radius: f32,
    /// In pixels a second.
    speed: f32,
    points: u32,
    splits_into: Option<Size>,
    sheet: &'static str,
}

impl Size {
    fn traits(self) -> Traits {
        let (radius, speed, points, splits_into, sheet) = match self {
            Self::Large => (42.0, 42.0, 20, Some(Self::Medium), "rocks/rocks-large.png"),
            Self::Medium => (23.0, 68.0, 50, Some(Self::Small), "rocks/rocks-medium.png"),
            Self::Small => (13.0, 96.0, 100, None, "rocks/rocks-small.png"),
        };
        Traits { radius, speed, points, splits_into, sheet }
    }
}

#[derive(Clone, Debug)]
pub struct Rock {
    pub size: Size,
    /// What its speed is multiplied by. Later waves are faster.
    pub pace: f32,
}

impl Rock {
    pub fn spawn(self, world: &mut World, position: Vec2) -> ActorId {
        let traits = self.size.traits();
        let image = world.image(traits.sheet);
        let shapes = Sheet::grid(&image, image.height(), image.height());
        let look = world.dice().pick(shapes.frames()).clone();

        // Always on a slant, or it could hide along an edge of the screen.
        let quarter_turns = world.random(0..4) as f32 + world.random(0.15..0.85);
        let speed = traits.speed * self.pace * world.random(0.7..1.3);
        let body = Body::circle(traits.radius)
            .look(look)
            .scaled(style::SPRITE_SCALE)
            .at(position)
            .moving(Vec2::from_angle(quarter_turns * math::TAU / 4.0) * speed)
            .angle(world.random(0.0..math::TAU))
            .spin(world.random(-30.0..30.0) / traits.radius)
            .edge(Edge::Wrap);
        world.spawn(self, target::hostile(body))
    }

    /// Sends it in from just outside the screen.
    pub fn drift_in(self, world: &mut World) {
        let outside = world.screen().grown(self.size.traits().radius);
        let along = vec2(world.random(0.0..outside.right()), world.random(0.0..outside.bottom()));
        let position = *world.dice().pick(&[vec2(outside.x, along.y), vec2(along.x, outside.y)]);
        self.spawn(world, position);
    }
}

impl Actor for Rock {
    roles!(Target);
}

impl Target for Rock {
    fn destroy(&mut self, body: &mut Body, world: &mut World, by: Option<PlayerId>) {
        let traits = self.size.traits();
        world.remove(body.id());
        effects::rubble(world, body.position, traits.radius);
        if let Some(player) = by {
            crew::award(world, player, traits.points, body.position);
        }
        if let Some(size) = traits.splits_into {
            let apart = Vec2::from_angle(body.angle) * traits.radius / 2.0;
            for offset in [apart, -apart] {
                Rock { size, ..*self }.spawn(world, body.position + offset);
            }
        }
    }
}
