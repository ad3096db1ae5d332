//! The last screen: the result, a name for a high score, and the table.

use crate::play::{Play, SCORES, Tally};
use crate::style;
use crate::title::Title;
use retake::prelude::*;
use retake::ui::{Card, HighScores};

#[derive(Clone, Debug)]
pub struct Ending {
    pub won: bool,
}

impl Scene for Ending {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world, 50.0);
        world.play(if self.won { Sound::WIN } else { Sound::LOSE });
        let score = world.shared::<Tally>().score;
        let card = Card::new(if self.won { "VICTORY" } else { "GAME OVER" });
        let card = card.highlight(format!("{score} points")).delay(0.6);
        let card = card.go("Play again", Play).go("Back to title", Title).on_escape();
        world.add_listener(HighScores::new(SCORES).with_score(score).card(card));
    }
}
