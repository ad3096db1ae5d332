//! Whole ticks of actors, with contacts off and on, in a run with no window.

use crate::bodies::{self, WINDOW_LIMIT};
use crate::samples::{ROUNDS, Samples, WARM_UP};
use retake::{Result, prelude::*, testing::Playtest};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use std::time::Instant;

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

/// Times each tick of the run that it is the scene of, from one `update` to the next.
#[derive(Clone, Debug)]
struct Crowd<A> {
    count: usize,
    limit: Vec2,
    actor: A,
    shape: Body,
    findings: Arc<Mutex<Findings>>,
}

#[derive(Debug, Default)]
struct Findings {
    began: Option<Instant>,
    times: Samples,
    pairs: usize,
    positions: Value,
}

impl<A: Actor> Scene for Crowd<A> {
    fn create(&mut self, world: &mut World) {
        scatter(world, self.count, self.limit, &self.actor, &self.shape);
    }

    fn update(&mut self, world: &mut World) {
        let mut findings = self.findings.lock().expect("nothing panics while measuring");
        let (now, tick) = (Instant::now(), world.tick() as usize);
        if let Some(began) = findings.began.replace(now).filter(|_| tick >= WARM_UP) {
            findings.times.add(now - began);
        }
        findings.pairs += world.contact_count();
        if tick + 1 == WARM_UP + ROUNDS {
            findings.positions = bodies::checksum(world.bodies::<A>().map(|it| it.position)).into();
            world.quit();
        }
    }
}

fn scatter(world: &mut World, count: usize, limit: Vec2, actor: &impl Actor, shape: &Body) {
    for (position, step) in bodies::scatter(count, limit) {
        world.spawn(actor.clone(), shape.clone().at(position).moving(step * TICK_RATE as f32));
    }
}

fn scattered(count: usize, limit: Vec2, actor: impl Actor, shape: Body) -> Playtest {
    let mut game = Game::new("Bench").tick_rate(TICK_RATE).test(Empty);
    game.act(|world| scatter(world, count, limit, &actor, &shape));
    game
}

fn run(
    count: usize,
    limit: Vec2,
    actor: impl Actor,
    shape: Body,
    flags: &[&str],
) -> Result<Findings> {
    let findings = Arc::<Mutex<Findings>>::default();
    let game = Game::new("Bench").tick_rate(TICK_RATE).args(&[&["--headless"], flags].concat());
    game.run(Crowd { count, limit, actor, shape, findings: Arc::clone(&findings) })?;
    Ok(std::mem::take(&mut findings.lock().expect("nothing panics while measuring")))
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

/// Each actor has a sprite. The mean is given, as some ticks do more than others.
pub fn update(count: usize, flags: &[&str]) -> Result<Value> {
    let sprite = Body::sprite(Image::from_fn(32, 32, |_, _| Color::WHITE)).ghost();
    let actor = Bouncer { limit: WINDOW_LIMIT };
    let Findings { times, positions, .. } = run(count, WINDOW_LIMIT, actor, sprite, flags)?;
    let [p10, mean, p90] = [times.percentile(10), times.mean(), times.percentile(90)]
        .map(|ms| ms * 1e6 / count as f64);
    Ok(json!({
        "ns_per_entity": mean, "p10": p10, "p90": p90, "tick_ms": times.mean(), "checksum": positions,
    }))
}

/// Each actor has a `touch`.
pub fn collide(count: usize, flags: &[&str]) -> Result<Value> {
    let limit = collision_area(count);
    let actor = Toucher { bouncer: Bouncer { limit }, touches: 0 };
    let Findings { times, pairs, .. } = run(count, limit, actor, Body::rect(8.0, 8.0), flags)?;
    let [p10, p90] = [10, 90].map(|percent| times.percentile(percent));
    Ok(json!({ "tick_ms": times.mean(), "p10": p10, "p90": p90, "checksum": pairs }))
}
