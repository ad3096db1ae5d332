//! The colours, lettering and light that every screen shares.

use retake::draw::Blend;
use retake::prelude::*;

pub const INK: Color = Color::hex(0x14172b);
pub const STEEL: Color = Color::hex(0x97a6cf);
pub const CYAN: Color = Color::hex(0x5ce8ef);
pub const GOLD: Color = Color::hex(0xf7c843);
pub const ORANGE: Color = Color::hex(0xff7b39);
pub const RED: Color = Color::hex(0xf2455f);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(15.0).align(Align::Center);
pub const LABEL: TextStyle = TextStyle::new(12.0).bold().color(STEEL).align(Align::Left);

pub const CONTROLS: &str = "Arrows or WASD: walk       Space: stun       E: use       Esc: pause";

pub const SPARKS: Particles = Particles::new(10)
    .speed(20.0..60.0)
    .lifetime(0.15..0.4)
    .sizes(2.0, 1.0)
    .color(GOLD)
    .squares()
    .layer(1);

/// Draws large letters with a coloured shadow, centred at this height.
pub fn heading(canvas: &mut Canvas, text: &str, y: f32, size: f32, shadow: Color) {
    let style = TextStyle::new(size).bold().align(Align::Center);
    canvas.text(text, vec2(480.0, y + size / 16.0), &style.clone().color(shadow));
    canvas.text(text, vec2(480.0, y), &style);
}

/// Draws the dark card that words sit on.
pub fn panel(canvas: &mut Canvas, area: Rect) {
    canvas.rounded_rect(area, 9.0, INK.faded(0.88));
    canvas.rounded_rect(area, 9.0, STEEL.faded(0.3).outline(1.5));
}

/// Draws a line of text on a card of its own.
pub fn caption(canvas: &mut Canvas, text: &str, at: Vec2, style: &TextStyle) {
    let size = style.measure(text) + vec2(24.0, 10.0);
    panel(canvas, Rect::centered(at, size));
    canvas.text(text, at, style);
}

/// Adds a pool of light around (0, 0), which in `Actor::draw` is the actor's centre.
pub fn glow(canvas: &mut Canvas, world: &View, radius: f32, color: Color) {
    let light = world.image("outpost/glow.png");
    let area = Rect::centered(Vec2::ZERO, Vec2::ONE * 2.0 * radius);
    canvas.blended(Blend::Add, |canvas| canvas.tinted(color, |it| it.image_in(&light, area)));
}

/// An empty menu whose first button is at this height.
pub fn menu<T: Clone>(top: f32) -> Menu<T> {
    Menu::new(vec2(480.0, top)).style(BODY).accent(CYAN)
}
