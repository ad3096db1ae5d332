//! The frame round three sides of the field.

use crate::style;
use retake::prelude::*;

/// Where the ball can go. It is open at the bottom.
pub const FIELD: Rect = Rect::new(36.0, 60.0, 728.0, 540.0);
const THICKNESS: f32 = 8.0;

#[derive(Clone, Debug)]
pub struct Wall;

impl Wall {
    pub fn build(world: &mut World) {
        let outer = FIELD.grown(THICKNESS);
        // The sides run on below the screen, so that a shake does not show their ends.
        let left = Rect::new(outer.x, outer.y, THICKNESS, outer.height + 50.0);
        let right = left.moved(Vec2::RIGHT * (FIELD.width + THICKNESS));
        let top = Rect::new(outer.x, outer.y, outer.width, THICKNESS);
        for side in [left, right, top] {
            let body = Body::rect(side.width, side.height).at(side.center());
            world.spawn(Wall, body.solid().color(style::SLATE));
        }
    }
}

impl Actor for Wall {
    fn touch(&mut self, body: &mut Body, _: Contact, world: &mut World) {
        body.color = style::SLATE.lerp(style::VIOLET, 0.5);
        world.cancel_actions(body.id());
        world.schedule(body.id(), tint_to(style::SLATE, 0.3));
        world.play(Sound::CLICK.volume(0.5));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.rounded_rect(Rect::centered(Vec2::ZERO, body.size()), THICKNESS / 2.0, body.color);
    }
}
