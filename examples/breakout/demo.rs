//! A listener that plays the court by itself, until someone presses a key.

use crate::ball::{self, Ball};
use crate::brick::{Brick, Steel};
use crate::court::{Court, Serve};
use crate::paddle::{self, Paddle};
use crate::style;
use crate::title::Title;
use crate::wall::FIELD;
use retake::actions::publish;
use retake::prelude::*;

const SECONDS: f32 = 40.0;
/// In pixels a second: about what a person manages.
const HAND_SPEED: f32 = 620.0;

#[derive(Clone, Debug)]
pub struct Demo {
    /// Where it has the mouse, so to speak.
    hand: f32,
}

impl Default for Demo {
    fn default() -> Self {
        Self { hand: FIELD.center().x }
    }
}

impl Scene for Demo {
    fn create(&mut self, world: &mut World) {
        world.schedule(None, every(1.0, publish(Serve)));
    }

    fn input(&mut self, world: &mut World) {
        if world.input().pressed("serve") {
            world.go(Court::new_game()).fade(style::TRANSITION);
        } else if !world.input().presses().is_empty() || world.time() > SECONDS {
            world.go(Title::default()).fade(style::TRANSITION);
        }
    }

    fn update(&mut self, world: &mut World) {
        if let Some(x) = best_paddle_x(world) {
            self.hand = math::approach(self.hand, x, HAND_SPEED * world.dt());
        }
        world.each::<Paddle>(|paddle, _, _| paddle.target = Some(self.hand));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.text("Demo", style::centered(385.0), &style::HEADING.color(style::SNOW.faded(0.3)));
        let prompt = if canvas.by_touch() { "Tap to play" } else { "Press {serve} to play" };
        style::draw_prompt(canvas, world.input().hint(prompt), 445.0);
    }
}

/// Where the paddle should be to send the next ball toward a brick. `None` while no ball falls.
pub fn best_paddle_x(world: &View) -> Option<f32> {
    let seconds_away =
        |ball: &Body| (paddle::TOP - ball::RADIUS - ball.position.y) / ball.velocity.y;
    let falling = world.bodies::<Ball>().filter(|ball| ball.velocity.y > 0.0);
    let in_reach = falling.filter(|ball| ball.position.y < paddle::TOP);
    let ball = in_reach.min_by(|a, b| seconds_away(a).total_cmp(&seconds_away(b)))?;

    let x = between_walls(ball.position.x + ball.velocity.x * seconds_away(ball));
    let off_center = (aim(world, vec2(x, paddle::TOP)) / paddle::WIDEST_ANGLE).clamp(-0.8, 0.8);
    Some(x - off_center * world.first::<Paddle>()?.size().x / 2.0)
}

/// The turn from straight up toward a low brick. If steel hides them all, it tries its luck.
fn aim(world: &View, from: Vec2) -> f32 {
    let bricks = world.bodies::<Brick>().map(|brick| brick.position);
    let in_sight = bricks.filter(|&brick| world.ray::<Steel>(from, brick).is_none());
    let luck = math::sin(world.time());
    in_sight.last().map_or(luck, |brick| {
        math::turn_between(Vec2::UP.angle(), (brick - from).angle()) + 0.05 * luck
    })
}

/// Folds an x back into the field, as bouncing off the walls would.
fn between_walls(x: f32) -> f32 {
    let room = FIELD.grown(-ball::RADIUS);
    room.right() - ((x - room.x).rem_euclid(2.0 * room.width) - room.width).abs()
}
