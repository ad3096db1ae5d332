//! The last screen, won or lost.

use crate::court::Court;
use crate::levels::LEVELS;
use crate::score::Score;
use crate::title::Title;
use crate::{effects, style};
use retake::{prelude::*, ui::Card};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub outcome: Outcome,
    pub level: usize,
}

impl Scene for Ending {
    fn create(&mut self, world: &mut World) {
        style::add_backdrop(world, Vec2::DOWN * 12.0);
        let card = if self.outcome == Outcome::Won {
            world.schedule(None, every(0.35, run(effects::firework)));
            Card::new("You win!").note("Not a brick left standing")
        } else {
            Card::new("Game over").note(format!(
                "You reached level {} of {}",
                self.level + 1,
                LEVELS.len()
            ))
        };
        let Score { points, to_beat, .. } = *world.shared();
        let record =
            if points > to_beat { "New best score!".into() } else { format!("Best {to_beat}") };
        let card = card.text(format!("{points} points")).highlight(record).bare().delay(0.6);
        let card = card.go("Play again", Court::new_game()).go("Back to title", Title::default());
        world.add_listener(card.on_escape());
    }
}
