//! The colours, lettering and starry sky that every screen shares.

use retake::draw::Backdrop;
use retake::{prelude::*, ui::Theme};

pub const SPACE: Color = Color::hex(0x0b0a1f);
pub const SLATE: Color = Color::hex(0x2c2952);
pub const MIST: Color = Color::hex(0x9aa5d4);
pub const CYAN: Color = Color::hex(0x4de3ff);
pub const PINK: Color = Color::hex(0xff4f9a);
pub const GOLD: Color = Color::hex(0xffc94d);
pub const LIME: Color = Color::hex(0x7be36a);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(13.0).color(MIST).align(Align::Center);
pub const CONTROLS: &str = "Keys, mouse or gamepad: steer     {fire}: fire     {pause}: pause";

/// Large white letters with a coloured shadow.
pub const fn heading(size: f32, shadow: Color) -> TextStyle {
    TextStyle::new(size).bold().align(Align::Center).shadow(shadow, vec2(0.0, size / 14.0))
}

pub fn theme() -> Theme {
    let theme = Theme::new(BODY).heading(heading(44.0, PINK)).note(HINT);
    theme.accent(CYAN).panel(SPACE.faded(0.94), SLATE).shade(SPACE.faded(0.4))
}

/// Adds three layers of stars. The nearest scrolls at `speed`, and the others look further away
/// because they are slower.
pub fn add_sky(world: &mut World, speed: f32) {
    for (name, nearness) in [("nebula", 0.15), ("stars-far", 0.4), ("stars-near", 1.0)] {
        let layer = Backdrop::new(world.image(&format!("galactic/{name}.png")));
        world.add_backdrop(layer.moving(Vec2::DOWN * speed * nearness).parallax(nearness));
    }
}
