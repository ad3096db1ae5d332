//! Breakout: keep the ball in play, and knock down every brick.
//!
//! Start reading at `court.rs`, the scene where the game is played. To draw a level of your own,
//! see `levels.rs`.

mod ball;
mod brick;
mod court;
mod demo;
mod effects;
mod ending;
mod groups;
mod hud;
mod levels;
mod paddle;
mod power_up;
mod score;
mod style;
#[cfg(test)]
mod tests;
mod title;
mod wall;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::WASD)
        .bind_directions("move", Directions::DPAD)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("serve", Key::Space)
        .bind("serve", Key::Enter)
        .bind("serve", Mouse::Left)
        .bind("serve", Pad::South)
        .bind("pause", Key::Escape)
        .bind("pause", Pad::Start)
        .fixed(&["move.up", "move.down", "pause"])
        // A finger drags the paddle, and a tap is a click.
        .on_screen("move", OnScreen::Hidden)
        .on_screen("serve", OnScreen::Hidden);

    Game::new("Breakout")
        .size(800, 600)
        .background(style::NIGHT)
        .theme(style::theme())
        .icon("breakout/icon.png")
        .controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(title::Title::default())
}
