//! A heap of rigid boxes, in Retake and in rapier alone.

use crate::{samples::Samples, ticks::Empty};
use rapier2d::prelude as rapier;
use retake::prelude::*;
use serde_json::{Value, json};

const SIDE: f32 = 12.0;
const GRAVITY: f32 = 900.0;

#[derive(Clone, Debug)]
struct Thing;

impl Actor for Thing {}

/// Each box's centre and angle. They fall into a bin, and are still settling when the run ends.
fn boxes(count: usize) -> impl Iterator<Item = (Vec2, f32)> {
    let across = count.isqrt();
    (0..count).map(move |number| {
        let place = vec2((number % across) as f32 + 1.0, -((number / across) as f32 + 1.0));
        (place * (1.6 * SIDE), number as f32)
    })
}

/// The floor and the two sides.
fn bin(count: usize) -> [Rect; 3] {
    let width = (count.isqrt() + 1) as f32 * 1.6 * SIDE;
    let side = |x| Rect::new(x, -2.0 * width, 50.0, 2.0 * width);
    [Rect::new(-50.0, 0.0, width + 100.0, 50.0), side(-50.0), side(width)]
}

/// With the settings that Retake gives it.
fn alone(count: usize) -> rapier::PhysicsWorld {
    let (mut world, vector) =
        (rapier::PhysicsWorld::new(), |at: Vec2| rapier::Vector::new(at.x, at.y));
    world.gravity = vector(Vec2::DOWN * GRAVITY);
    world.integration_parameters.length_unit = 32.0;
    world.integration_parameters.contact_softness =
        rapier::SpringCoefficients::contact_static_defaults();
    let shape =
        |size: Vec2| rapier::ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).friction(0.6);
    for wall in bin(count) {
        world.insert(
            rapier::RigidBodyBuilder::fixed().translation(vector(wall.center())),
            shape(wall.size()),
        );
    }
    for (center, angle) in boxes(count) {
        let body = rapier::RigidBodyBuilder::dynamic().translation(vector(center)).rotation(angle);
        world.insert(body, shape(Vec2::ONE * SIDE).mass(1.0));
    }
    world
}

/// Real ticks, with their checksums: while the boxes tumble, and once they are asleep.
pub fn run(count: usize) -> Value {
    let (mut game, mut world) = (Game::new("Bench").test(Empty), alone(count));
    game.act(|world| {
        world.set_gravity(Vec2::DOWN * GRAVITY);
        for wall in bin(count) {
            world.spawn(Thing, Body::rect(wall.width, wall.height).at(wall.center()).solid());
        }
        for (center, angle) in boxes(count) {
            world.spawn(Thing, Body::rect(SIDE, SIDE).at(center).angle(angle).rigid());
        }
    });
    let mut figures = json!({});
    for (phase, ticks_before) in [("tumbling", 0), ("at_rest", 1200)] {
        game.run(ticks_before);
        (0..ticks_before).for_each(|_| world.step());
        let mut tick = || _ = std::hint::black_box(game.run(1).checksum());
        let times = Samples::in_turn([&mut tick, &mut || world.step()]);
        let [own, alone] = times.map(|times| times.percentile(50));
        let awake = [
            game.bodies::<Thing>().filter(|body| !body.is_asleep()).count() - bin(count).len(),
            world
                .bodies
                .iter()
                .filter(|(_, body)| body.is_dynamic() && !body.is_sleeping())
                .count(),
        ];
        figures[phase] = json!({ "tick_ms": own, "rapier_ms": alone, "ratio": own / alone, "awake_at_end": awake });
    }
    figures
}
