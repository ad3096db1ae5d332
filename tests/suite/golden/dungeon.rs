//! A map from Tiled, with walls that change, a factory, paths, sight and thinking.

use retake::{Checksum, prelude::*};

#[derive(Clone, Debug, Default)]
struct Rover {
    speed: f32,
    next: Option<Vec2>,
    bumped: Option<Cell>,
}

impl Actor for Rover {
    const THINK_RATE: u32 = 40;

    fn think(&mut self, body: &Body, world: &Mind) {
        let (map, chest) = (world.map(), world.map().marker("chest"));
        let wander = vec2(world.random(0.0..192.0), world.random(0.0..128.0));
        let goal = if map.can_see(body.position, chest) { wander } else { chest };
        self.next = map.path(body.position, goal).and_then(|path| path.first().copied());
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let way = self.next.map(|next| body.position.direction_to(next));
        body.velocity = self.speed * (way.unwrap_or_default() + world.input().direction("move"));
    }

    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.bumped = Some(hit.cell);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.next).add(self.bumped);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Dungeon {
    seen: Option<Vec2>,
}

impl Scene for Dungeon {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map("dungeon.tmx"));
        world.populate(&Factory::new().make("rover", |object, _| {
            let speed = object.properties().number("speed").unwrap_or(30.0);
            (Rover { speed, ..Rover::default() }, object.body().dynamic())
        }));
        // Enough thoughts in a tick for threads, from sensors that pass through walls.
        for _ in 0..40 {
            let at = vec2(world.random(20.0..170.0), world.random(20.0..100.0));
            world.spawn(Rover { speed: 50.0, ..Rover::default() }, Body::circle(2.0).at(at));
        }
    }

    fn update(&mut self, world: &mut World) {
        let (door, pit) = (Cell::new(6, 3), Cell::new(3, 5));
        match world.tick() {
            200 => world.map_mut().set_tile("walls", door, None),
            400 => world.map_mut().set_wall(pit, Wall::Solid),
            600 => {
                let stone = world.map().tile_of_class("stone");
                world.map_mut().set_tile("walls", door, stone.flipped_x());
            }
            _ => {}
        }
        let eye = vec2(40.0, 40.0);
        let hit = world.map().ray(eye, eye + Vec2::from_angle(world.time()) * 300.0);
        self.seen = hit.map(|hit| hit.point + hit.normal);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.seen);
    }
}
