//! The first screen, which drifts over the first level.

use crate::ending::{self, BEST_TIME};
use crate::level::{self, Level, SURFACE};
use crate::style::CONTROLS;
use retake::prelude::*;
use retake::ui::{Card, Options};

const STORY: &str = "The crew has fled, the reactor is overheating,\n\
                     and the locals have moved in. You are the engineer.";

#[derive(Clone, Debug)]
pub struct Title;

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        level::build(world, SURFACE);
        world.play_music(world.sound("music/galactic-menu.mid")).fade(1.0);
        self.update(world);

        let mut card = Card::new("OUTPOST").note(STORY).footer(CONTROLS).width(460.0);
        if let Some(best) = world.saved(BEST_TIME) {
            card = card.highlight(format!("Best time: {}", ending::clock(best)));
        }
        let card = card.go("Play", Level::surface()).push("Options", Options::new());
        world.add_listener(card.item("Quit", World::quit).on_escape());
    }

    fn update(&mut self, world: &mut World) {
        let orbit = Vec2::from_angle(math::PI + world.time() / 8.0) * vec2(150.0, 70.0);
        world.camera_mut().position = world.bounds().center() + orbit;
    }
}
