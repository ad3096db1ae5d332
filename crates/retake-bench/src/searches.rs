//! A crowd in which every actor makes one kind of search in each tick.

use crate::{samples::Samples, ticks::Empty};
use retake::{AnyKind, Error, Result, prelude::*};
use serde_json::{Value, json};
use std::hint::black_box;

type Search = fn(&mut Body, &mut World);

pub const KINDS: &[(&str, Search)] = &[
    ("--first", |_, world| _ = black_box(world.first::<Hero>())),
    ("--count", |_, world| _ = black_box(world.count::<Seeker>())),
    ("--named", |_, world| _ = black_box(world.named("hero"))),
    ("--nearest", |body, world| _ = black_box(world.nearest::<Hero>(body.position))),
    ("--neighbour", |body, world| {
        body.position += body.velocity / 600.0;
        black_box(world.nearest_to::<Seeker>(body));
    }),
    ("--ray", |body, world| {
        _ = black_box(world.ray::<Hero>(body.position, world.bounds().center()))
    }),
    ("--sight", |body, world| {
        black_box(world.ray::<AnyKind>(body.position, world.bounds().center()));
    }),
    ("--publish", |_, world| world.publish("Nobody hears this")),
    ("--cancel", |body, world| {
        world.cancel_actions(body.id());
        world.schedule(body.id(), wait(1.0));
    }),
    // All on one spot, and in a group that they do not meet.
    ("--masked", |body, _| (body.position, body.groups, body.mask) = (Vec2::ONE * 9.0, 2, 1)),
];

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {}

#[derive(Clone, Debug)]
struct Seeker(Search);

impl Actor for Seeker {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.0(body, world);
    }
}

/// The field grows with the crowd, and its one hero is the last to be spawned.
pub fn run(count: usize, flags: &[&str]) -> Result<Value> {
    let Some(&(_, search)) = KINDS.iter().find(|(flag, _)| flags == [*flag]) else {
        let flags = Vec::from_iter(KINDS.iter().map(|kind| kind.0));
        return Err(Error::new(format!("`searches` takes one of {}", flags.join(", "))));
    };
    let (mut game, side) = (Game::new("Bench").seed(1).test(Empty), 30.0 * (count as f32).sqrt());
    game.act(|world| {
        world.set_bounds(Rect::new(0.0, 0.0, side, side));
        for _ in 0..count {
            let place = vec2(world.random(0.0..side), world.random(0.0..side));
            let body = Body::rect(8.0, 8.0).at(place).moving(vec2(40.0, 30.0));
            world.spawn(Seeker(search), body.edge(Edge::Bounce));
        }
        world.spawn(Hero, Body::circle(5.0).at(world.bounds().center()).named("hero"));
    });
    Ok(json!({ "tick_ms": Samples::of(|| _ = game.run(1)).percentile(50) }))
}
