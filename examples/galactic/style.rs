//! The colours, lettering and starry sky that every screen shares.

use retake::draw::Backdrop;
use retake::prelude::*;

pub const SPACE: Color = Color::hex(0x0b0a1f);
pub const SLATE: Color = Color::hex(0x2c2952);
pub const MIST: Color = Color::hex(0x9aa5d4);
pub const CYAN: Color = Color::hex(0x4de3ff);
pub const PINK: Color = Color::hex(0xff4f9a);
pub const GOLD: Color = Color::hex(0xffc94d);
pub const LIME: Color = Color::hex(0x7be36a);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(13.0).color(MIST).align(Align::Center);

/// Draws large white letters with a coloured shadow.
pub fn heading(canvas: &mut Canvas, text: &str, at: Vec2, size: f32, shadow: Color) {
    let style = TextStyle::new(size).bold().align(Align::Center);
    canvas.text(text, at + vec2(0.0, size / 14.0), &style.clone().color(shadow));
    canvas.text(text, at, &style);
}

/// Adds three layers of stars. The nearest scrolls at `speed`, and the others look further away
/// because they are slower.
pub fn add_sky(world: &mut World, speed: f32) {
    for (name, nearness) in [("nebula", 0.15), ("stars-far", 0.4), ("stars-near", 1.0)] {
        let layer = Backdrop::new(world.image(&format!("galactic/{name}.png")));
        world.add_backdrop(layer.moving(Vec2::DOWN * speed * nearness).parallax(nearness));
    }
}
