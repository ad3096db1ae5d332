//! Many sprites, drawn straight on the canvas.

use crate::bodies::{self, WINDOW_LIMIT};
use crate::frames;
use retake::prelude::*;
use serde_json::Value;

#[derive(Clone, Copy, Debug)]
pub enum Pose {
    /// Upright, and this many pixels square.
    Upright(f32),
    /// Each at an angle of its own, and from half its size to one and a half times.
    Turned,
}

#[derive(Clone, Debug)]
struct Sprites {
    bodies: Vec<(Vec2, Vec2)>,
    sprite: Image,
    pose: Pose,
}

impl Scene for Sprites {
    fn update(&mut self, _: &mut World) {
        for (position, step) in &mut self.bodies {
            *position += *step;
            bodies::turn_back(*position, step, WINDOW_LIMIT);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        match self.pose {
            Pose::Upright(side) => self.bodies.iter().for_each(|(at, _)| {
                canvas.image_in(&self.sprite, Rect::new(at.x, at.y, side, side));
            }),
            Pose::Turned => self.bodies.iter().for_each(|&(at, step)| {
                let place = Transform::at(at + vec2(16.0, 16.0)).turned(at.x / 50.0);
                canvas.image(&self.sprite, place.scaled(0.5 + step.x.abs() / 4.0));
            }),
        }
    }
}

/// A soft disc, 32 pixels across.
pub fn sprite() -> Image {
    Image::from_fn(32, 32, |x, y| {
        let distance = vec2(x as f32, y as f32).distance_to(vec2(15.5, 15.5));
        let alpha = (255.0 * ((16.0 - distance) / 4.0).clamp(0.0, 1.0)).round();
        Color::rgba(8 * x as u8, 8 * y as u8, 255, alpha as u8)
    })
}

pub fn run(count: usize, pose: Pose, flags: &[&str]) -> retake::Result<Value> {
    let bodies = bodies::scatter(count, WINDOW_LIMIT).collect();
    let scene = Sprites { bodies, sprite: sprite(), pose };
    let (mut figures, scene) = frames::time(frames::game(flags), scene)?;
    figures["checksum"] = bodies::checksum(scene.bodies.iter().map(|body| body.0)).into();
    Ok(figures)
}
