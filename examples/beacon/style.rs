//! The colours, lettering and glitter that the whole game shares.

use retake::draw::{Blend, Vertex};
use retake::{prelude::*, ui::Theme};

pub const INK: Color = Color::hex(0x241a33);
pub const CREAM: Color = Color::hex(0xfff2d8);
pub const GOLD: Color = Color::hex(0xffc24f);
pub const FLAME: Color = Color::hex(0xffd9a0);
pub const LIME: Color = Color::hex(0xd0f070);
pub const TEAL: Color = Color::hex(0x5fe8d0);
pub const ROPE: Color = Color::hex(0xd8b088);

pub const WORDS: TextStyle = TextStyle::new(11.0).bold().color(CREAM).align(Align::Center);

pub const CONTROLS: &str =
    "{move.left} / {move.right}: run     {jump}: jump     {move.up}: talk     {retry}: retry";

pub const DUST: Particles = Particles::new(8)
    .direction(-math::PI / 2.0, math::PI)
    .area(vec2(10.0, 0.0))
    .speed(15.0..50.0)
    .lifetime(0.2..0.45)
    .sizes(3.0, 1.0)
    .color(Color::hex(0xe0c8b8))
    .squares();

pub const SPARKS: Particles = Particles::new(20)
    .speed(25.0..110.0)
    .drag(2.5)
    .lifetime(0.4..0.9)
    .sizes(3.0, 0.5)
    .color(GOLD)
    .squares()
    .layer(5);

pub const SPORES: Particles = SPARKS.color(Color::hex(0xffb0e8));

pub fn theme() -> Theme {
    let heading = TextStyle::new(22.0).bold().color(GOLD);
    let theme = Theme::new(WORDS).heading(heading).note(TextStyle::new(9.0).color(CREAM));
    theme
        .accent(GOLD)
        .panel(INK.faded(0.92), CREAM.faded(0.25))
        .shade(Color::TRANSPARENT)
        .rounding(0.6)
}

/// A halo. Unlike a light, it shows by day too.
pub fn draw_glow(canvas: &mut Canvas, world: &View, centre: Vec2, radius: f32, color: Color) {
    let (glow, area) = (world.image("beacon/glow.png"), Vec2::ONE * 2.0 * radius);
    canvas.blended(Blend::Add, |canvas| {
        canvas.tinted(color.faded(0.6), |it| it.image_in(&glow, Rect::centered(centre, area)));
    });
}

/// The lighthouse's two beams, which shorten as they swing toward the eye.
pub fn draw_beam(canvas: &mut Canvas, lamp: Vec2, spread: f32, seconds: f32) {
    let reach = 520.0 * math::cos(0.8 * seconds);
    let tip = |x, y| Vertex::at(lamp + vec2(x, y)).color(FLAME.faded(0.0));
    let source = Vertex::at(lamp).color(FLAME.faded(0.75));
    let beams = [reach, -reach].map(|x| [source, tip(x, -spread), tip(x, spread)]);
    canvas.blended(Blend::Add, |canvas| canvas.triangles(&beams));
}
