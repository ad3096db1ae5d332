//! The work that waits until no actor is running: messages, `later` calls, listeners and removals.

use super::Simulation;
use crate::world::{Errand, LONGEST_CHAIN, SceneCall};

/// With so many errands waiting, or done in one step, they are surely breeding.
const MOST_WAITING: usize = 1_000_000;
const MOST_DONE: usize = 10_000_000;

impl Simulation {
    /// Runs errands in order, with those that they give rise to.
    pub(super) fn run_errands(&mut self) {
        let (mut chain, mut left_in_link, mut done) = (0, 0, 0);
        while let Some(errand) = self.world.errands.pop_front() {
            if left_in_link == 0 {
                (chain, left_in_link) = (chain + 1, self.world.errands.len() + 1);
            }
            (left_in_link, done) = (left_in_link - 1, done + 1);
            if chain > LONGEST_CHAIN || done > MOST_DONE || self.world.errands.len() > MOST_WAITING
            {
                let last = self.world.describe(&errand);
                self.world.fail(format!("messages or `later` calls are causing each other without end; the last was {last}"));
            }
            self.run_errand(errand);
        }
        self.world.view.stage.restore_id();
    }

    fn run_errand(&mut self, errand: Errand) {
        let world = &mut self.world;
        match errand {
            Errand::Later(_, call) => call(world),
            Errand::Scene(SceneCall { type_id, name, call }) => {
                call(self.top.find(type_id, name), world);
            }
            Errand::Publish(message) => {
                world.tell_actors(&message);
                self.top.each(world, |scene, world| scene.hear(&message, world));
            }
            Errand::AddListener(handle, mut listener) => {
                listener.create(world);
                self.top.listeners.push((handle, listener));
            }
            Errand::RemoveListener(handle) => {
                let removed = self.top.listeners.extract_if(.., |(own, _)| *own == handle);
                removed.for_each(|(_, mut listener)| listener.dispose(world));
            }
        }
    }

    /// Runs the removed actors' last hooks, which may remove more, and then frees them all.
    pub(super) fn finish_removals(&mut self) {
        let mut announced = 0;
        for chain in 0.. {
            self.run_errands();
            let removed = self.world.stage.removed.len();
            if announced == removed {
                break;
            }
            if chain > LONGEST_CHAIN {
                let last = self.world.stage.entry(self.world.stage.removed[announced]);
                self.world.fail(format!(
                    "removals are causing each other without end; the last was of {last}"
                ));
            }
            for at in std::mem::replace(&mut announced, removed)..removed {
                self.world.announce_removal(self.world.stage.removed[at]);
            }
        }
        self.world.sweep_removed();
    }
}
