//! The colours, lettering and evening sky that every screen shares.

use retake::draw::Backdrop;
use retake::{prelude::*, ui::Theme};

pub const INK: Color = Color::hex(0x221a38);
pub const CREAM: Color = Color::hex(0xfff4e0);
pub const GOLD: Color = Color::hex(0xffc94d);
pub const RED: Color = Color::hex(0xf2455f);

pub const BODY: TextStyle = TextStyle::new(18.0).bold().color(CREAM).align(Align::Center);
pub const HINT: TextStyle = TextStyle::new(14.0).color(CREAM).align(Align::Center);

pub const CONTROLS: &str = "{move.left} / {move.right}: run     {jump}: jump     {move.down}: drop     \
                            {lift}: lift, throw     {physics}: show physics     {pause}: pause";

pub const DUST: Particles = Particles::new(8)
    .direction(-math::PI / 2.0, math::PI)
    .area(vec2(20.0, 0.0))
    .speed(20.0..70.0)
    .lifetime(0.2..0.4)
    .sizes(6.0, 2.0)
    .color(CREAM)
    .squares();

pub fn theme() -> Theme {
    let heading = TextStyle::new(50.0).bold().color(CREAM).shadow(RED, vec2(0.0, 3.5));
    let theme = Theme::new(BODY).heading(heading).note(HINT).accent(GOLD);
    theme.panel(INK.faded(0.94), CREAM.faded(0.12)).shade(INK.faded(0.25))
}

pub fn add_sky(world: &mut World) {
    for (name, top, parallax) in
        [("sky", 0.0, 0.0), ("hills-far", 270.0, 0.15), ("hills-near", 360.0, 0.35)]
    {
        let layer = Backdrop::new(world.image(&format!("cubes/{name}.png")));
        world.add_backdrop(layer.at(vec2(0.0, top)).parallax(parallax).repeating(true, false));
    }
}
