//! The pause menu, which is pushed over the arena.

use crate::arena::Arena;
use crate::style::{self, INK};
use crate::title::Title;
use retake::prelude::*;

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
        let menu = style::menu(236.0).item("Resume", Choice::Resume);
        Self { menu: menu.item("Restart", Choice::Restart).item("Main menu", Choice::Leave) }
    }
}

impl Scene for Pause {
    const SHOWS_BENEATH: bool = true;

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed("pause").then_some(Choice::Resume);
        let Some(choice) = self.menu.update(world).or(backed_out) else { return };
        world.play(Sound::SELECT);
        match choice {
            Choice::Resume => _ = world.pop(),
            Choice::Restart => world.start_over(Arena::default()).fade(0.5),
            Choice::Leave => world.start_over(Title::new()).slide(Vec2::RIGHT, 0.5),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.fill(INK.faded(0.4));
        style::panel(canvas, vec2(384.0, 240.0), vec2(280.0, 220.0));
        style::heading(canvas, "Paused", vec2(384.0, 174.0), 42.0);
        self.menu.draw(canvas);
    }
}
