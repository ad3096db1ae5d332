//! Bricks, and how each kind breaks.

use crate::groups::BRICKS;
use crate::levels::Level;
use crate::score::Score;
use crate::wall::FIELD;
use crate::{effects, style};
use retake::prelude::*;

pub const SIZE: Vec2 = vec2(56.0, 24.0);
/// The room above the top row, in pixels, for a ball to rattle round in.
const HEADROOM: f32 = 48.0;
/// The seconds before a bomb's blast reaches its neighbours, so that a chain ripples.
const FUSE: f32 = 0.08;

/// Published when a brick breaks.
pub struct Broken {
    pub position: Vec2,
}

#[derive(Clone, Debug)]
pub enum Brick {
    Plain(Color),
    Tough { hits_left: u32 },
    Bomb,
}

/// Looks like a brick, but never breaks.
#[derive(Clone, Debug)]
pub struct Steel;

pub fn lay(level: &Level, world: &mut World) {
    let corner = FIELD.top_left() + vec2(0.0, HEADROOM) + SIZE / 2.0;
    for (row, line) in level.rows.iter().enumerate() {
        for (column, letter) in line.chars().enumerate() {
            let position = corner + SIZE * vec2(column as f32, row as f32);
            let body = Body::rect(SIZE.x, SIZE.y).at(position).solid().scaled(0.0);
            let id = match letter {
                '.' => continue,
                '#' => world.spawn(Steel, body),
                _ => world.spawn(Brick::from_letter(letter), body.groups(BRICKS)),
            };
            let delay = 0.03 * (row + column) as f32;
            world.schedule(id, wait(delay).then(scale_to(1.0, 0.35).ease(Ease::OutBack)));
        }
    }
}

impl Brick {
    fn from_letter(letter: char) -> Self {
        match letter {
            'r' => Self::Plain(style::RED),
            'o' => Self::Plain(style::ORANGE),
            'y' => Self::Plain(style::YELLOW),
            'g' => Self::Plain(style::GREEN),
            'b' => Self::Plain(style::BLUE),
            'v' => Self::Plain(style::VIOLET),
            '2' => Self::Tough { hits_left: 2 },
            '3' => Self::Tough { hits_left: 3 },
            '*' => Self::Bomb,
            _ => panic!("a level cannot have `{letter}` in it: see the list in levels.rs"),
        }
    }

    /// Breaks it, however tough it is.
    pub fn smash(&mut self, body: &mut Body, world: &mut World) {
        world.remove(body.id());
        world.publish(Broken { position: body.position });

        let score = world.shared_mut::<Score>();
        let (points, streak) = (score.add_brick(), score.streak);
        // Each brick of a streak is a whole tone higher.
        world.play(Sound::BLIP.pitch(0.7 * math::pow(2.0, streak as f32 / 6.0)));
        effects::float_text(world, format!("{points}"), body.position);

        match *self {
            Self::Plain(color) => effects::shatter(world, body.position, color),
            Self::Tough { .. } => effects::shatter(world, body.position, style::SNOW),
            Self::Bomb => Self::explode(body, world),
        }
    }

    fn explode(body: &Body, world: &mut World) {
        effects::explosion(world, body.position);
        let blast = body.bounds().grown(SIZE.y / 2.0);
        let neighbours: Vec<_> = world.within::<Brick>(blast).map(Body::id).collect();
        for id in neighbours {
            world.schedule(id, wait(FUSE).then(call(Brick::smash)));
        }
    }
}

impl Actor for Brick {
    fn create(&mut self, body: &mut Body, _: &mut World) {
        if let Self::Plain(color) = *self {
            body.color = color;
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        match self {
            Self::Tough { hits_left } if *hits_left > 1 => {
                *hits_left -= 1;
                flinch(body, contact, world);
                world.play(Sound::HIT.volume(0.6));
            }
            _ => self.smash(body, world),
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let path = match self {
            Self::Plain(_) => "breakout/brick.png",
            Self::Tough { hits_left: 1 } => "breakout/tough-1.png",
            Self::Tough { hits_left: 2 } => "breakout/tough-2.png",
            Self::Tough { .. } => "breakout/tough-3.png",
            Self::Bomb => "breakout/bomb.png",
        };
        style::draw_fitted(canvas, &world.image(path), body);
    }
}

impl Actor for Steel {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        flinch(body, contact, world);
        world.play(Sound::THUD.pitch(1.8).volume(0.6));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        style::draw_fitted(canvas, &world.image("breakout/steel.png"), body);
    }
}

fn flinch(body: &mut Body, contact: Contact, world: &mut World) {
    body.scale = Vec2::ONE * 0.85;
    world.schedule(body.id(), scale_to(1.0, 0.4).ease(Ease::OutElastic));
    effects::sparks(world, contact.point, -contact.normal, style::SNOW);
}
