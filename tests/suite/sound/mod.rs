//! Sound that a game steers: what a tick can tell of it, and the samples that `--sound` writes.

mod actions;
mod buses;
mod music;
#[cfg(feature = "audio")]
mod samples;

use retake::prelude::*;
use retake::testing::{Playing, Playtest};

const HUM: Sound = Sound::tone(100.0, 1.0);

/// A silent sound with a name of its own.
fn named(name: &str, seconds: f32) -> Sound {
    Sound::from_samples(name, 1000, vec![0.0; (seconds * 1000.0).round() as usize])
}

fn names(game: &Playtest) -> Vec<String> {
    game.playing().into_iter().map(|sound| sound.name).collect()
}

#[track_caller]
fn only(game: &Playtest) -> Playing {
    let [only] = game.playing().try_into().expect("one sound should be playing");
    only
}
