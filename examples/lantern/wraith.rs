//! A cold spirit that drifts toward the keeper, and burns away in the lantern's beam.

use crate::keeper::Keeper;
use retake::actions::shade_to;
use retake::draw::{Gradient, Light, Shader};
use retake::prelude::*;

const PALE: Color = Color::hex(0x9fe8ff);
const SPEED: f32 = 72.0;
/// The seconds in the beam that it can bear.
const ENDURANCE: f32 = 0.6;
/// What its touch adds to the keeper's cold.
const CHILL: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Wraith {
    burnt: f32,
}

impl Wraith {
    pub fn spawn(world: &mut World, position: Vec2) {
        let shader =
            Shader::wave(2.0).with("length", 20.0).then(Shader::dissolve(0.0).with("size", 6.0));
        let light = Light::point(60.0, PALE).shadows(false);
        world.spawn(
            Self::default(),
            Body::circle(10.0).at(position).layer(2).shader(shader).light(light),
        );
    }

    fn vanish(&mut self, body: &mut Body, world: &mut World) {
        (self.burnt, body.velocity) = (ENDURANCE, Vec2::ZERO);
        world.schedule(
            body.id(),
            shade_to("amount", 1.0, 0.5).then(fade_to(0.0, 0.3)).then(remove()),
        );
    }
}

impl Actor for Wraith {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let Some(keeper) = world.first::<Keeper>().filter(|_| self.burnt < ENDURANCE) else {
            return;
        };
        let in_beam = Keeper::shines_on(keeper, body.position, world);
        // Walls do not stop it, but they do hide it from the beam.
        body.velocity =
            body.position.direction_to(keeper.position) * SPEED * if in_beam { 0.3 } else { 1.0 };
        self.burnt += if in_beam { world.dt() } else { 0.0 };
        if let Some(shader) = body.shader_mut() {
            shader.set("amount", 0.4 * self.burnt / ENDURANCE);
        }
        if self.burnt >= ENDURANCE {
            world.play(Sound::WHOOSH);
            self.vanish(body, world);
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if let Some(keeper) =
            world.get_mut::<Keeper>(contact.other).filter(|_| self.burnt < ENDURANCE)
        {
            keeper.cold = (keeper.cold + CHILL).min(1.0);
            world.camera_mut().shake(6.0, 0.3);
            world.play(Sound::HIT);
            self.vanish(body, world);
        }
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        let shroud = Gradient::linear(
            vec2(0.0, -8.0),
            vec2(0.0, 22.0),
            &[Color::hex(0x2a3f8f), Color::hex(0x3f78c8), PALE.faded(0.0)],
        );
        canvas.rounded_rect(Rect::new(-11.0, -16.0, 22.0, 44.0), 11.0, shroud);
        for x in [-4.5, 4.5] {
            canvas.ellipse(vec2(x, -5.0), vec2(2.4, 3.6), Color::WHITE);
        }
    }
}
