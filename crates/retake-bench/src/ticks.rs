//! Whole ticks of actors, with contacts off and on.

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

fn bouncers(count: usize, limit: Vec2, shape: Body) -> Playtest {
    let mut game = Game::new("Bench").tick_rate(TICK_RATE).test(Empty);
    game.act(|world| {
        for (position, step) in bodies::scatter(count, limit) {
            world.spawn(
                Bouncer { limit },
                shape.clone().at(position).moving(step * TICK_RATE as f32),
            );
        }
    });
    game
}

pub fn ghosts(count: usize) -> Playtest {
    bouncers(count, WINDOW_LIMIT, Body::rect(32.0, 32.0).ghost())
}

/// The area grows with the count, so the density is always that of 10,000 in 2000 x 2000.
pub fn colliders(count: usize) -> Playtest {
    let side = (20.0 * (count as f32).sqrt()).round() - 8.0;
    bouncers(count, vec2(side, side), Body::rect(8.0, 8.0))
}

pub fn update(count: usize) -> Value {
    let mut game = ghosts(count);
    let times = Samples::of(|| _ = game.run(1));
    let [p10, median, p90] =
        [10, 50, 90].map(|percent| times.percentile(percent) * 1e6 / count as f64);
    let checksum = bodies::checksum(game.bodies::<Bouncer>().map(|body| body.position));
    // A run also takes the game's own checksum after each tick, for its take.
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

pub fn collide(count: usize) -> Value {
    let (mut game, mut pairs) = (colliders(count), 0);
    let times = Samples::of(|| pairs += game.run(1).contact_count());
    let ([p10, median, p90], mean) = (
        [10, 50, 90].map(|percent| times.percentile(percent)),
        times.total() / times.count() as f64,
    );
    json!({ "tick_ms": median, "p10": p10, "p90": p90, "mean": mean, "checksum": pairs })
}
