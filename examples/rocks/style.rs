//! The colours, lettering and scenery that every screen shares.

use retake::draw::{Backdrop, Shader};
use retake::{prelude::*, ui::Theme};

pub const VOID: Color = Color::hex(0x080c1e);
pub const DUSK: Color = Color::hex(0x485070);
pub const STONE: Color = Color::hex(0x9a90a8);
pub const HAZE: Color = Color::hex(0x94a3c9);
pub const STARLIGHT: Color = Color::hex(0xeef3ff);
pub const TEAL: Color = Color::hex(0x4de1d2);
pub const AMBER: Color = Color::hex(0xffb648);
pub const PINK: Color = Color::hex(0xff5ca8);
pub const VIOLET: Color = Color::hex(0xb48cff);
pub const LIME: Color = Color::hex(0xb6f36b);

pub const HEADING: TextStyle = TextStyle::new(52.0).bold().color(STARLIGHT).align(Align::Center);
pub const STRONG: TextStyle = TextStyle::new(22.0).bold().color(STARLIGHT).align(Align::Center);
pub const SMALL: TextStyle = TextStyle::new(15.0).color(HAZE).align(Align::Center);

/// The sprites are drawn at half their size, so they stay sharp in a large window.
pub const SPRITE_SCALE: f32 = 0.5;

pub const CONTROLS: &str = "{fly.left} / {fly.right}: turn    ·    {fly.up}: thrust    ·    {fire}: fire    ·    {pause}: pause";

/// The point on the screen's middle line at this height.
pub const fn centered(y: f32) -> Vec2 {
    vec2(400.0, y)
}

/// Each player's colour, and its name.
const LIVERIES: [(Color, &str); 4] =
    [(TEAL, "teal"), (AMBER, "amber"), (VIOLET, "violet"), (LIME, "lime")];

pub fn color_of(player: PlayerId) -> Color {
    LIVERIES[player as usize].0
}

pub fn ship_of(player: PlayerId, world: &View) -> Image {
    world.image(&format!("rocks/ship-{}.png", LIVERIES[player as usize].1))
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

pub fn theme() -> Theme {
    let theme = Theme::new(STRONG).heading(HEADING).note(SMALL);
    theme.accent(TEAL).panel(VOID, DUSK).shade(VOID.faded(0.55))
}

/// Lists the keys of so many players, at the foot of the screen.
pub fn draw_controls(canvas: &mut Canvas, players: usize, world: &View) {
    let keys_of = |player| world.input().player(player);
    // Over a network, each player has the first player's keys.
    if let Some(player) = canvas.local_player() {
        let (ship, style) = (LIVERIES[player as usize].1, SMALL.color(color_of(player)));
        canvas.text(format_args!("Yours is the {ship} ship"), centered(550.0), &style);
        return canvas.text(keys_of(PlayerId::One).hint(CONTROLS), centered(574.0), &style);
    }
    // A touch screen's buttons bear their names.
    if canvas.by_touch() {
        return;
    }
    for (&player, y) in PlayerId::ALL[..players].iter().zip([550.0, 574.0]) {
        canvas.text(keys_of(player).hint(CONTROLS), centered(y), &SMALL.color(color_of(player)));
    }
}

pub fn draw_glow(canvas: &mut Canvas, world: &View, size: Vec2, color: Color) {
    let glow = world.image("rocks/glow.png");
    canvas.tinted(color, |canvas| canvas.image_in(&glow, Rect::centered(Vec2::ZERO, size)));
}
