//! The line above the field. It is a listener: a second scene that shares the court's world.

use crate::levels::LEVELS;
use crate::score::{self, Score};
use crate::style::{self, SMALL, STRONG};
use crate::wall::FIELD;
use retake::prelude::*;

const Y: f32 = 27.0;
const HEART_SPACING: f32 = 24.0;

#[derive(Clone, Debug)]
pub struct Hud {
    level: usize,
    /// It runs after the real score, so that the digits roll.
    points_shown: u32,
}

impl Hud {
    pub fn new(level: usize, world: &View) -> Self {
        Self { level, points_shown: world.shared::<Score>().points }
    }
}

impl Scene for Hud {
    fn update(&mut self, world: &mut World) {
        let behind = world.shared::<Score>().points.saturating_sub(self.points_shown);
        self.points_shown += behind.div_ceil(8);
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let score = world.shared::<Score>();
        let points = format!("{:06}", self.points_shown);
        canvas.text(points, vec2(FIELD.x, Y), &STRONG.align(Align::Left));
        if score.streak > 1 {
            let style = STRONG.color(style::YELLOW).align(Align::Left);
            canvas.text(format!("×{}", score.streak), vec2(FIELD.x + 90.0, Y), &style);
        }

        let small = canvas.readable(&SMALL);
        let level = format!("Level {} of {}", self.level + 1, LEVELS.len());
        canvas.text(level, style::centered(Y), &small.bold().color(style::SNOW));
        let best = format!("Best {}", score::best(world));
        let room = Rect::centered(vec2(FIELD.right() - 215.0, Y), vec2(110.0, 28.0));
        canvas.label(best, room, &SMALL.align(Align::Right));

        let heart = world.image("breakout/heart.png");
        for life in 0..score.lives {
            let x = FIELD.right() - HEART_SPACING * (life as f32 + 0.5);
            canvas.image(&heart, Transform::at(vec2(x, Y)).scaled(0.5));
        }
    }
}
