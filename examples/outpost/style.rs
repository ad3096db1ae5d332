//! The colours, lettering and light that every screen shares.

use retake::draw::Blend;
use retake::{prelude::*, ui::Theme};

pub const INK: Color = Color::hex(0x14172b);
pub const STEEL: Color = Color::hex(0x97a6cf);
pub const CYAN: Color = Color::hex(0x5ce8ef);
pub const GOLD: Color = Color::hex(0xf7c843);
pub const ORANGE: Color = Color::hex(0xff7b39);
pub const RED: Color = Color::hex(0xf2455f);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(15.0).align(Align::Center);
pub const LABEL: TextStyle = TextStyle::new(12.0).bold().color(STEEL).align(Align::Left);

pub const CONTROLS: &str = "{move.up} / {move.down} / {move.left} / {move.right}: walk       {fire}: stun       {use}: use       {pause}: pause";

pub const SPARKS: Particles = Particles::new(10)
    .speed(20.0..60.0)
    .lifetime(0.15..0.4)
    .sizes(2.0, 1.0)
    .color(GOLD)
    .squares()
    .layer(1);

pub fn theme() -> Theme {
    let heading = TextStyle::new(48.0).bold().shadow(ORANGE, vec2(0.0, 3.0));
    let theme = Theme::new(BODY).heading(heading).note(HINT).accent(CYAN).rounding(0.8);
    theme.panel(INK.faded(0.92), STEEL.faded(0.3)).shade(INK.faded(0.3))
}

/// Draws a line of text on a card of its own.
pub fn caption(canvas: &mut Canvas, text: &str, at: Vec2, style: &TextStyle) {
    let style = &canvas.readable(style).wrap(900.0);
    let size = style.measure(text) + vec2(24.0, 10.0);
    canvas.panel(Rect::centered(at, size));
    canvas.text(text, at, style);
}

/// Adds a pool of light around (0, 0), which in `Actor::draw` is the actor's centre.
pub fn glow(canvas: &mut Canvas, world: &View, radius: f32, color: Color) {
    let light = world.image("outpost/glow.png");
    let area = Rect::centered(Vec2::ZERO, Vec2::ONE * 2.0 * radius);
    canvas.blended(Blend::Add, |canvas| canvas.tinted(color, |it| it.image_in(&light, area)));
}
