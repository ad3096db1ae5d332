//! The colours, lettering and evening sky that every screen shares.

use retake::draw::Backdrop;
use retake::prelude::*;

pub const INK: Color = Color::hex(0x221a38);
pub const CREAM: Color = Color::hex(0xfff4e0);
pub const GOLD: Color = Color::hex(0xffc94d);
pub const RED: Color = Color::hex(0xf2455f);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().color(CREAM).align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(14.0).color(CREAM).align(Align::Center);

pub const DUST: Particles = Particles::new(8)
    .direction(-math::PI / 2.0, math::PI)
    .area(vec2(20.0, 0.0))
    .speed(20.0..70.0)
    .lifetime(0.2..0.4)
    .sizes(6.0, 2.0)
    .color(CREAM)
    .squares();

/// Draws large letters with a shadow.
pub fn heading(canvas: &mut Canvas, text: &str, at: Vec2, size: f32) {
    let style = TextStyle::new(size).bold().align(Align::Center);
    canvas.text(text, at + vec2(0.0, size / 14.0), &style.clone().color(RED));
    canvas.text(text, at, &style.color(CREAM));
}

/// Draws the dark card that a menu sits on.
pub fn panel(canvas: &mut Canvas, center: Vec2, size: Vec2) {
    canvas.rounded_rect(Rect::centered(center, size), 14.0, INK.faded(0.9));
}

/// An empty menu whose first button is at this height.
pub fn menu<T: Clone>(top: f32) -> Menu<T> {
    Menu::new(vec2(384.0, top)).style(BODY).accent(GOLD)
}

pub fn add_sky(world: &mut World) {
    for (name, top, parallax) in
        [("sky", 0.0, 0.0), ("hills-far", 270.0, 0.15), ("hills-near", 360.0, 0.35)]
    {
        let layer = Backdrop::new(world.image(&format!("cubes/{name}.png")));
        world.add_backdrop(layer.at(vec2(0.0, top)).parallax(parallax).repeating(true, false));
    }
}
