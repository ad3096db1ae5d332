//! Rocks: up to four ships among asteroids that split when they are shot.
//!
//! Start reading at `space.rs`, the scene where the game is played.

mod crew;
mod effects;
mod hud;
mod prize;
mod rock;
mod saucer;
mod ship;
mod shot;
mod space;
mod style;
mod target;
#[cfg(test)]
mod tests;
mod title;

use retake::prelude::*;

/// Play reads only these names, so it need not know what a player is holding.
fn controls(keys: Directions, fire: Key) -> Controls {
    Controls::new()
        .bind_directions("fly", keys)
        .bind_directions("fly", Directions::DPAD)
        .bind("fly.left", Pad::LeftStickLeft)
        .bind("fly.right", Pad::LeftStickRight)
        .bind("fly.up", Pad::RightTrigger)
        .bind("fire", fire)
        .bind("fire", Pad::South)
        .bind("pause", Key::Escape)
        .bind("pause", Pad::Start)
        .fixed(&["fly.down", "pause"])
}

fn game() -> Game {
    Game::new("Rocks")
        .size(800, 600)
        .background(style::VOID)
        .theme(style::theme())
        .icon("rocks/icon.png")
        .controls(PlayerId::One, controls(Directions::ARROWS, Key::Space))
        .controls(PlayerId::Two, controls(Directions::WASD, Key::F))
        .seats(4)
        .match_saves(&[&crew::best_key(2), &crew::best_key(3), &crew::best_key(4)])
        .flag("players 1|2", "skip the title, and start with this many players")
}

/// Chooses the first scene.
#[derive(Clone, Debug)]
struct Launch;

impl Scene for Launch {
    fn create(&mut self, world: &mut World) {
        match world.flag("players") {
            _ if world.is_networked() => world.go(space::Space::new(world.seats().len())),
            Some("2") => world.go(space::Space::new(2)),
            Some(_) => world.go(space::Space::new(1)),
            None => world.go(title::Title),
        };
    }
}

fn main() -> retake::Result {
    game().run(Launch)
}
