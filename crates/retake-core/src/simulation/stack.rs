//! Beginning, covering and ending scenes.

use super::frame::RunningTransition;
use super::{SceneEntry, Simulation};
use crate::world::{LONGEST_CHAIN, SceneChange, Stage};
use std::mem::replace;

/// The most scenes on the stack. A game that passes it is pushing where it meant to `go`.
const MOST_SCENES: usize = 1000;

impl Simulation {
    /// Makes the changes that have been asked for, and any that those ask for.
    pub(super) fn change_scenes(&mut self) {
        let mut made = 0;
        while let Some(change) = self.world.changes.pop_front() {
            made += 1;
            if made > LONGEST_CHAIN || self.beneath.len() >= MOST_SCENES {
                let depth = self.beneath.len() + 1;
                self.world.fail(format!("scenes are changing without end: {made} times in this tick, with {depth} on the stack"));
            }
            if !self.disposed {
                self.change_scene(change);
            }
        }
    }

    fn change_scene(&mut self, SceneChange { leaving, arriving, effect }: SceneChange) {
        self.world.view.stage.clock.advanced = false;
        if let Some((effect, seconds)) = effect {
            self.transition = None;
            self.transition =
                RunningTransition::new(self.clone(), effect, self.world.ticks_in(seconds));
        }
        if leaving > 0 {
            self.dispose_top();
        }
        while self.world.part_with_carried() {
            self.finish_removals();
        }
        let carried = self.world.pack();
        for _ in 1..leaving.min(self.beneath.len() + 1) {
            self.uncover();
            self.dispose_top();
        }

        if let Some(scene) = arriving {
            let stage = Stage::new(self.world.globals.screen);
            let old = (
                replace(&mut self.top, SceneEntry::new(scene)),
                replace(&mut self.world.view.stage, stage),
            );
            self.beneath.extend((leaving == 0).then_some(old));
            self.disposed = false;
            self.world.view.stage.unpack(carried);
            self.create_top();
        } else if self.uncover() {
            self.world.view.stage.unpack(carried);
            self.top.each(&mut self.world, |scene, world| scene.uncovered(world));
            self.finish_removals();
        } else {
            self.world.quit();
        }
    }

    pub(super) fn create_top(&mut self) {
        self.top.scene.create(&mut self.world);
        self.finish_removals();
        self.world.view.stage.actors.spawned_at_start = self.world.globals.actors_spawned;
        self.world.view.stage.follow_actors(0.0);
    }

    pub(super) fn dispose_top(&mut self) {
        if !replace(&mut self.disposed, true) {
            self.top.each(&mut self.world, |scene, world| scene.dispose(world));
            // Listeners that have been disposed of must not be again, by a late `cancel`.
            self.top.listeners.clear();
            self.finish_removals();
        }
    }

    /// Drops the top scene for the one beneath. False if there is none.
    pub(super) fn uncover(&mut self) -> bool {
        let Some(next) = self.beneath.pop() else { return false };
        ((self.top, self.world.view.stage), self.disposed) = (next, false);
        true
    }
}
