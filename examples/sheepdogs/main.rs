//! Sheepdogs: each player's pointer leads a dog, and the sheep run from it. Drive them into your own
//! pen, and out of everyone else's. It is a party game for a match, and has no network code.
//!
//! Start reading at `dog.rs`, where each player's input is read.

mod dog;
mod field;
mod sheep;
mod style;
#[cfg(test)]
mod tests;

use retake::prelude::*;

fn game() -> Game {
    // A phone has no keys to talk with, and so nothing to erase.
    let keys = Controls::new().bind("erase", Key::Backspace).on_screen("erase", OnScreen::Hidden);
    let game = Game::new("Sheepdogs").size(800, 600).seats(4).controls(PlayerId::One, keys);
    game.background(style::GRASS).theme(style::theme())
}

fn main() -> retake::Result {
    game().run(field::Field::before_a_round())
}
