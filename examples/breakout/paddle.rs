//! The paddle, steered by keys, a gamepad or the mouse.

use crate::groups::PADDLE;
use crate::power_up::Power;
use crate::wall::FIELD;
use crate::{effects, style};
use retake::prelude::*;

pub const HEIGHT: f32 = 16.0;
pub const TOP: f32 = 548.0;
/// How far from straight up the paddle's very end sends the ball, in radians.
pub const WIDEST_ANGLE: f32 = 1.1;
const WIDTH: f32 = 108.0;
const WIDE_WIDTH: f32 = 168.0;
const WIDE_SECONDS: f32 = 15.0;
/// Speeds are in pixels a second.
const GROWTH: f32 = 240.0;
const KEY_SPEED: f32 = 660.0;
const GLIDE_SPEED: f32 = 1800.0;
/// It takes a moment to reach full speed, so that a tap of a key makes a fine adjustment.
const ACCELERATION: f32 = 7000.0;

#[derive(Clone, Debug, Default)]
pub struct Paddle {
    /// The x that it glides to while no key is steering it.
    pub target: Option<f32>,
    wide_left: f32,
}

impl Paddle {
    pub fn spawn(world: &mut World) {
        let body = Body::rect(WIDTH, HEIGHT).at(style::centered(TOP + HEIGHT / 2.0));
        world.spawn(Paddle::default(), body.groups(PADDLE).edge(Edge::Stop).color(style::BLUE));
    }

    /// Hits a ball, and gives its new direction: the further from the middle, the more sideways.
    pub fn strike(&mut self, body: &mut Body, ball: Vec2, world: &mut World) -> Vec2 {
        let off_center = ((ball.x - body.position.x) / (body.size().x / 2.0)).clamp(-1.0, 1.0);
        let direction = Vec2::UP.turned(off_center * WIDEST_ANGLE);

        body.scale = Vec2::ONE * 1.15;
        world.schedule(body.id(), scale_to(1.0, 0.4).ease(Ease::OutElastic));
        effects::sparks(world, ball, direction, style::BLUE);
        world.play(Sound::BOUNCE.pan((ball.x - FIELD.center().x) / FIELD.width));
        direction
    }

    fn steer(&mut self, body: &mut Body, world: &World) {
        let input = world.input();
        let push = input.axis("move.left", "move.right");
        if push != 0.0 {
            self.target = None;
        } else if input.pointer_moved() {
            self.target = Some(input.pointer().x);
        }
        body.velocity.x = match self.target {
            Some(x) => ((x - body.position.x) / world.dt() / 2.0).clamp(-GLIDE_SPEED, GLIDE_SPEED),
            None => math::approach(body.velocity.x, push * KEY_SPEED, ACCELERATION * world.dt()),
        };
    }
}

impl Actor for Paddle {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.steer(body, world);

        self.wide_left -= world.dt();
        let wanted = if self.wide_left > 0.0 { WIDE_WIDTH } else { WIDTH };
        let width = math::approach(body.size().x, wanted, GROWTH * world.dt());
        body.reshape(Body::rect(width, HEIGHT));
    }

    fn hear(&mut self, _: &mut Body, message: &Message, _: &mut World) {
        if let Some(Power::Wide) = message.get() {
            self.wide_left = WIDE_SECONDS;
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let whole = Rect::centered(Vec2::ZERO, body.size());
        canvas.tinted(body.color.faded(0.35), |canvas| {
            canvas.image_in(&world.image("breakout/glow.png"), whole.grown(30.0));
        });
        canvas.rounded_rect(whole, HEIGHT / 2.0, body.color);
        let middle = Rect::centered(Vec2::ZERO, body.size() - vec2(36.0, 0.0));
        canvas.rect(middle, style::SNOW);
        canvas
            .rect(Rect::between(vec2(middle.x, HEIGHT / 4.0), middle.bottom_right()), style::MIST);
    }
}
