//! One level in play: serving, losing a life, and moving on.

use crate::ball::Ball;
use crate::brick::{self, Brick, Broken};
use crate::demo::Demo;
use crate::ending::{Ending, Outcome};
use crate::hud::Hud;
use crate::levels::LEVELS;
use crate::paddle::Paddle;
use crate::power_up::{Capsule, Power};
use crate::score::{self, Score};
use crate::title::Title;
use crate::wall::{FIELD, Wall};
use crate::{effects, style};
use retake::actions::publish;
use retake::{prelude::*, ui::Pause};

/// Speeds are in pixels a second.
const SERVE_SPEED: f32 = 340.0;
const SPEED_UP_A_LEVEL: f32 = 20.0;
const CAPSULE_CHANCE: f32 = 0.11;
/// After this many seconds with no brick broken, help falls, so the last few are not a chore.
const HELP_AFTER: f32 = 9.0;
const CLEAR_BONUS: u32 = 1000;
/// The seconds between the end of a level and the next scene.
const LAST_LOOK: f32 = 1.6;

/// Publish this to serve the ball that waits on the paddle.
#[derive(Clone)]
pub struct Serve;

#[derive(Clone)]
struct Leave(Outcome);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Serving,
    Rally,
    Over(Outcome),
}

#[derive(Clone, Debug)]
pub struct Court {
    pub level: usize,
    pub phase: Phase,
    is_demo: bool,
    seconds_without_a_brick: f32,
}

impl Court {
    pub fn new_game() -> Self {
        Self { level: 0, phase: Phase::Serving, is_demo: false, seconds_without_a_brick: 0.0 }
    }

    pub fn demo(level: usize) -> Self {
        Self { level, is_demo: true, ..Self::new_game() }
    }

    fn place_ball(&mut self, world: &mut World) {
        if let Some(paddle) = world.first::<Paddle>().map(Body::id) {
            Ball::place(world, paddle, SERVE_SPEED + SPEED_UP_A_LEVEL * self.level as f32);
        }
        self.phase = Phase::Serving;
        self.seconds_without_a_brick = 0.0;
    }

    fn lose_life(&mut self, world: &mut World) {
        world.camera_mut().shake(10.0, 0.4);
        world.rumble(PlayerId::One, 0.8, 0.4);
        world.each::<Capsule>(|_, body, world| world.remove(body.id()));
        let score = world.shared_mut::<Score>();
        score.lives -= 1;
        score.streak = 0;
        if score.lives > 0 {
            world.play(Sound::DENY);
            self.place_ball(world);
        } else {
            world.play(Sound::LOSE);
            self.finish(Outcome::Lost, world);
        }
    }

    fn clear_level(&mut self, world: &mut World) {
        let score = world.shared_mut::<Score>();
        score.points += CLEAR_BONUS;
        score.streak = 0;
        world.play(Sound::WIN);
        world.schedule(None, every(0.2, run(effects::firework)));
        world.each::<Ball>(|_, body, world| {
            effects::sparks(world, body.position, Vec2::UP, style::SNOW);
            world.remove(body.id());
        });
        self.finish(Outcome::Won, world);
    }

    fn finish(&mut self, outcome: Outcome, world: &mut World) {
        self.phase = Phase::Over(outcome);
        world.schedule(None, wait(LAST_LOOK).then(publish(Leave(outcome))));
    }

    fn leave(&self, outcome: Outcome, world: &mut World) {
        if self.is_demo {
            world.go(Title::default()).fade(style::TRANSITION);
        } else if outcome == Outcome::Won && self.level + 1 < LEVELS.len() {
            let next = Self { level: self.level + 1, ..self.clone() };
            world.go(next).slide(Vec2::LEFT, style::TRANSITION);
        } else {
            world.go(Ending { outcome, level: self.level }).fade(style::TRANSITION);
        }
    }

    fn help_if_stuck(&mut self, world: &mut World) {
        self.seconds_without_a_brick += world.dt();
        if self.seconds_without_a_brick > HELP_AFTER {
            self.seconds_without_a_brick = 0.0;
            let position = vec2(world.random(200.0..600.0), FIELD.y + 20.0);
            Capsule::spawn(world, Power::Split, position);
        }
    }
}

impl Scene for Court {
    fn create(&mut self, world: &mut World) {
        if self.level == 0 || self.is_demo {
            world.share(Score::new(score::best(world)));
        }
        world.set_bounds(FIELD);
        style::add_backdrop(world, Vec2::ZERO);
        Wall::build(world);
        brick::lay(&LEVELS[self.level], world);
        Paddle::spawn(world);
        self.place_ball(world);

        world.add_listener(Hud::new(self.level, world));
        if self.is_demo {
            world.add_listener(Demo::default());
        }
    }

    fn input(&mut self, world: &mut World) {
        if self.is_demo {
            return;
        }
        if world.input().pressed("pause") {
            let pause = Pause::new().go("New game", Self::new_game()).footer(style::CONTROLS);
            world.push(pause.go("Back to title", Title::default()));
        } else if world.input().pressed("serve") {
            world.publish(Serve);
        }
    }

    fn update(&mut self, world: &mut World) {
        match self.phase {
            Phase::Over(_) => {}
            _ if world.count::<Brick>() == 0 => self.clear_level(world),
            _ if world.count::<Ball>() == 0 => self.lose_life(world),
            Phase::Rally => self.help_if_stuck(world),
            Phase::Serving => {}
        }
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        if message.is::<Serve>() && self.phase == Phase::Serving {
            self.phase = Phase::Rally;
            world.each(Ball::serve);
        } else if let Some(&Broken { position }) = message.get() {
            self.seconds_without_a_brick = 0.0;
            if world.dice().chance(CAPSULE_CHANCE) {
                let power = Power::random(world);
                Capsule::spawn(world, power, position);
            }
        } else if let Some(Power::Life) = message.get() {
            world.shared_mut::<Score>().add_life();
        } else if let Some(&Leave(outcome)) = message.get() {
            self.leave(outcome, world);
        }
    }

    fn dispose(&mut self, world: &mut World) {
        if !self.is_demo {
            world.save_best(score::BEST, world.shared::<Score>().points);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        match self.phase {
            Phase::Serving if !self.is_demo => {
                canvas.text(LEVELS[self.level].name, style::centered(385.0), &style::HEADING);
                if canvas.by_touch() {
                    return style::draw_prompt(canvas, "Tap to serve, and drag to move", 445.0);
                }
                style::draw_prompt(canvas, world.input().hint("Press {serve} to serve"), 445.0);
                canvas.text(
                    world.input().hint(style::CONTROLS),
                    style::centered(584.0),
                    &style::SMALL,
                );
            }
            Phase::Over(Outcome::Won) => {
                canvas.text("Level clear!", style::centered(385.0), &style::HEADING);
                style::draw_prompt(canvas, format_args!("+{CLEAR_BONUS}"), 445.0);
            }
            _ => {}
        }
    }
}
