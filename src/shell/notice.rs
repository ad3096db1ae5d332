//! A few words over the whole game.

use crate::Color;
use crate::draw::{Align, Canvas, TextStyle};

pub(super) fn draw(canvas: &mut Canvas, text: &str) {
    let screen = canvas.screen();
    let style = TextStyle::new(screen.width.min(screen.height) / 18.0).align(Align::Center);
    canvas.fill(Color::BLACK.faded(0.75));
    canvas.text(text, screen.center(), &style.wrap(0.9 * screen.width));
}
