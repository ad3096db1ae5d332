//! Whole ticks of actors that run actions, and of actors that think hard.

use crate::samples::Samples;
use crate::ticks::Empty;
use retake::{prelude::*, testing::Playtest};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
struct Dancer;

impl Actor for Dancer {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let seconds = world.random(0.2..1.0);
        let out = move_by(vec2(40.0, 0.0), seconds).ease(Ease::InOutQuad);
        let back = move_to(body.position, seconds).and(turn_by(1.0, seconds));
        world.schedule(body.id(), out.then(back).forever());
    }
}

pub fn actions(count: usize) -> Value {
    let mut game = Game::new("Bench").test(Empty);
    game.act(|world| (0..count).for_each(|_| _ = world.spawn(Dancer, Body::circle(4.0).ghost())));
    tick_times(game)
}

/// Each of its thoughts finds a path to a place up to twenty cells away.
#[derive(Clone, Debug)]
struct Scout {
    next: Option<Vec2>,
}

impl Actor for Scout {
    fn think(&mut self, body: &Body, world: &Mind) {
        let goal = body.position + vec2(world.random(-320.0..320.0), world.random(-320.0..320.0));
        self.next = world.map().path(body.position, goal).and_then(|path| path.first().copied());
    }

    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.position = body.position.approach(self.next.unwrap_or(body.position), 1.0);
    }
}

pub fn think(count: usize, flags: &[&str]) -> Value {
    let mut game = Game::new("Bench").args(flags).test(Empty);
    game.act(|world| {
        // Pillars, which shut no cell in.
        let (mut map, pillar) = (Map::new(128, 128, 16), Tile::colored(Color::GRAY).solid());
        for cell in map.cells().filter(|cell| cell.x % 2 == 1 && cell.y % 2 == 1) {
            map.set_tile("tiles", cell, world.dice().chance(0.7).then(|| pillar.clone()));
        }
        world.set_map(map);
        for _ in 0..count {
            let at = vec2(world.random(400.0..1600.0), world.random(400.0..1600.0));
            world.spawn(Scout { next: None }, Body::circle(4.0).at(at).ghost());
        }
    });
    tick_times(game)
}

fn tick_times(mut game: Playtest) -> Value {
    let times = Samples::of(|| _ = game.run(1));
    let [p10, median, p90] = [10, 50, 90].map(|percent| times.percentile(percent));
    json!({ "tick_ms": median, "p10": p10, "p90": p90, "checksum": game.checksum() })
}
