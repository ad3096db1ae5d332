//! The colours and lettering that every screen shares.

use retake::draw::{Backdrop, Text};
use retake::{prelude::*, ui::Theme};

pub const NIGHT: Color = Color::hex(0x0c0a1d);
pub const SLATE: Color = Color::hex(0x353164);
pub const MIST: Color = Color::hex(0x9d9ac8);
pub const SNOW: Color = Color::hex(0xf4f3ff);
pub const RED: Color = Color::hex(0xff5d73);
pub const ORANGE: Color = Color::hex(0xff9f45);
pub const YELLOW: Color = Color::hex(0xffd95a);
pub const GREEN: Color = Color::hex(0x5ee6a8);
pub const BLUE: Color = Color::hex(0x4cc9f0);
pub const VIOLET: Color = Color::hex(0xa78bfa);
pub const RAINBOW: [Color; 6] = [RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET];

pub const HEADING: TextStyle = TextStyle::new(52.0).bold().color(SNOW).align(Align::Center);
pub const STRONG: TextStyle = TextStyle::new(22.0).bold().color(SNOW).align(Align::Center);
pub const SMALL: TextStyle = TextStyle::new(15.0).color(MIST).align(Align::Center);

pub const CONTROLS: &str =
    "{move.left} / {move.right} or mouse: move    ·    {serve}: serve    ·    {pause}: pause";

/// How long a change of scene takes, in seconds.
pub const TRANSITION: f32 = 0.5;

/// The point on the screen's middle line at this height.
pub const fn centered(y: f32) -> Vec2 {
    vec2(400.0, y)
}

pub fn add_backdrop(world: &mut World, velocity: Vec2) {
    world.add_backdrop(Backdrop::new(world.image("breakout/backdrop.png")).moving(velocity));
}

pub fn theme() -> Theme {
    let theme = Theme::new(STRONG).heading(HEADING).note(SMALL);
    theme.accent(YELLOW).panel(NIGHT, SLATE).shade(NIGHT.faded(0.6))
}

/// Draws a line that pulses to catch the eye.
pub fn draw_prompt(canvas: &mut Canvas, text: impl Text, y: f32) {
    let glow = 0.75 + 0.25 * math::sin(4.0 * canvas.time());
    canvas.text(text, centered(y), &canvas.readable(&STRONG).color(YELLOW.faded(glow)));
}

/// Draws a picture at the size of a body's shape, in the body's colour.
pub fn draw_fitted(canvas: &mut Canvas, image: &Image, body: &Body) {
    let area = Rect::centered(Vec2::ZERO, body.size());
    canvas.tinted(body.color, |canvas| canvas.image_in(image, area));
}
