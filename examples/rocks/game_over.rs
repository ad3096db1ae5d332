//! The last screen. It is a listener, not a pushed scene, so the rocks drift on behind it.

use crate::crew::{self, Crew};
use crate::space::Space;
use crate::style;
use crate::title::Title;
use retake::prelude::*;

/// The menu waits this long, in case someone is still hammering the fire key.
const FADE_IN_SECONDS: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
enum Choice {
    Again,
    Leave,
}

#[derive(Clone, Debug)]
pub struct GameOver {
    is_record: bool,
    opacity: f32,
    menu: Menu<Choice>,
}

impl GameOver {
    pub fn show(world: &mut World) {
        let menu = style::menu(410.0)
            .item("Play again", Choice::Again)
            .item("Back to title", Choice::Leave);
        let is_record = crew::save_if_best(world);
        world.add_listener(Self { is_record, opacity: 0.0, menu });
        world.play(if is_record { Sound::WIN } else { Sound::LOSE });
    }
}

impl Scene for GameOver {
    fn update(&mut self, world: &mut World) {
        self.opacity = math::approach(self.opacity, 1.0, world.dt() / FADE_IN_SECONDS);
        if self.opacity < 1.0 {
            return;
        }
        let players = world.shared::<Crew>().pilots.len();
        let backed_out = crew::anyone_pressed(world, "pause").then_some(Choice::Leave);
        match backed_out.or(self.menu.update(world)) {
            Some(Choice::Again) => world.go(Space::new(players)).fade(style::TRANSITION),
            Some(Choice::Leave) => world.go(Title::default()).fade(style::TRANSITION),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.tinted(Color::WHITE.faded(self.opacity), |canvas| {
            canvas.fill(style::VOID.faded(0.65));
            canvas.text("Game over", style::centered(170.0), &style::HEADING.color(style::PINK));
            canvas.text(world.shared::<Crew>().points(), style::centered(270.0), &style::HEADING);
            if self.is_record {
                let style = style::STRONG.color(style::LIME);
                canvas.text("New best score!", style::centered(320.0), &style);
            }
            self.menu.draw(canvas);
        });
    }
}
