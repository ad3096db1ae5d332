//! Moves a picture with the arrow keys.

use retake::prelude::*;

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = 200.0 * world.input().direction(Directions::ARROWS);
    }
}

#[derive(Clone, Debug)]
struct Level;

impl Scene for Level {
    fn create(&mut self, world: &mut World) {
        world.spawn(Hero, Body::sprite(world.image("sprite.png")));
    }
}

fn main() -> retake::Result {
    Game::new("Minimal").run(Level)
}
