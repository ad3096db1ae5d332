//! The pause menu, which is pushed over a level.

use crate::level::Level;
use crate::style::{self, CONTROLS, HINT, INK, ORANGE};
use crate::title::Title;
use retake::{prelude::*, sound::Bus};

/// In hertz. The machines stand still with their level, and the music goes on as if behind a door.
const MUFFLED: f32 = 500.0;

#[derive(Clone, Copy, Debug)]
enum Choice {
    Resume,
    Restart,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Pause {
    menu: Menu<Choice>,
}

impl Pause {
    pub fn new() -> Self {
        let menu = style::menu(264.0).item("Resume", Choice::Resume);
        Self { menu: menu.item("Restart", Choice::Restart).item("Main menu", Choice::Leave) }
    }
}

impl Scene for Pause {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        world.bus(Bus::MUSIC).low_pass(MUFFLED);
    }

    fn dispose(&mut self, world: &mut World) {
        world.bus(Bus::MUSIC).low_pass(None);
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed("pause").then_some(Choice::Resume);
        let Some(choice) = self.menu.update(world).or(backed_out) else { return };
        world.play(Sound::SELECT);
        match choice {
            Choice::Resume => _ = world.pop(),
            Choice::Restart => world.start_over(Level::surface()).fade(0.6),
            Choice::Leave => world.start_over(Title::new()).fade(0.6),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.fill(INK.faded(0.4));
        style::panel(canvas, Rect::centered(vec2(480.0, 266.0), vec2(280.0, 216.0)));
        style::heading(canvas, "Paused", 202.0, 42.0, ORANGE);
        self.menu.draw(canvas);
        style::caption(canvas, CONTROLS, vec2(480.0, 410.0), &HINT);
    }
}
