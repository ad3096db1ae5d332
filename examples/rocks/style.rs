//! The colours, lettering and scenery that every screen shares.

use retake::draw::{Backdrop, Shader};
use retake::prelude::*;

pub const VOID: Color = Color::hex(0x080c1e);
pub const DUSK: Color = Color::hex(0x485070);
pub const STONE: Color = Color::hex(0x9a90a8);
pub const HAZE: Color = Color::hex(0x94a3c9);
pub const STARLIGHT: Color = Color::hex(0xeef3ff);
pub const TEAL: Color = Color::hex(0x4de1d2);
pub const AMBER: Color = Color::hex(0xffb648);
pub const PINK: Color = Color::hex(0xff5ca8);
pub const LIME: Color = Color::hex(0xb6f36b);

pub const HEADING: TextStyle = TextStyle::new(52.0).bold().color(STARLIGHT).align(Align::Center);
pub const STRONG: TextStyle = TextStyle::new(22.0).bold().color(STARLIGHT).align(Align::Center);
pub const SMALL: TextStyle = TextStyle::new(15.0).color(HAZE).align(Align::Center);

/// The sprites are drawn at half their size, so they stay sharp in a large window.
pub const SPRITE_SCALE: f32 = 0.5;
/// How long a change of scene takes, in seconds.
pub const TRANSITION: f32 = 0.5;

/// The point on the screen's middle line at this height.
pub const fn centered(y: f32) -> Vec2 {
    vec2(400.0, y)
}

pub fn color_of(player: PlayerId) -> Color {
    if player == PlayerId::One { TEAL } else { AMBER }
}

pub fn ship_of(player: PlayerId, world: &View) -> Image {
    world.image(if player == PlayerId::One {
        "rocks/ship-teal.png"
    } else {
        "rocks/ship-amber.png"
    })
}

pub fn add_sky(world: &mut World) {
    world.set_shader(Shader::bloom(18.0).with("threshold", 0.6).with("amount", 0.6));
    let far = Backdrop::new(world.image("rocks/stars-far.png"));
    let near = Backdrop::new(world.image("rocks/stars-near.png"));
    let planet = Backdrop::new(world.image("rocks/planet.png"));
    world.add_backdrop(far.moving(vec2(-2.0, 0.0)));
    world.add_backdrop(near.moving(vec2(-5.0, 0.0)));
    world.add_backdrop(planet.at(vec2(510.0, 340.0)).repeating(false, false));
}

pub fn menu<T: Clone>(y: f32) -> Menu<T> {
    Menu::new(centered(y)).style(STRONG).accent(TEAL).width(240.0)
}

/// Lists the keys of so many players, at the foot of the screen.
pub fn draw_controls(canvas: &mut Canvas, players: usize) {
    let keys = "Left / Right: turn     ·     Up: thrust     ·     Space: fire     ·     Esc: pause";
    // Over a network, each player has the first player's keys.
    if let Some(player) = canvas.local_player() {
        let text = if player == PlayerId::One {
            "Yours is the teal ship"
        } else {
            "Yours is the amber ship"
        };
        canvas.text(text, centered(550.0), &SMALL.color(color_of(player)));
        return canvas.text(keys, centered(574.0), &SMALL.color(color_of(player)));
    }
    let lines = [
        (TEAL, keys),
        (AMBER, "Second player     ·     A / D: turn     ·     W: thrust     ·     F: fire"),
    ];
    for (row, (color, line)) in lines.into_iter().take(players).enumerate() {
        canvas.text(line, centered(550.0 + 24.0 * row as f32), &SMALL.color(color));
    }
}

pub fn draw_glow(canvas: &mut Canvas, world: &View, size: Vec2, color: Color) {
    let glow = world.image("rocks/glow.png");
    canvas.tinted(color, |canvas| canvas.image_in(&glow, Rect::centered(Vec2::ZERO, size)));
}
