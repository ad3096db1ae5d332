//! The result, which is shown over the level. It saves the best time.

use crate::level::Level;
use crate::style::{self, BODY, CYAN, GOLD, HINT, INK, RED};
use crate::title::Title;
use retake::prelude::*;

/// In seconds.
pub const BEST_TIME: &str = "best time";
/// The menu waits this many seconds, in case the player is still firing.
const MENU_DELAY: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Saved,
    Meltdown,
    Overrun,
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    Again,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Ending {
    outcome: Outcome,
    seconds: u32,
    menu: Menu<Choice>,
}

impl Ending {
    pub fn new(outcome: Outcome, seconds: u32) -> Self {
        let menu = style::menu(326.0).item("Play again", Choice::Again);
        Self { outcome, seconds, menu: menu.item("Main menu", Choice::Leave) }
    }
}

impl Scene for Ending {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        let is_best = world.saved(BEST_TIME).is_none_or(|best: u32| self.seconds < best);
        if self.outcome == Outcome::Saved && is_best {
            world.save(BEST_TIME, self.seconds);
        }
    }

    fn input(&mut self, world: &mut World) {
        if world.time() < MENU_DELAY {
            return;
        }
        let backed_out = world.input().pressed("pause").then_some(Choice::Leave);
        match self.menu.update(world).or(backed_out) {
            Some(Choice::Again) => world.start_over(Level::surface()).fade(0.6),
            Some(Choice::Leave) => world.start_over(Title::new()).fade(0.6),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let (heading, story, color) = match self.outcome {
            Outcome::Saved => ("Outpost saved!", "The reactor hums. The crew can come home.", CYAN),
            Outcome::Meltdown => ("Meltdown", "Each cooler that you start buys more time.", RED),
            Outcome::Overrun => ("Overrun", "Stun the aliens before you set to work.", RED),
        };
        let best = world.saved(BEST_TIME).map_or("none".into(), clock);
        let times = format!("Time: {}       Best: {best}", clock(self.seconds));
        canvas.fill(INK.faded(canvas.time().min(0.4)));
        style::panel(canvas, Rect::centered(vec2(480.0, 270.0), vec2(440.0, 260.0)));
        style::heading(canvas, heading, 186.0, 44.0, color.faded(0.55));
        canvas.text(story, vec2(480.0, 242.0), &HINT);
        canvas.text(times, vec2(480.0, 276.0), &BODY.color(GOLD));
        self.menu.draw(canvas);
    }
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
