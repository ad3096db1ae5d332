//! Siege: drive a catapult over the hills and a rope bridge, and knock the king off his tower.
//! Hold F6 to see the tower stand up again.
//!
//! It needs rigid bodies: `cargo run --release --example siege --features rigid`.
//! Start reading at `field.rs`, the scene.

mod bridge;
mod cart;
mod catapult;
mod field;
mod hills;
mod style;
#[cfg(test)]
mod tests;
mod tower;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("drive", Directions::ARROWS)
        .bind_directions("drive", Directions::LEFT_STICK)
        .bind("throw", Key::Space)
        .bind("throw", Pad::South)
        .bind("again", Key::R)
        .bind("again", Pad::Start)
        .on_screen("again", OnScreen::Top);
    Game::new("Siege").size(960, 540).dev_tools(true).controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(field::Field::default())
}
