//! Beacon: the lighthouse is dark, and Dad's boat is still out. Carry a flame along the shore, under
//! the headland and through the storm, and light it again.
//!
//! The rooms are the levels of `assets/beacon/world.ldtk`. Start reading at `room.rs`, and then `wren.rs`.

#[cfg(test)]
mod bot;
mod ending;
mod hazards;
mod hud;
mod lights;
mod platforms;
mod progress;
mod puzzles;
mod room;
mod sounds;
mod style;
mod talk;
#[cfg(test)]
mod tests;
mod timber;
mod title;
mod weather;
mod wren;

use retake::prelude::*;

fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::WASD)
        .bind_directions("move", Directions::DPAD)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("jump", Key::Space)
        .bind("jump", Pad::South)
        .bind("retry", Key::R)
        .bind("retry", Pad::Select)
        .bind("pause", Key::Escape)
        .bind("pause", Pad::Start)
        .fixed(&["pause"])
        .on_screen("retry", OnScreen::Top);
    Game::new("Beacon")
        .size(480, 270)
        .pixel_art()
        .theme(style::theme())
        .icon("beacon/icon.png")
        .background(style::INK)
        .controls(PlayerId::One, controls)
        .flag("room NAME", "begin a new game in that room, with the umbrella")
}

fn main() -> retake::Result {
    game().run(title::Title)
}
