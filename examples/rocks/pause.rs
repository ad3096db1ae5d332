//! The pause menu. It is pushed over the game, which stands still beneath it.

use crate::space::Space;
use crate::title::Title;
use crate::{crew, style};
use retake::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Choice {
    Resume,
    Restart,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Pause {
    players: usize,
    menu: Menu<Choice>,
}

impl Pause {
    pub fn new(players: usize) -> Self {
        let menu = style::menu(290.0)
            .item("Resume", Choice::Resume)
            .item("New game", Choice::Restart)
            .item("Back to title", Choice::Leave);
        Self { players, menu }
    }
}

impl Scene for Pause {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        world.play(Sound::SELECT);
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = crew::anyone_pressed(world, "pause").then_some(Choice::Resume);
        match backed_out.or(self.menu.update(world)) {
            Some(Choice::Resume) => {
                world.pop();
            }
            Some(Choice::Restart) => {
                world.start_over(Space::new(self.players)).fade(style::TRANSITION);
            }
            Some(Choice::Leave) => world.start_over(Title::default()).fade(style::TRANSITION),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.fill(style::VOID.faded(0.65));
        let panel = Rect::centered(style::centered(285.0), vec2(320.0, 290.0));
        canvas.rounded_rect(panel, 18.0, style::VOID);
        canvas.rounded_rect(panel, 18.0, style::DUSK.outline(2.0));
        canvas.text("Paused", style::centered(205.0), &style::HEADING);
        self.menu.draw(canvas);
        style::draw_controls(canvas, self.players);
    }
}
