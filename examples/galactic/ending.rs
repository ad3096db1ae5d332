//! The last screen: the result, a name for a high score, and the table.

use crate::scores::Scores;
use crate::style::{self, BODY, CYAN, GOLD, HINT, PINK};
use retake::prelude::*;
use retake::ui::TextField;

const LONGEST_NAME: usize = 8;
const NAMELESS: &str = "Pilot";
/// So that a player who is still hammering the fire button does not skip the screen.
const SECONDS_BEFORE_INPUT: f32 = 0.6;

#[derive(Clone, Debug)]
pub struct Ending {
    score: u32,
    won: bool,
    /// Present while a name is being entered.
    name: Option<TextField>,
    new_row: Option<usize>,
}

impl Ending {
    pub fn new(score: u32, won: bool) -> Self {
        Self { score, won, name: None, new_row: None }
    }
}

impl Scene for Ending {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world, 50.0);
        world.play(if self.won { Sound::WIN } else { Sound::LOSE });
        if Scores::load(world).row_for(self.score).is_some() {
            let field = TextField::new(vec2(240.0, 300.0), LONGEST_NAME);
            self.name = Some(field.style(TextStyle::new(22.0).bold()).accent(CYAN));
        }
    }

    fn input(&mut self, world: &mut World) {
        if world.time() < SECONDS_BEFORE_INPUT {
            return;
        }
        let input = world.input();
        let leaving = input.pressed("leave");
        let Some(field) = &mut self.name else {
            if leaving || input.pressed("fire") || input.pressed(Key::Enter) {
                world.pop().fade(0.6);
            }
            return;
        };
        let entered = field.update(world).is_some();
        // Space is also the fire button, and it may still be held down.
        if field.text().trim().is_empty() {
            field.set_text("");
        }
        if entered || leaving {
            let name = if field.text().is_empty() { NAMELESS } else { field.text().trim() };
            self.new_row = Scores::record(world, name, self.score);
            self.name = None;
            world.play(Sound::COIN);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let (verdict, color) = if self.won { ("VICTORY", CYAN) } else { ("GAME OVER", PINK) };
        style::heading(canvas, verdict, vec2(240.0, 110.0), 56.0, color);
        canvas.text(format!("{} points", self.score), vec2(240.0, 176.0), &BODY.color(GOLD));
        if let Some(field) = &self.name {
            canvas.text("A high score! What is your name?", vec2(240.0, 252.0), &BODY);
            field.draw(canvas);
            canvas.text("Enter: done", vec2(240.0, 510.0), &HINT);
        } else {
            Scores::load(world).draw(canvas, 250.0, self.new_row);
            canvas.text("Space: back to the menu", vec2(240.0, 510.0), &HINT);
        }
    }
}
