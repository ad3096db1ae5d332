//! Removing actors.

use super::World;
use crate::ActorId;
use crate::physics::Status;

impl World {
    /// Removes an actor, with its actions and whatever is attached to it or stowed in it.
    ///
    /// It gets no more turns, and counts and searches skip it at once. Its body and type can still
    /// be read by id until the tick ends. Removing it again does nothing.
    #[doc(alias("despawn", "kill"))]
    pub fn remove(&mut self, id: ActorId) {
        let stage = &mut self.view.stage;
        for id in stage.space.hierarchy.with_dependants(id) {
            if let Some(index) = stage.space.living(id) {
                stage.space.set_status(index, Status::Removed);
                stage.actors.removed.push(index);
            }
        }
    }

    /// Tells the actor in a slot that it was removed, and those that it was touching.
    pub(crate) fn announce_removal(&mut self, index: usize) {
        self.lend(index, |actor, body, world| actor.removed(body, world));
        for at in 0..self.stage.space.contacts.of(index).len() {
            self.end_contact(self.stage.space.contacts.of(index)[at]);
        }
    }

    /// Frees the slots of the removed actors.
    pub(crate) fn sweep_removed(&mut self) {
        let stage = &mut self.view.stage;
        if !stage.actors.removed.is_empty() {
            stage.actors.removed.clear();
            stage.take_out(|entry| entry.state.status == Status::Removed, drop);
        }
    }
}
