//! A level with actors, under a shader or in the dark.

use crate::{frames, sprites};
use retake::draw::{Light, Shader};
use retake::prelude::*;
use serde_json::Value;

const CELL: u32 = 32;
const ACTORS: usize = 200;
const LIGHT_RADIUS: f32 = 200.0;

#[derive(Clone, Debug)]
pub enum Effect {
    None,
    Shader(Shader),
    /// So many, each on an actor.
    Lights(usize),
}

#[derive(Clone, Debug)]
struct Wanderer;

impl Actor for Wanderer {}

#[derive(Clone, Debug)]
struct Level(Effect);

impl Scene for Level {
    fn create(&mut self, world: &mut World) {
        let tile = |hue| {
            Tile::new(Image::from_fn(CELL, CELL, |x, y| {
                Color::hsv(hue, 0.4, 0.5 + (x ^ y) as f32 / 64.0)
            }))
        };
        let (floor, wall, mut map) = (tile(120.0), tile(20.0).solid(), Map::new(40, 23, CELL));
        for cell in map.cells() {
            let is_wall = world.dice().chance(0.12);
            map.set_tile("tiles", cell, if is_wall { wall.clone() } else { floor.clone() });
        }
        world.set_map(map);
        let (sprite, lights) =
            (sprites::sprite(), if let Effect::Lights(count) = self.0 { count } else { 0 });
        for index in 0..ACTORS.max(lights) {
            let place = vec2(world.random(0.0..1280.0), world.random(0.0..720.0));
            let velocity = Vec2::from_angle(world.random(0.0..math::TAU)) * 60.0;
            let body =
                Body::sprite(sprite.clone()).ghost().at(place).moving(velocity).edge(Edge::Bounce);
            let light = Light::point(LIGHT_RADIUS, Color::hsv(index as f32 * 47.0, 0.5, 0.7));
            world.spawn(Wanderer, if index < lights { body.light(light) } else { body });
        }
        match &self.0 {
            Effect::None => {}
            Effect::Shader(shader) => world.set_shader(shader.clone()),
            Effect::Lights(_) => world.set_ambient(Color::hex(0x181828)),
        }
    }
}

pub fn run(effect: Effect, flags: &[&str]) -> retake::Result<Value> {
    Ok(frames::time(frames::game(flags), Level(effect))?.0)
}
