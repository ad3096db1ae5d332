//! Who attacks, and when. The whole campaign is one long action, built from short ones.

use crate::boss::Boss;
use crate::drone::Drone;
use crate::drone::Model::{self, Bomber, Diver, Sniper, Weaver};
use crate::play::News;
use retake::actions::{BoxedAction, publish, until};
use retake::prelude::*;

/// A model of drone, and how many of it come together.
type Squad = (Model, u32);

pub const WAVES: [&[Squad]; 6] = [
    &[(Weaver, 5), (Weaver, 5), (Weaver, 5)],
    &[(Diver, 4), (Weaver, 6), (Diver, 5)],
    &[(Sniper, 3), (Weaver, 6), (Diver, 4), (Weaver, 6)],
    &[(Bomber, 2), (Diver, 5), (Sniper, 2), (Weaver, 7)],
    &[(Sniper, 4), (Diver, 7), (Weaver, 7), (Diver, 7)],
    &[(Bomber, 3), (Weaver, 8), (Sniper, 4), (Diver, 7), (Bomber, 2)],
];

const SECONDS_BETWEEN_DRONES: f32 = 0.45;
const SECONDS_BETWEEN_SQUADS: f32 = 1.2;
const SECONDS_OF_WARNING: f32 = 1.5;

pub fn campaign() -> impl Action {
    in_turn(WAVES.iter().zip(1..).map(|(squads, number)| wave(number, squads)))
        .then(publish(News::BossComing))
        .then(wait(SECONDS_OF_WARNING))
        .then(run(Boss::launch))
}

fn wave(number: usize, squads: &'static [Squad]) -> impl Action {
    publish(News::WaveBegan(number))
        .then(wait(SECONDS_OF_WARNING))
        .then(in_turn(squads.iter().copied().map(squad)))
        .then(until(|world| world.count::<Drone>() == 0))
}

fn squad((model, count): Squad) -> impl Action {
    let send = run(move |world| {
        let file = world.random(90.0..390.0);
        for place in 0..count {
            // Weavers follow their leader, and the others spread out.
            let x = if let Weaver = model { file } else { world.random(40.0..440.0) };
            let launch = run(move |world| {
                Drone::launch(world, model, vec2(x, -20.0));
            });
            world.schedule(None, wait(place as f32 * SECONDS_BETWEEN_DRONES).then(launch));
        }
    });
    send.then(wait(count as f32 * SECONDS_BETWEEN_DRONES + SECONDS_BETWEEN_SQUADS))
}

fn in_turn(actions: impl Iterator<Item = impl Action>) -> BoxedAction {
    actions.fold(wait(0.0).boxed(), |earlier, next| earlier.then(next).boxed())
}
