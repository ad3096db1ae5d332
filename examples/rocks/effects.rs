//! Decoration: particles, shakes and floating words. None of it changes how the game goes.

use crate::style;
use retake::draw::Blend;
use retake::prelude::*;

const EMBER: Color = style::PINK.faded(0.0);

/// The remains of a rock. A larger one makes more, and a deeper noise.
pub fn rubble(world: &mut World, at: Vec2, radius: f32) {
    let chips = Particles::new(radius as u32 / 2 + 4).squares().spin(6.0).area(Vec2::ONE * radius);
    let chips =
        chips.speed(30.0..170.0).drag(1.5).lifetime(0.5..1.1).sizes(4.0 + radius / 8.0, 1.0);
    world.emit(&chips.color(style::STONE), at);
    let sparks =
        Particles::new(12).blend(Blend::Add).speed(120.0..340.0).drag(4.0).lifetime(0.2..0.5);
    world.emit(&sparks.colors(style::AMBER, EMBER), at);
    world.camera_mut().shake(radius / 9.0, 0.25);

    let pan = at.x / world.screen().center().x - 1.0;
    world.play(Sound::EXPLOSION.pitch(1.9 - radius / 42.0).volume(0.5).pan(0.6 * pan));
}

pub fn explosion(world: &mut World, at: Vec2, color: Color) {
    let flames =
        Particles::new(30).blend(Blend::Add).speed(20.0..220.0).drag(3.5).lifetime(0.4..0.9);
    world.emit(&flames.sizes(18.0, 2.0).colors(style::AMBER, EMBER), at);
    let scraps = Particles::new(18).squares().spin(9.0).speed(60.0..260.0).drag(1.5);
    world.emit(&scraps.lifetime(0.8..1.6).sizes(7.0, 2.0).color(color), at);
    ring(world, at, color);
    world.camera_mut().shake(12.0, 0.5);
    world.play(Sound::EXPLOSION.pitch(0.7));
}

pub fn ring(world: &mut World, at: Vec2, color: Color) {
    let dots = Particles::new(70).speed(380.0..400.0).drag(5.0).lifetime(0.5..0.55);
    world.emit(&dots.blend(Blend::Add).color(color), at);
}

pub fn exhaust(world: &mut World, at: Vec2, ship: &Body) {
    let puffs = Particles::new(2).direction(ship.angle + math::PI, 0.5).speed(120.0..220.0);
    let puffs = puffs.drift(ship.velocity).lifetime(0.15..0.4).sizes(6.0, 1.0).blend(Blend::Add);
    world.emit(&puffs.colors(style::AMBER, EMBER), at);
}

/// Shows a few words that rise and fade.
pub fn float_text(world: &mut World, text: impl Into<String>, at: Vec2, color: Color) {
    let body = Body::circle(0.0).at(at).color(color).ghost().layer(2);
    let id = world.spawn(FloatingText(text.into(), style::SMALL.bold()), body);
    let rise = move_by(Vec2::UP * 28.0, 0.9).ease(Ease::OutCubic);
    world.schedule(id, rise.and(fade_to(0.0, 0.9).ease(Ease::InCubic)).then(remove()));
}

/// Slides a heading in from the left, and out to the right.
pub fn banner(world: &mut World, text: String) {
    let (middle, aside) = (style::centered(170.0), vec2(550.0, 0.0));
    let body = Body::circle(0.0).at(middle - aside).color(style::STARLIGHT).ghost().layer(2);
    let id = world.spawn(FloatingText(text, style::HEADING), body);
    let enter = move_to(middle, 0.5).ease(Ease::OutCubic);
    let leave = move_to(middle + aside, 0.4).ease(Ease::InCubic);
    world.schedule(id, enter.then(wait(1.1)).then(leave).then(remove()));
}

#[derive(Clone, Debug)]
struct FloatingText(String, TextStyle);

impl Actor for FloatingText {
    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.text(&self.0, Vec2::ZERO, &self.1.clone().color(body.color));
    }
}
