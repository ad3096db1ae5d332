//! Games for `.ci/windows`, `.ci/wayland` and `.ci/arm` to run. The variable `GAME` names a golden
//! one, or `fragile`; without it, the golden ones are listed.
#![windows_subsystem = "windows"]

#[allow(unused)]
#[path = "../suite/golden/mod.rs"]
mod golden;
#[allow(unused)]
#[path = "../suite/support.rs"]
mod support;

use retake::prelude::*;
use retake::timing::{Timer, Wake};
use std::{env, time::Duration};

/// It saves only as it is disposed of. P makes it panic.
#[derive(Clone, Debug)]
struct Fragile;

impl Scene for Fragile {
    fn update(&mut self, world: &mut World) {
        assert!(!world.input().pressed(Key::P), "P was pressed, à la légère");
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.text(world.tick(), vec2(20.0, 20.0), &TextStyle::new(40.0));
    }

    fn dispose(&mut self, world: &mut World) {
        world.save("disposed", world.tick());
    }
}

/// Never waits, so that a take is played in a window at full speed.
struct Hurry(Duration);

impl Timer for Hurry {
    fn now(&self) -> Duration {
        self.0
    }

    fn wait(&mut self, due: Duration) -> Wake {
        self.0 = due;
        Wake::Now
    }
}

fn main() -> retake::Result {
    let wanted = env::var("GAME").unwrap_or_default();
    if wanted == "fragile" {
        let game = Game::new("Fragile").id("fragile-1").size(320, 180).pixel_perfect();
        return game.pause_when_hidden().run(Fragile);
    }
    let Some((name, run)) = golden::GAMES.iter().find(|game| game.0 == wanted) else {
        golden::GAMES.iter().for_each(|game| println!("{}", game.0));
        return Ok(());
    };
    let (assets, take) =
        (format!("{}/assets", golden::FOLDER), format!("{}/{name}.take", golden::FOLDER));
    let given = Vec::from_iter(env::args().skip(1));
    let args =
        ["--assets", &assets, "--replay", &take].into_iter().chain(given.iter().map(|it| &**it));
    run(golden::game(name, &[])
        .args(&Vec::from_iter(args))
        .dev_tools(false)
        .fps(1)
        .timer(Hurry(Duration::ZERO)))
}
