//! Decoration: particles, shakes and floating words. None of it changes how the game goes.

use crate::{brick, style};
use retake::draw::Blend;
use retake::prelude::*;

const GRAVITY: Vec2 = vec2(0.0, 600.0);
const GLOWING: Particles = Particles::new(10).blend(Blend::Add);

pub fn shatter(world: &mut World, at: Vec2, color: Color) {
    let shards = Particles::new(12).squares().area(brick::SIZE).sizes(9.0, 2.0).spin(8.0);
    world.emit(&shards.speed(30.0..150.0).acceleration(GRAVITY).color(color), at);
    world.camera_mut().shake(1.5, 0.1);
}

pub fn sparks(world: &mut World, at: Vec2, direction: Vec2, color: Color) {
    let fan = GLOWING.direction(direction.angle(), 2.0).speed(80.0..240.0).lifetime(0.15..0.4);
    world.emit(&fan.color(color), at);
}

pub fn explosion(world: &mut World, at: Vec2) {
    let flames =
        Particles::new(28).blend(Blend::Add).speed(60.0..420.0).drag(5.0).lifetime(0.3..0.6);
    world.emit(&flames.sizes(24.0, 4.0).colors(style::ORANGE, style::RED.faded(0.0)), at);
    world.camera_mut().shake(7.0, 0.3);
    world.play(Sound::EXPLOSION.volume(0.7));
}

pub fn trail(world: &mut World, ball: &Body, on_fire: bool) {
    let puff = Particles::new(1).blend(Blend::Add).speed(0.0..0.0).lifetime(0.25..0.25);
    let puff = match on_fire {
        true => puff.speed(10.0..60.0).sizes(22.0, 4.0).color(style::ORANGE),
        false => puff.sizes(13.0, 3.0).color(style::BLUE.faded(0.3)),
    };
    world.emit(&puff, ball.position);
}

/// Marks where a ball was lost.
pub fn splash(world: &mut World, at: Vec2) {
    let drops = Particles::new(24).direction(Vec2::UP.angle(), 1.2).speed(150.0..400.0);
    world.emit(&drops.acceleration(GRAVITY).sizes(7.0, 2.0).color(style::RED), at);
}

pub fn firework(world: &mut World) {
    let at = vec2(world.random(80.0..720.0), world.random(80.0..360.0));
    let color = *world.dice().pick(&style::RAINBOW);
    let stars =
        Particles::new(60).blend(Blend::Add).speed(80.0..320.0).drag(3.0).lifetime(0.6..1.2);
    world.emit(&stars.acceleration(GRAVITY / 6.0).sizes(6.0, 2.0).color(color), at);
    world.play(Sound::POP.volume(0.4).pitch(world.random(0.7..1.3)));
}

/// Shows a few words that rise and fade.
pub fn float_text(world: &mut World, text: impl Into<String>, at: Vec2) {
    let id = world.spawn(FloatingText(text.into()), Body::circle(0.0).at(at).ghost().layer(2));
    let rise = move_by(Vec2::UP * 28.0, 0.8).ease(Ease::OutCubic);
    world.schedule(id, rise.and(fade_to(0.0, 0.8).ease(Ease::InCubic)).then(remove()));
}

#[derive(Clone, Debug)]
struct FloatingText(String);

impl Actor for FloatingText {
    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        // The shadow keeps it readable over a bright brick.
        canvas.text(&self.0, vec2(1.0, 1.5), &style::SMALL.bold().color(style::NIGHT));
        canvas.text(&self.0, Vec2::ZERO, &style::SMALL.bold().color(style::SNOW));
    }
}
