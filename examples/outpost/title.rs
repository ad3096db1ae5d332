//! The first screen, which drifts over the first level.

use crate::ending::{self, BEST_TIME};
use crate::level::{self, Level, SURFACE};
use crate::style::{self, CONTROLS, GOLD, HINT, INK, ORANGE};
use retake::prelude::*;

const STORY: &str = "The crew has fled, the reactor is overheating,\n\
                     and the locals have moved in. You are the engineer.";

#[derive(Clone, Copy, Debug)]
enum Choice {
    Play,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Title {
    menu: Menu<Choice>,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: style::menu(304.0).item("Play", Choice::Play).item("Quit", Choice::Quit) }
    }
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        level::build(world, SURFACE);
        world.play_music(world.sound("music/galactic-menu.mid")).fade(1.0);
        self.update(world);
    }

    fn input(&mut self, world: &mut World) {
        match self.menu.update(world) {
            Some(Choice::Play) => {
                world.play(Sound::SELECT);
                world.go(Level::surface()).fade(0.6);
            }
            Some(Choice::Quit) => world.quit(),
            None if world.input().pressed(Key::Escape) => world.quit(),
            None => {}
        }
    }

    fn update(&mut self, world: &mut World) {
        let orbit = Vec2::from_angle(math::PI + world.time() / 8.0) * vec2(150.0, 70.0);
        world.camera_mut().position = world.bounds().center() + orbit;
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.fill(INK.faded(0.15));
        style::panel(canvas, Rect::centered(vec2(480.0, 250.0), vec2(460.0, 300.0)));
        style::heading(canvas, "OUTPOST", 164.0, 76.0, ORANGE);
        canvas.text(STORY, vec2(480.0, 242.0), &HINT);
        self.menu.draw(canvas);
        if let Some(best) = world.saved(BEST_TIME) {
            let record = format!("Best time: {}", ending::clock(best));
            canvas.text(record, vec2(480.0, 378.0), &HINT.color(GOLD));
        }
        style::caption(canvas, CONTROLS, vec2(480.0, 500.0), &HINT);
    }
}
