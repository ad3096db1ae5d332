//! Heaps of bodies among walls that are drawn as shapes. Both overlap, so ties have to be settled.

use retake::{Checksum, prelude::*};

#[derive(Clone, Debug, Default)]
struct Rubble {
    bumped: Option<(Cell, Vec2)>,
}

impl Actor for Rubble {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.acceleration.x = 200.0 * world.input().direction("move").x;
    }

    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.bumped = Some((hit.cell, hit.point));
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.bumped.iter().for_each(|(cell, point)| _ = sum.add(cell).add(point));
    }
}

#[derive(Clone, Debug)]
pub struct Quarry;

impl Scene for Quarry {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map("quarry.tmx"));
        world.set_gravity(vec2(0.0, 500.0));
    }

    fn update(&mut self, world: &mut World) {
        if !world.tick().is_multiple_of(150) {
            return;
        }
        let middle = vec2(world.random(60.0..260.0), 60.0);
        for _ in 0..24 {
            let (size, at) =
                (world.random(3.0..22.0), middle + Vec2::RIGHT * world.random(0.0..9.0));
            let shape = if world.random(0..2) == 0 {
                Body::circle(size / 2.0)
            } else {
                Body::rect(size, size)
            };
            world.spawn(Rubble::default(), shape.at(at).dynamic().friction(0.3).lifetime(5.0));
        }
    }
}
