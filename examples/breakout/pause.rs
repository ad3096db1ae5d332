//! The pause menu. It is pushed over the court, which stands still beneath it.

use crate::court::Court;
use crate::style;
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

impl Default for Pause {
    fn default() -> Self {
        let menu = style::menu(280.0)
            .item("Resume", Choice::Resume)
            .item("New game", Choice::Restart)
            .item("Back to title", Choice::Leave);
        Self { menu }
    }
}

impl Scene for Pause {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        world.play(Sound::SELECT);
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed("pause").then_some(Choice::Resume);
        match backed_out.or(self.menu.update(world)) {
            Some(Choice::Resume) => {
                world.pop();
            }
            Some(Choice::Restart) => world.start_over(Court::new_game()).fade(style::TRANSITION),
            Some(Choice::Leave) => world.start_over(Title::default()).fade(style::TRANSITION),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.fill(style::NIGHT.faded(0.7));
        let panel = Rect::centered(style::centered(295.0), vec2(320.0, 270.0));
        canvas.rounded_rect(panel, 18.0, style::NIGHT);
        canvas.rounded_rect(panel, 18.0, style::SLATE.outline(2.0));
        canvas.text("Paused", style::centered(210.0), &style::HEADING);
        self.menu.draw(canvas);
        style::draw_controls(canvas, 584.0);
    }
}
