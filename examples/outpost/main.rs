//! Outpost: an adventure seen from above. Find a way into the station, and repair its reactor.
//!
//! Both levels are Tiled maps in `assets/outpost`. To read the code, begin with `level.rs`, which
//! turns a map into actors, and `mission.rs`, which follows their news.

mod alien;
mod backpack;
mod bolt;
mod cooler;
mod door;
mod ending;
mod hatch;
mod hero;
mod hud;
mod item;
mod level;
mod machine;
mod mission;
mod reactor;
mod style;
mod switch;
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
        .bind("fire", Key::Space)
        .bind("fire", Pad::West)
        .bind("use", Key::E)
        .bind("use", Pad::South)
        .bind("pause", Key::Escape)
        .bind("pause", Pad::Start)
        .fixed(&["pause"])
        .on_screen("move", OnScreen::Stick);
    Game::new("Outpost")
        .size(960, 540)
        .pixel_art()
        .theme(style::theme())
        .icon("outpost/icon.png")
        .background(style::INK)
        .controls(PlayerId::One, controls)
}

fn main() -> retake::Result {
    game().run(title::Title)
}
