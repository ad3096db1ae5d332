//! Whole ticks of actors, with contacts off and on: as a real run has them, and bare.

use crate::bodies::{self, WINDOW_LIMIT};
use crate::samples::Samples;
use retake::{prelude::*, testing::Playtest};
use serde_json::{Value, json};

/// A power of two, so that a speed times the time step is exact.
const TICK_RATE: u32 = 64;

#[derive(Clone, Debug)]
pub struct Empty;

impl Scene for Empty {}

#[derive(Clone, Debug)]
struct Bouncer {
    limit: Vec2,
}

impl Actor for Bouncer {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        bodies::turn_back(body.position, &mut body.velocity, self.limit);
    }
}

/// A bouncer that is told of its contacts.
#[derive(Clone, Debug)]
struct Toucher {
    bouncer: Bouncer,
    touches: u32,
}

impl Actor for Toucher {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.bouncer.update(body, world);
    }

    fn touch(&mut self, _: &mut Body, _: Contact, _: &mut World) {
        self.touches += 1;
    }
}

fn scattered(count: usize, limit: Vec2, actor: impl Actor, shape: Body) -> Playtest {
    let mut game = Game::new("Bench").tick_rate(TICK_RATE).test(Empty);
    game.act(|world| {
        for (position, step) in bodies::scatter(count, limit) {
            world.spawn(actor.clone(), shape.clone().at(position).moving(step * TICK_RATE as f32));
        }
    });
    game
}

pub fn ghosts(count: usize) -> Playtest {
    scattered(count, WINDOW_LIMIT, Bouncer { limit: WINDOW_LIMIT }, Body::rect(32.0, 32.0).ghost())
}

pub fn colliders(count: usize) -> Playtest {
    let limit = collision_area(count);
    scattered(count, limit, Bouncer { limit }, Body::rect(8.0, 8.0))
}

/// It grows with the count, so the density is always that of 10,000 in 2000 x 2000.
fn collision_area(count: usize) -> Vec2 {
    Vec2::ONE * ((20.0 * (count as f32).sqrt()).round() - 8.0)
}

/// A real run takes the game's checksum after each tick, for its take.
fn tick(game: &mut Playtest, is_real: bool) {
    game.run(1);
    std::hint::black_box(is_real.then(|| game.checksum()));
}

/// In a real tick, each actor has a sprite.
pub fn update(count: usize, is_real: bool) -> Value {
    let sprite = Body::sprite(Image::from_fn(32, 32, |_, _| Color::WHITE)).ghost();
    let mut game = match is_real {
        true => scattered(count, WINDOW_LIMIT, Bouncer { limit: WINDOW_LIMIT }, sprite),
        false => ghosts(count),
    };
    let times = Samples::of(|| tick(&mut game, is_real));
    let [p10, median, p90] =
        [10, 50, 90].map(|percent| times.percentile(percent) * 1e6 / count as f64);
    let checksum = bodies::checksum(game.bodies::<Bouncer>().map(|body| body.position));
    let summing = Samples::of(|| _ = std::hint::black_box(game.checksum())).percentile(50);
    json!({
        "ns_per_entity": median,
        "p10": p10,
        "p90": p90,
        "tick_ms": times.percentile(50),
        "summing_ns_per_entity": summing * 1e6 / count as f64,
        "checksum": checksum,
    })
}

/// In a real tick, each actor has a `touch`.
pub fn collide(count: usize, is_real: bool) -> Value {
    let (limit, mut pairs) = (collision_area(count), 0);
    let toucher = Toucher { bouncer: Bouncer { limit }, touches: 0 };
    let mut game = match is_real {
        true => scattered(count, limit, toucher, Body::rect(8.0, 8.0)),
        false => colliders(count),
    };
    let times = Samples::of(|| {
        tick(&mut game, is_real);
        pairs += game.contact_count();
    });
    let ([p10, median, p90], mean) = (
        [10, 50, 90].map(|percent| times.percentile(percent)),
        times.total() / times.count() as f64,
    );
    json!({ "tick_ms": median, "p10": p10, "p90": p90, "mean": mean, "checksum": pairs })
}
