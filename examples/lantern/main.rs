//! Lantern: light every brazier in a snowy ruin before the cold, or the wraiths, take you.
//!
//! It shows lights and shadows, a painting that keeps footprints, a minimap and a shader of its
//! own. Start reading at `night.rs`.

mod brazier;
mod frost;
mod keeper;
mod night;
mod ruin;
#[cfg(test)]
mod tests;
mod wraith;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("walk", Directions::ARROWS)
        .bind_directions("walk", Directions::WASD)
        .bind_directions("walk", Directions::LEFT_STICK)
        .bind("again", Key::Space)
        .bind("again", Pad::South)
        .on_screen("walk", OnScreen::Stick);
    Game::new("Lantern").size(800, 500).controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(night::Night::new())
}
