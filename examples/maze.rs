//! Maps and paths: a dog finds its way to the pointer. Click to build or clear a wall.

use retake::prelude::*;

const ROWS: &[&str] = &[
    "################",
    "#D...#.........#",
    "#.##.#.#####.#.#",
    "#.#..#.#...#.#.#",
    "#.#.##.#.#.#.#.#",
    "#.#......#...#.#",
    "#.########.###.#",
    "#......#...#...#",
    "######.#.###.###",
    "#....#.#.#.....#",
    "#.##.....#.###.#",
    "################",
];

fn wall() -> Tile {
    Tile::colored(Color::hex(0x4a5a9a)).solid()
}

#[derive(Clone, Debug)]
struct Dog {
    goal: Vec2,
    path: Vec<Vec2>,
}

impl Actor for Dog {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if world.input().pointer_moved() {
            self.goal = world.input().pointer();
        }
        self.path = world.map().path(body.position, self.goal).unwrap_or_default();
        let way = self.path.first().map_or(Vec2::ZERO, |&next| body.position.direction_to(next));
        body.velocity = 160.0 * way;
    }
}

#[derive(Clone, Debug)]
struct Maze;

impl Scene for Maze {
    fn create(&mut self, world: &mut World) {
        world.set_map(Map::from_rows(ROWS, 40, &[('#', wall())]));
        let body = Body::circle(12.0).at(world.map().marker("D")).color(Color::ORANGE);
        world.spawn(Dog { goal: vec2(580.0, 420.0), path: Vec::new() }, body.dynamic());
    }

    fn update(&mut self, world: &mut World) {
        let cell = world.map().cell_at(world.input().pointer());
        if world.input().pressed(Mouse::Left) && world.map().contains(cell) {
            let tile = if world.map().is_wall(cell) { None } else { Some(wall()) };
            world.map_mut().set_tile("tiles", cell, tile);
        }
    }

    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {
        for (dog, _) in world.actors::<Dog>() {
            canvas.polyline(&dog.path, 4.0, Color::ORANGE.faded(0.4));
        }
    }
}

fn main() -> retake::Result {
    Game::new("Maze").background(Color::hex(0x141729)).run(Maze)
}
