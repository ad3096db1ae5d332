//! Cubes: a platform game. Push, lift and stack crates to reach every gem, and then find the door.

mod arena;
mod crates;
mod cube;
mod ending;
mod fox;
mod goal;
mod hud;
mod jump;
mod level;
mod style;
mod terrain;
#[cfg(test)]
mod tests;
mod title;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::WASD)
        .bind_directions("move", Directions::DPAD)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("jump", Key::Space)
        .bind("jump", Key::Up)
        .bind("jump", Key::W)
        .bind("jump", Pad::South)
        .bind("lift", Key::X)
        .bind("lift", Pad::West)
        .bind("physics", Key::Tab)
        .bind("physics", Pad::Select)
        .bind("pause", Key::Escape)
        .bind("pause", Pad::Start)
        .fixed(&["move.up", "pause"])
        .on_screen("physics", OnScreen::Hidden);
    Game::new("Cubes")
        .size(768, 480)
        .pixel_art()
        .theme(style::theme())
        .icon("cubes/icon.png")
        .background(style::INK)
        .controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(title::Title)
}
