//! What ships and saucers fire.

use crate::{style, target};
use retake::prelude::*;

const RADIUS: f32 = 4.0;
/// How far a shot flies, in pixels.
const RANGE: f32 = 500.0;

#[derive(Clone, Debug)]
pub struct Shot {
    /// `None` for a saucer's.
    pub by: Option<PlayerId>,
}

impl Shot {
    pub fn fire(self, world: &mut World, from: Vec2, velocity: Vec2) {
        let body = Body::circle(RADIUS).at(from).moving(velocity).angle(velocity.angle());
        let body = body.lifetime(RANGE / velocity.length());
        let body = match self.by {
            Some(player) => target::friendly(body).color(style::color_of(player)).edge(Edge::Wrap),
            None => target::hostile(body).color(style::PINK).edge(Edge::Remove),
        };
        world.spawn(self, body);
    }
}

impl Actor for Shot {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if target::strike(world, contact.other, self.by) {
            world.remove(body.id());
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        style::draw_glow(canvas, world, vec2(44.0, 26.0), body.color);
        canvas.line(vec2(-7.0, 0.0), vec2(3.0, 0.0), 5.0, body.color);
        canvas.circle(vec2(2.0, 0.0), 2.0, style::STARLIGHT);
    }
}
