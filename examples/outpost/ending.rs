//! The result, which is shown over the level, and the best time.

use crate::level::Level;
use crate::title::Title;
use retake::{prelude::*, ui::Card};

/// In seconds.
pub const BEST_TIME: &str = "best time";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Saved,
    Meltdown,
    Overrun,
}

pub fn show(outcome: Outcome, seconds: u32, world: &mut World) {
    let (heading, story) = match outcome {
        Outcome::Saved => ("Outpost saved!", "The reactor hums. The crew can come home."),
        Outcome::Meltdown => ("Meltdown", "Each cooler that you start buys more time."),
        Outcome::Overrun => ("Overrun", "Stun the aliens before you set to work."),
    };
    let best = world.saved(BEST_TIME).map_or("none".into(), clock);
    let card = Card::new(heading).note(story).width(440.0).delay(0.6);
    let card = card.highlight(format!("Time: {}       Best: {best}", clock(seconds)));
    world.push(card.go("Play again", Level::surface()).go("Back to title", Title).on_escape());
}

pub fn save_if_best(seconds: u32, world: &mut World) {
    if world.saved(BEST_TIME).is_none_or(|best: u32| seconds < best) {
        world.save(BEST_TIME, seconds);
    }
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
