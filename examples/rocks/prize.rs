//! What a saucer leaves behind: a triple shot, for the ship that reaches it.

use crate::ship::Ship;
use crate::target::{FRIENDLY, PRIZES};
use crate::{effects, style};
use retake::prelude::*;

const RADIUS: f32 = 20.0;
const STEADY_SECONDS: f32 = 7.0;
const BLINKING_SECONDS: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Prize;

impl Prize {
    pub fn spawn(world: &mut World, position: Vec2) {
        let body = Body::circle(RADIUS)
            .look(world.image("rocks/triple-shot.png"))
            .scaled(style::SPRITE_SCALE)
            .at(position)
            .moving(position.direction_to(world.screen().center()) * 30.0)
            .groups(PRIZES)
            .mask(FRIENDLY);
        let id = world.spawn(Prize, body);
        world.schedule(id, wait(STEADY_SECONDS).then(blink(8, BLINKING_SECONDS)).then(remove()));
    }
}

impl Actor for Prize {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.with(contact.other, Ship::arm_triple).is_some() {
            world.remove(body.id());
            world.play(Sound::POWER_UP);
            effects::ring(world, body.position, style::LIME);
            effects::float_text(world, "Triple shot!", body.position, style::LIME);
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let size = 140.0 + 20.0 * math::sin(6.0 * canvas.time());
        style::draw_glow(canvas, world, Vec2::ONE * size, style::LIME.faded(0.7));
        canvas.body(body);
    }
}
