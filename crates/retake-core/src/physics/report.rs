//! Telling actors what they have begun and stopped touching.

use super::contacts::Hit;
use super::{Contact, Contacts};
use crate::World;

#[derive(Default)]
pub(super) struct Reporter {
    before: Contacts,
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

        for pair in self.before.pairs() {
            if !world.stage.contacts.has(pair) {
                world.end_contact(pair);
            }
        }

        hits.retain(|hit| !self.before.has(hit.pair()));
        hits.sort_by(|a, b| a.pair().cmp(&b.pair()).then(a.time.total_cmp(&b.time)));
        hits.dedup_by_key(|hit| hit.pair());
        self.struck.clear();
        self.struck.extend(hits.iter().map(Hit::pair));
        hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair().cmp(&b.pair())));
        self.untold.clear();
        for hit in &*hits {
            let Hit { normal, point, speed, .. } = *hit;
            let normal = if hit.slot < hit.other { normal } else { -normal };
            let other = world.stage.slots[hit.pair()[1] as usize].body.id();
            if !begin(world, hit.pair(), Contact { other, normal, point, speed }) {
                self.untold.push(hit.pair());
            } else if !world.stage.contacts.has(hit.pair()) {
                world.end_contact(hit.pair());
            }
        }

        pairs.retain(|&pair| !self.before.has(pair) && self.struck.binary_search(&pair).is_err());
        pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        for &pair in &*pairs {
            let [a, b] = pair.map(|slot| &world.stage.slots[slot as usize].body);
            if !begin(world, pair, Contact::between(a, b)) {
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
fn begin(world: &mut World, pair: [u32; 2], contact: Contact) -> bool {
    let [older, younger] = pair.map(|slot| slot as usize);
    let slots = &world.stage.slots;
    let both_there = slots[older].is_active() && slots[younger].is_active();
    if both_there {
        let mirrored =
            Contact { other: slots[older].body.id(), normal: -contact.normal, ..contact };
        world.lend(older, |actor, body, world| actor.touch(body, contact, world));
        world.lend(younger, |actor, body, world| actor.touch(body, mirrored, world));
    }
    both_there
}
