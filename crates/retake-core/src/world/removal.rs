//! Removing actors.

use super::{Hook, Status, World};
use crate::ActorId;

impl World {
    /// Removes an actor, with its actions and whatever is attached to it or stowed in it.
    ///
    /// It gets no more turns, and counts and searches skip it at once. Its body and type can still
    /// be read by id until the tick ends. Removing it again does nothing.
    #[doc(alias("despawn", "kill"))]
    pub fn remove(&mut self, id: ActorId) {
        let stage = &mut self.view.stage;
        for id in stage.family.with_dependants(id) {
            if let Some(index) = stage.living(id) {
                stage.slots[index].status = Status::Removed;
                stage.removed.push(index);
            }
        }
    }

    /// Tells the actor in a slot that it was removed, and those that it was touching.
    pub(crate) fn announce_removal(&mut self, index: usize) {
        self.lend(index, |actor, body, world| actor.removed(body, world));
        for at in 0..self.stage.contacts.of(index).len() {
            self.end_contact(self.stage.contacts.of(index)[at]);
        }
    }

    /// Tells each of a pair of slots that they have parted, unless it has been removed.
    #[inline]
    pub(crate) fn end_contact(&mut self, [a, b]: [u32; 2]) {
        for (own, other) in [(a as usize, b as usize), (b as usize, a as usize)] {
            let slot = &self.stage.slots[own];
            if slot.may_have(Hook::TouchEnded) && slot.status != Status::Removed {
                let other = self.stage.id_at(other);
                self.lend_for(own, Hook::TouchEnded, |actor, body, world| {
                    actor.touch_ended(body, other, world)
                });
            }
        }
    }

    /// Frees the slots of the removed actors.
    pub(crate) fn sweep_removed(&mut self) {
        let stage = &mut self.view.stage;
        if !stage.removed.is_empty() {
            stage.removed.clear();
            stage.take_out(|entry| entry.status == Status::Removed, |_, _| {});
        }
    }
}
