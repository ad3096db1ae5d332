//! Telling of a game's likely mistakes.

use crate::console;
use retake_core::{Simulation, sound::Cues};

/// The warnings that have been shown. A game that is rewound comes to the same ones again.
#[derive(Clone, Default)]
pub(crate) struct Warnings(Vec<String>);

impl Warnings {
    pub fn show_new(&mut self, game: &Simulation) {
        for warning in game.audio().warnings() {
            if !self.0.iter().any(|shown| shown == warning) {
                console::warn(self.0.push_mut(warning.into()));
            }
        }
    }
}
