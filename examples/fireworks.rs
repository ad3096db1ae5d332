//! Particles: a rocket leaves a trail, and bursts when its life ends. Click for more.

use retake::prelude::*;

const TRAIL: Particles = Particles::new(2).speed(5.0..25.0).color(Color::ORANGE);
const BURST: Particles = Particles::new(250).speed(20.0..220.0).drag(2.0).sizes(5.0, 1.0);

#[derive(Clone, Debug)]
struct Rocket;

impl Actor for Rocket {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        world.emit(&TRAIL, body.position);
    }

    fn removed(&mut self, body: &mut Body, world: &mut World) {
        world.emit(&BURST.color(Color::hsv(world.random(0.0..360.0), 0.6, 1.0)), body.position);
        world.play(Sound::POP.pitch(world.random(0.6..1.2)));
    }
}

fn launch(target: Vec2, world: &mut World) {
    let pad = vec2(320.0, 480.0);
    world.spawn(Rocket, Body::circle(2.0).at(pad).moving(target - pad).lifetime(1.0));
}

fn launch_anywhere(world: &mut World) {
    launch(vec2(world.random(80.0..560.0), world.random(80.0..280.0)), world);
}

#[derive(Clone, Debug)]
struct Sky;

impl Scene for Sky {
    fn create(&mut self, world: &mut World) {
        world.schedule(None, run(launch_anywhere).then(wait(0.3)).forever());
    }

    fn update(&mut self, world: &mut World) {
        if world.input().pressed(Mouse::Left) {
            launch(world.input().pointer(), world);
        }
    }
}

fn main() -> retake::Result {
    Game::new("Fireworks").background(Color::hex(0x0b0a1c)).run(Sky)
}
