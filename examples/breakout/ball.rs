//! The ball. The framework bounces it; this keeps its speed and its angle fun.

use crate::brick::Brick;
use crate::groups::{BALLS, BRICKS};
use crate::paddle::{self, Paddle};
use crate::power_up::Power;
use crate::score::Score;
use crate::wall::FIELD;
use crate::{effects, style};
use retake::prelude::*;

pub const RADIUS: f32 = 8.0;
/// Speeds are in pixels a second.
const TOP_SPEED: f32 = 600.0;
const SLOW_SPEED: f32 = 280.0;
const SPEED_UP_A_RETURN: f32 = 8.0;
/// The least share of its speed that is up or down, so it cannot shuttle between the walls.
const LEAST_CLIMB: f32 = 0.35;
/// Each bounce turns it by up to this many radians, so it cannot repeat a path for ever.
const WOBBLE: f32 = 0.04;
/// The radians between the balls of a split.
const SPLIT_ANGLE: f32 = 0.5;
const MOST_BALLS: usize = 9;
const FIRE_SECONDS: f32 = 6.0;

#[derive(Clone, Debug)]
pub struct Ball {
    speed: f32,
    /// The seconds for which it will go on burning through bricks.
    fire_left: f32,
}

impl Ball {
    /// Puts a new ball on the paddle, to be served at `speed`.
    pub fn place(world: &mut World, paddle: ActorId, speed: f32) {
        let body = Body::circle(RADIUS).ghost().scaled(0.0);
        let ball = world.spawn(Ball { speed, fire_left: 0.0 }, body);
        world.attach(ball, paddle, Vec2::UP * (paddle::HEIGHT / 2.0 + RADIUS + 1.0));
        world.schedule(ball, scale_to(1.0, 0.3).ease(Ease::OutBack));
    }

    pub fn serve(&mut self, body: &mut Body, world: &mut World) {
        world.detach(body.id());
        *body = self.in_flight(body.position, Vec2::UP.turned(world.random(-0.5..0.5)));
        world.play(Sound::JUMP.volume(0.6));
    }

    fn in_flight(&self, position: Vec2, direction: Vec2) -> Body {
        let body = Body::circle(RADIUS).at(position).moving(direction * self.speed);
        body.dynamic().bounce(1.0).groups(BALLS).mask(!BALLS).layer(1)
    }

    fn split(&self, body: &Body, world: &mut World) {
        for turn in [-SPLIT_ANGLE, SPLIT_ANGLE] {
            if world.count::<Ball>() < MOST_BALLS {
                let direction = body.velocity.normalized().turned(turn);
                world.spawn(self.clone(), self.in_flight(body.position, direction));
            }
        }
    }

    fn burn_bricks(body: &Body, world: &mut World) {
        let bricks: Vec<_> = world.near::<Brick>(body.position, RADIUS).map(Body::id).collect();
        for brick in bricks {
            world.with(brick, Brick::smash);
        }
    }

    fn is_on_fire(&self) -> bool {
        self.fire_left > 0.0
    }
}

fn is_waiting(ball: &Body) -> bool {
    ball.velocity == Vec2::ZERO
}

impl Actor for Ball {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if is_waiting(body) {
            return;
        }
        let mut direction = body.velocity.normalized();
        direction.y = direction.y.abs().max(LEAST_CLIMB).copysign(direction.y);
        body.velocity = direction.normalized() * self.speed;

        if self.is_on_fire() {
            self.fire_left -= world.dt();
            Self::burn_bricks(body, world);
        }
        body.mask = if self.is_on_fire() { !(BALLS | BRICKS) } else { !BALLS };
        effects::trail(world, body, self.is_on_fire());

        if body.position.y > FIELD.bottom() + RADIUS {
            effects::splash(world, body.position);
            world.remove(body.id());
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if !world.is::<Paddle>(contact.other) {
            body.velocity = body.velocity.turned(world.random(-WOBBLE..WOBBLE));
        } else if body.velocity.y > 0.0
            && let Some(direction) = world.with(contact.other, |paddle: &mut Paddle, own, world| {
                paddle.strike(own, body.position, world)
            })
        {
            self.speed = (self.speed + SPEED_UP_A_RETURN).min(TOP_SPEED);
            body.velocity = direction * self.speed;
            world.shared_mut::<Score>().streak = 0;
        }
    }

    fn hear(&mut self, body: &mut Body, message: &Message, world: &mut World) {
        match message.get() {
            Some(Power::Split) if !is_waiting(body) => self.split(body, world),
            Some(Power::Fire) => self.fire_left = FIRE_SECONDS,
            Some(Power::Slow) => self.speed = SLOW_SPEED,
            _ => {}
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let (core, halo) = match self.is_on_fire() {
            true => (style::YELLOW, style::ORANGE),
            false => (style::SNOW, style::BLUE.faded(0.6)),
        };
        canvas.tinted(halo, |canvas| canvas.image(&world.image("breakout/glow.png"), Vec2::ZERO));
        canvas.tinted(core, |canvas| {
            style::draw_fitted(canvas, &world.image("breakout/ball.png"), body);
        });
    }
}
