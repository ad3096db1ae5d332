//! A fire that the keeper lights by walking up to it.

use crate::keeper::Keeper;
use crate::night::Kindled;
use retake::actions::tween;
use retake::draw::{Gradient, Light};
use retake::prelude::*;

const FIRE: Color = Color::hex(0xffa550);
const EMBER: Color = Color::hex(0xff5a30);
const SPARKS: Particles =
    Particles::new(1).speed(8.0..36.0).sizes(4.0, 0.5).colors(Color::YELLOW, EMBER);

#[derive(Clone, Debug, Default)]
pub struct Brazier {
    pub is_lit: bool,
    /// From 0, for embers, to 1.
    blaze: f32,
}

impl Actor for Brazier {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if !self.is_lit && world.near::<Keeper>(body.position, 24.0).next().is_some() {
            self.is_lit = true;
            world.schedule(
                body.id(),
                tween(|it: &mut Self| &mut it.blaze, 1.0, 0.7).ease(Ease::OutBack),
            );
            world.publish(Kindled(body.position));
        }
        if self.is_lit && world.tick().is_multiple_of(3) {
            world.emit(&SPARKS, body.position);
        }
        let time = world.time() + body.position.x;
        let flicker = 1.0 + 0.04 * math::sin(time * 11.0) + 0.03 * math::sin(time * 17.3);
        let radius = math::lerp(48.0, 240.0, self.blaze) * flicker;
        body.set_light(
            Light::point(radius, EMBER.lerp(FIRE, self.blaze)).intensity(0.7 + 0.6 * self.blaze),
        );
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        if canvas.camera_number() > 0 {
            return canvas.circle(Vec2::ZERO, 24.0, if self.is_lit { Color::WHITE } else { EMBER });
        }
        canvas.circle(Vec2::ZERO, 13.0, Color::hex(0x2c2632));
        canvas.circle(Vec2::ZERO, 13.0, Color::hex(0x8a7a78).outline(2.5));
        let colors =
            [EMBER.lerp(Color::WHITE, self.blaze), EMBER.lerp(FIRE, self.blaze), EMBER.faded(0.0)];
        let radius = 8.0 + 5.0 * self.blaze;
        canvas.circle(Vec2::ZERO, radius, Gradient::radial(Vec2::ZERO, radius, &colors));
    }
}
