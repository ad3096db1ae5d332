//! A tower of loose blocks, and the king who paces on top of it.

use crate::hills::KEEP;
use crate::style::{GOLD, INK, ROYAL, STONE, WOOD};
use retake::prelude::*;

const STOREYS: usize = 4;
const PILLAR: Vec2 = vec2(14.0, 48.0);
const FLOOR: Vec2 = vec2(104.0, 9.0);

#[derive(Clone, Debug)]
pub struct Block;

/// A walker, who stands on rigid bodies and weighs on them.
#[derive(Clone, Debug)]
pub struct King {
    way: f32,
}

pub fn spawn(world: &mut World) {
    let mut top = KEEP;
    let mut stack = |world: &mut World, size: Vec2, places: &[f32], color: Color| {
        for &x in places {
            let block = Body::rect(size.x, size.y).at(top + vec2(x, -size.y / 2.0));
            world.spawn(Block, block.rigid().mass(0.4).color(color));
        }
        top.y -= size.y;
        top
    };
    for _ in 1..STOREYS {
        stack(world, PILLAR, &[-40.0, 40.0], STONE);
        stack(world, FLOOR, &[0.0], WOOD);
    }
    stack(world, PILLAR, &[-40.0, 40.0], STONE);
    let roof = stack(world, FLOOR, &[0.0], WOOD);
    stack(world, vec2(14.0, 14.0), &[-45.0, 45.0], STONE);
    world.spawn(
        King { way: 1.0 },
        Body::capsule(14.0, 26.0).at(roof - vec2(0.0, 13.0)).walker().mass(0.2),
    );
}

impl King {
    pub fn has_fallen(body: &Body) -> bool {
        body.position.y > KEEP.y - PILLAR.y
    }
}

impl Actor for Block {
    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.body(body);
        canvas.rect(Rect::centered(Vec2::ZERO, body.size()), INK.faded(0.45).outline(1.5));
    }
}

impl Actor for King {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        // He turns where there is something in his way, or nothing to step on.
        let ahead = body.position + vec2(self.way * 12.0, 0.0);
        let is_edge = world.is_free(body, ahead + vec2(self.way * 8.0, 8.0));
        if body.on_ground() && (is_edge || world.sweep(body, ahead).is_some()) {
            self.way = -self.way;
        }
        let pace = if Self::has_fallen(body) { 0.0 } else { 25.0 };
        (body.velocity.x, body.scale.x) = (self.way * pace, self.way);
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let points = |pairs: [(f32, f32); 7]| pairs.map(|(x, y)| vec2(x, y));
        canvas.polygon(
            &[vec2(-4.0, -4.0), vec2(4.0, -4.0), vec2(8.0, 13.0), vec2(-9.0, 13.0)],
            ROYAL,
        );
        canvas.circle(vec2(0.0, -7.0), 6.0, Color::hex(0xf2c9a0));
        canvas.circle(vec2(3.0, -7.0), 1.0, INK);
        if !Self::has_fallen(body) {
            let crown = [
                (-6.0, -10.0),
                (-7.0, -19.0),
                (-3.0, -14.0),
                (0.0, -20.0),
                (3.0, -14.0),
                (7.0, -19.0),
                (6.0, -10.0),
            ];
            canvas.polygon(&points(crown), GOLD);
        }
    }
}
