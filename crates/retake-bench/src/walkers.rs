//! Walkers beside as many plain dynamic bodies, on level ground and on hills.

use crate::{samples::Samples, ticks::Empty};
use retake::{prelude::*, testing::Playtest};
use serde_json::{Value, json};

/// Each body paces to and fro on a terrace of its own, of so many cells.
const TERRACE: [u32; 2] = [12, 5];
const TERRACES_ACROSS: u32 = 25;

#[derive(Clone, Debug)]
struct Pacer {
    phase: u64,
}

impl Actor for Pacer {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity.x = if (world.tick() + self.phase) % 160 < 80 { 120.0 } else { -120.0 };
    }
}

fn terraces(count: usize, ground: [&str; 2], body: &Body) -> Playtest {
    let storeys = (count as u32).div_ceil(TERRACES_ACROSS);
    let terrace = ["#...........", "#...........", "#...........", ground[0], ground[1]];
    let rows = terrace.map(|row| row.repeat(TERRACES_ACROSS as usize) + "#");
    let rows = Vec::from_iter((0..storeys).flat_map(|_| rows.iter().map(String::as_str)));
    let rock = Tile::colored(Color::GRAY).solid();
    let slopes = [('/', rock.clone().slope(0.0, 1.0)), ('\\', rock.clone().slope(1.0, 0.0))];
    let map = Map::from_rows(&rows, 16, &[&slopes[..], &[('#', rock)]].concat());

    let mut game = Game::new("Bench").test(Empty);
    game.act(|world| {
        world.set_gravity(vec2(0.0, 900.0));
        for number in 0..count as u32 {
            let place = [number % TERRACES_ACROSS, number / TERRACES_ACROSS];
            let cell =
                Cell::new((place[0] * TERRACE[0] + 6) as i32, (place[1] * TERRACE[1] + 2) as i32);
            world.spawn(
                Pacer { phase: u64::from(number) * 7 },
                body.clone().at(map.center_of(cell)),
            );
        }
        world.set_map(map);
    });
    game
}

/// Real ticks, with their checksums. The two kinds take turns, so both meet the same noise.
pub fn run(count: usize) -> Value {
    let mut figures = json!({});
    let grounds = [
        ("level", ["#...........", "############"]),
        ("hills", ["#./#\\../\\./#", "############"]),
    ];
    for (name, ground) in grounds {
        let shape = Body::rect(8.0, 14.0).dynamic();
        let mut games = [shape.clone().walker(), shape].map(|body| terraces(count, ground, &body));
        let [mut walkers, mut dynamic] =
            games.each_mut().map(|game| move || _ = std::hint::black_box(game.run(1).checksum()));
        let [walkers, dynamic] =
            Samples::in_turn([&mut walkers, &mut dynamic]).map(|it| it.percentile(50));
        figures[name] =
            json!({ "walkers_ms": walkers, "dynamic_ms": dynamic, "ratio": walkers / dynamic });
    }
    figures
}
