//! Beginning, covering, keeping and ending scenes.

use super::frame::RunningTransition;
use super::{SceneEntry, Simulation};
use crate::scene::AnyScene;
use crate::world::{CarriedActors, LONGEST_CHAIN, SceneChange, Stage};
use std::mem::replace;
use std::sync::Arc;

/// The most scenes on the stack. A game that passes it is pushing where it meant to `go`.
const MOST_SCENES: usize = 1000;

impl Simulation {
    /// Makes the changes that have been asked for, and any that those ask for.
    pub(super) fn change_scenes(&mut self) {
        let mut made = 0;
        self.end_discarded();
        while let Some(change) = self.world.changes.pop_front() {
            made += 1;
            if made > LONGEST_CHAIN {
                self.world.fail(format!(
                    "scenes are changing without end, past the limit of {LONGEST_CHAIN} in a tick"
                ));
            }
            if !self.disposed {
                self.change_scene(change);
                self.world.restore_cursor();
                self.end_discarded();
            }
            if self.beneath.len() >= MOST_SCENES {
                self.world.fail(format!(
                    "scenes are being pushed without end, past the limit of {MOST_SCENES}; `go` replaces one"
                ));
            }
        }
    }

    fn change_scene(&mut self, SceneChange { leaving, arriving, visited, effect }: SceneChange) {
        self.world.view.stage.clock.advanced = false;
        if let Some((effect, seconds)) = effect {
            self.transition = None;
            self.transition =
                RunningTransition::new(self.clone(), effect, self.world.ticks_in(seconds));
        }
        self.tell_of_carried();
        match (visited, arriving) {
            (Some(name), Some(scene)) => self.visit(&name, scene),
            (_, arriving) => self.leave(leaving, arriving),
        }
    }

    /// Ends so many scenes, and begins another or else goes back to the one beneath them.
    fn leave(&mut self, leaving: usize, arriving: Option<Box<dyn AnyScene>>) {
        if leaving > 0 {
            self.dispose_top();
        }
        let carried = self.pack();
        for _ in 1..leaving.min(self.beneath.len() + 1) {
            self.uncover();
            self.dispose_top();
        }
        if leaving == usize::MAX {
            self.end_kept();
        }
        if let Some(scene) = arriving {
            let new = self.fresh(scene);
            let old = self.replace_top(new);
            self.beneath.extend((leaving == 0).then_some(old));
            self.world.unpack(carried);
            self.create_top();
        } else if self.uncover() {
            self.world.unpack(carried);
            self.tell_uncovered();
        } else {
            self.world.quit();
        }
    }

    fn visit(&mut self, name: &str, scene: Box<dyn AnyScene>) {
        self.dispose_unless_named();
        let carried = self.pack();
        let wanted = |game: &Self| game.world.globals.scene_names.number(name);
        while self.beneath.iter().any(|(_, stage)| Some(stage.number) == wanted(self)) {
            self.dispose_unless_named();
            let next = self.beneath.pop().expect("the wanted scene is there");
            self.keep_top_for(next);
        }
        if self.disposed || wanted(self) != Some(self.world.stage.number) {
            let kept = wanted(self).and_then(|it| Arc::make_mut(&mut self.kept).remove(&it));
            let Some(kept) = kept else {
                let new = self.fresh(scene);
                self.keep_top_for(new);
                self.world.keep_as(name);
                self.world.unpack(carried);
                return self.create_top();
            };
            self.keep_top_for(Arc::unwrap_or_clone(kept));
        }
        // An actor may come back by another door, which the camera should not glide across to.
        for camera in self.world.view.stage.scenery.cameras_mut() {
            if camera.target().is_some_and(|id| carried.ids().any(|own| own == id)) {
                camera.cut();
            }
        }
        self.world.unpack(carried);
        self.tell_uncovered();
        self.world.view.stage.follow_actors(0.0);
    }

    fn pack(&mut self) -> CarriedActors {
        while self.world.part_with_carried() {
            self.finish_removals();
        }
        self.world.pack()
    }

    fn tell_of_carried(&mut self) {
        let carried = self.world.stage.all_carried();
        if !carried.is_empty() {
            carried.into_iter().for_each(|id| self.tell_removed(id));
            self.finish_removals();
        }
    }

    fn tell_uncovered(&mut self) {
        self.top.each(&mut self.world, |scene, world| scene.uncovered(world));
        self.finish_removals();
    }

    fn fresh(&mut self, scene: Box<dyn AnyScene>) -> (SceneEntry, Stage) {
        let globals = &mut self.world.view.globals;
        globals.scenes_begun += 1;
        (SceneEntry::new(scene), Stage::new(globals.screen, globals.scenes_begun))
    }

    /// Runs another scene, and gives the one that was running.
    fn replace_top(&mut self, (entry, stage): (SceneEntry, Stage)) -> (SceneEntry, Stage) {
        self.disposed = false;
        (replace(&mut self.top, entry), replace(&mut self.world.view.stage, stage))
    }

    /// Runs another scene, and keeps the one that was running unless it has ended.
    fn keep_top_for(&mut self, next: (SceneEntry, Stage)) {
        let (has_ended, old) = (self.disposed, self.replace_top(next));
        if !has_ended {
            Arc::make_mut(&mut self.kept).insert(old.1.number, Arc::new(old));
        }
    }

    pub(super) fn create_top(&mut self) {
        self.top.scene.create(&mut self.world);
        self.finish_removals();
        self.world.view.stage.actors.spawned_at_start = self.world.globals.actors_spawned;
        self.world.view.stage.follow_actors(0.0);
    }

    fn dispose_unless_named(&mut self) {
        if !self.world.globals.scene_names.is_named(self.world.stage.number) {
            self.dispose_top();
        }
    }

    pub(super) fn dispose_top(&mut self) {
        if !replace(&mut self.disposed, true) {
            self.top.each(&mut self.world, |scene, world| scene.dispose(world));
            // Listeners that have been disposed of must not be again, by a late `cancel`.
            self.top.listeners.clear();
            self.finish_removals();
            let ended = self.world.stage.number;
            self.world.view.globals.scene_names.take(|_, number| number == ended);
        }
    }

    /// Ends every scene that is kept.
    pub(super) fn end_kept(&mut self) {
        self.world.view.globals.scene_names.take(|_, _| true);
        self.end_discarded();
    }

    /// Ends the kept scenes that have lost their names. Each has its own world as it does so.
    fn end_discarded(&mut self) {
        while !self.world.globals.scene_names.lost.is_empty() {
            let number = self.world.view.globals.scene_names.lost.remove(0);
            if self.kept.contains_key(&number)
                && let Some(kept) = Arc::make_mut(&mut self.kept).remove(&number)
            {
                let (disposed, running) =
                    (self.disposed, self.replace_top(Arc::unwrap_or_clone(kept)));
                self.dispose_top();
                self.replace_top(running);
                self.disposed = disposed;
            }
        }
    }

    /// Drops the top scene for the one beneath. False if there is none.
    pub(super) fn uncover(&mut self) -> bool {
        self.beneath.pop().map(|next| self.replace_top(next)).is_some()
    }
}
