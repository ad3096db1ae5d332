//! Galactic: a vertical shooter. Get through six waves of drones, and then beat their mothership.
//!
//! The game ticks only 20 times a second. It still moves smoothly, because each frame is drawn
//! between the last two ticks.

mod boss;
mod drone;
mod ending;
mod explosion;
mod hud;
mod pickup;
mod play;
mod ship;
mod shots;
mod style;
mod tactics;
#[cfg(test)]
mod tests;
mod title;
mod waves;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("steer", Directions::ARROWS)
        .bind_directions("steer", Directions::WASD)
        .bind_directions("steer", Directions::DPAD)
        .bind_directions("steer", Directions::LEFT_STICK)
        .bind("fire", Key::Space)
        .bind("fire", Mouse::Left)
        .bind("fire", Pad::South)
        .bind("pause", Key::Escape)
        .bind("pause", Key::P)
        .bind("pause", Pad::Start)
        .fixed(&["pause"]);
    Game::new("Galactic")
        .size(480, 600)
        .tick_rate(20)
        .pixel_art()
        .theme(style::theme())
        .icon("galactic/icon.png")
        .background(style::SPACE)
        .controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(title::Title)
}
