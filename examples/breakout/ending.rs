//! The last screen, won or lost.

use crate::court::Court;
use crate::levels::LEVELS;
use crate::score::{self, Score};
use crate::title::Title;
use crate::{effects, style};
use retake::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    Again,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Ending {
    outcome: Outcome,
    level: usize,
    menu: Menu<Choice>,
}

impl Ending {
    pub fn new(outcome: Outcome, level: usize) -> Self {
        let menu = style::menu(440.0)
            .item("Play again", Choice::Again)
            .item("Back to title", Choice::Leave);
        Self { outcome, level, menu }
    }
}

impl Scene for Ending {
    fn create(&mut self, world: &mut World) {
        style::add_backdrop(world, Vec2::DOWN * 12.0);
        if self.outcome == Outcome::Won {
            world.schedule(None, every(0.35, run(effects::firework)));
        }
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed("pause").then_some(Choice::Leave);
        match backed_out.or(self.menu.update(world)) {
            Some(Choice::Again) => world.go(Court::new_game()).fade(style::TRANSITION),
            Some(Choice::Leave) => world.go(Title::default()).fade(style::TRANSITION),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let (heading, color, remark) = match self.outcome {
            Outcome::Won => ("You win!", style::GREEN, "Not a brick left standing".into()),
            Outcome::Lost => {
                let remark = format!("You reached level {} of {}", self.level + 1, LEVELS.len());
                ("Game over", style::RED, remark)
            }
        };
        canvas.text(heading, style::centered(150.0), &style::HEADING.color(color));
        canvas.text(remark, style::centered(200.0), &style::SMALL);

        let score = world.shared::<Score>();
        canvas.text(score.points, style::centered(295.0), &style::HEADING);
        if score.points > score.to_beat {
            style::draw_prompt(canvas, "New best score!", 345.0);
        } else {
            let best = format!("Best {}", score::best(world));
            canvas.text(best, style::centered(345.0), &style::SMALL);
        }
        self.menu.draw(canvas);
    }
}
