//! The work that waits until no actor is running: messages, `later` calls, listeners and removals.

use super::Simulation;
use crate::ActorId;
use crate::activity::Work;
use crate::world::{Addition, Deferred, LONGEST_CHAIN, SceneCall};

/// With so many jobs done in one step, they are surely breeding.
const MOST_DONE: usize = 10_000_000;

impl Simulation {
    /// Runs the deferred jobs and tells the scene of new actors, until neither is left.
    pub(super) fn run_deferred(&mut self) {
        for chain in 0.. {
            self.run_jobs();
            let Some(&first) = self.world.added.front() else { break };
            if chain > LONGEST_CHAIN {
                let last = self.world.stage.find(first).map(|actor| actor.to_string());
                self.world.fail(format!(
                    "`actor_added` is spawning actors without end, past the limit of {LONGEST_CHAIN} in a chain; the last was {}",
                    last.unwrap_or_default()
                ));
            }
            for _ in 0..self.world.added.len() {
                if let Some(id) = self.world.added.pop_front().filter(|_| !self.disposed) {
                    self.top.each(&mut self.world, |scene, world| scene.actor_added(id, world));
                }
            }
        }
    }

    pub(super) fn tell_removed(&mut self, id: ActorId) {
        if !self.disposed {
            self.top.each(&mut self.world, |scene, world| scene.actor_removed(id, world));
        }
    }

    /// Runs deferred jobs in order, with those that they give rise to.
    fn run_jobs(&mut self) {
        let (mut chain, mut left_in_link, mut done) = (0, 0, 0);
        while let Some(job) = self.world.deferred.pop_front() {
            if left_in_link == 0 {
                (chain, left_in_link) = (chain + 1, self.world.deferred.len() + 1);
            }
            (left_in_link, done) = (left_in_link - 1, done + 1);
            if chain > LONGEST_CHAIN || done > MOST_DONE {
                let last = self.world.describe(&job);
                self.world.fail(format!("messages or `later` calls are causing each other without end, past the limit of {LONGEST_CHAIN} in a chain or {MOST_DONE} in all; the last was {last}"));
            }
            self.run_job(job);
        }
        self.world.view.stage.space.restore_id();
    }

    fn run_job(&mut self, job: Deferred) {
        let world = &mut self.world;
        match job {
            Deferred::Later(_, work, call) => {
                let outer = world.enter(work);
                call(world);
                world.leave(outer);
            }
            Deferred::Scene(SceneCall { type_id, name, call }) => {
                let outer = world.enter(&Work { what: "a `later_scene` call", owner: None });
                call(self.top.find(type_id, name), world);
                world.leave(outer);
            }
            Deferred::Publish(message) => {
                world.tell_actors(&message);
                self.top.each(world, |scene, world| scene.hear(&message, world));
            }
            Deferred::AddListener(handle, mut listener, name) => {
                if self.top.listeners.len() >= Addition::Listener.limit().0 {
                    world.refuse(Addition::Listener, format!("adding a `{name}`"));
                }
                listener.create(world);
                self.top.listeners.push((handle, listener));
            }
            Deferred::RemoveListener(handle) => {
                let removed = self.top.listeners.extract_if(.., |(own, _)| *own == handle);
                removed.for_each(|(_, mut listener)| listener.dispose(world));
            }
        }
    }

    /// Runs the removed actors' last hooks, which may remove more, and then frees them all.
    pub(super) fn finish_removals(&mut self) {
        let mut announced = 0;
        for chain in 0.. {
            self.run_deferred();
            let removed = self.world.stage.actors.removed.len();
            if announced == removed {
                break;
            }
            if chain > LONGEST_CHAIN {
                let last = self.world.stage.entry(self.world.stage.actors.removed[announced]);
                self.world.fail(format!(
                    "removals are causing each other without end, past the limit of {LONGEST_CHAIN} in a chain; the last was of {last}"
                ));
            }
            for at in std::mem::replace(&mut announced, removed)..removed {
                let index = self.world.stage.actors.removed[at];
                self.world.announce_removal(index);
                self.tell_removed(self.world.stage.space.ids[index]);
            }
        }
        self.world.sweep_removed();
    }
}
