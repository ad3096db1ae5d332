//! Telling actors what they have begun and stopped touching.

use super::contacts::Hit;
use super::{Contact, Contacts};
use crate::World;
use crate::world::{Hook, Stage};

#[derive(Default)]
pub(super) struct Reporter {
    before: Contacts,
    /// The pairs that have ended, and those that have begun.
    changes: [Vec<[u32; 2]>; 2],
    /// The pairs that were never told, because one had just been removed or stowed.
    untold: Vec<[u32; 2]>,
    /// The pairs that began with a hit, sorted.
    struck: Vec<[u32; 2]>,
}

impl Reporter {
    /// Makes `pairs` the scene's contacts. Ended ones are told first, then hits in the order they
    /// happened, then the rest in spawn order.
    pub fn report(&mut self, world: &mut World, pairs: &mut Vec<[u32; 2]>, hits: &mut Vec<Hit>) {
        let contacts = &mut world.view.stage.contacts;
        std::mem::swap(contacts, &mut self.before);
        contacts.set(pairs);
        contacts.changes_since(&self.before, &mut self.changes);
        let [ended, begun] = &self.changes;

        ended.iter().for_each(|&pair| world.end_contact(pair));

        hits.retain(|hit| !self.before.has(hit.pair()));
        // By every field, since the stable sort allocates.
        hits.sort_unstable_by(|a, b| {
            let rest = |hit: &Hit| {
                let Hit { normal, point, speed, .. } = *hit;
                (
                    hit.slot,
                    [normal.x, normal.y, point.x, point.y, speed].map(|x| (x + 0.0).to_bits()),
                )
            };
            a.pair()
                .cmp(&b.pair())
                .then(a.time.total_cmp(&b.time))
                .then_with(|| rest(a).cmp(&rest(b)))
        });
        hits.dedup_by_key(|hit| hit.pair());
        self.struck.clear();
        self.struck.extend(hits.iter().map(Hit::pair));
        hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair().cmp(&b.pair())));
        self.untold.clear();
        for hit in &*hits {
            let Hit { normal, point, speed, .. } = *hit;
            let normal = if hit.slot < hit.other { normal } else { -normal };
            let other = world.stage.bodies[hit.pair()[1] as usize].id();
            if !begin(world, hit.pair(), |_| Contact { other, normal, point, speed }) {
                self.untold.push(hit.pair());
            } else if !world.stage.contacts.has(hit.pair()) {
                world.end_contact(hit.pair());
            }
        }

        for &pair in begun.iter().filter(|pair| self.struck.binary_search(pair).is_err()) {
            let [a, b] = pair.map(|slot| slot as usize);
            if !begin(world, pair, |stage| Contact::between(&stage.bodies[a], &stage.bodies[b])) {
                self.untold.push(pair);
            }
        }

        // What never began must not be told to end.
        if !self.untold.is_empty() {
            self.untold.sort_unstable();
            pairs.clear();
            pairs.extend(
                world
                    .stage
                    .contacts
                    .pairs()
                    .filter(|pair| self.untold.binary_search(pair).is_err()),
            );
            world.view.stage.contacts.set(pairs);
        }
    }
}

/// Tells both of a pair, the older first; `contact` is as that one sees it. False if it is too late.
fn begin(world: &mut World, pair: [u32; 2], contact: impl FnOnce(&Stage) -> Contact) -> bool {
    let [older, younger] = pair.map(|slot| slot as usize);
    let slots = &world.stage.slots;
    let both_there = slots[older].is_active() && slots[younger].is_active();
    if both_there && (slots[older].may_have(Hook::Touch) || slots[younger].may_have(Hook::Touch)) {
        let contact = contact(&world.stage);
        let mirrored =
            Contact { other: world.stage.id_at(older), normal: -contact.normal, ..contact };
        for (index, contact) in [(older, contact), (younger, mirrored)] {
            world.lend_for(index, Hook::Touch, |actor, body, world| {
                actor.touch(body, contact, world)
            });
        }
    }
    both_there
}
