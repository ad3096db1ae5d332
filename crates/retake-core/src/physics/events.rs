//! What a step of the physics has found, in the order that actors are to be told of it.

use super::contacts::Hit;
use super::{Contacts, WallContact};

#[derive(Default)]
pub(crate) struct Events {
    /// The walls that bodies met before they met any actor, so that a bullet can end before it hits
    /// what is behind a wall.
    pub first_walls: Vec<WallContact>,
    /// All that now touch. The caller puts them in place of the scene's.
    pub contacts: Contacts,
    /// The pairs of slots that have parted, in spawn order.
    pub ended: Vec<[u32; 2]>,
    /// The pairs that met in the course of a move, in order of time. They may have parted again.
    pub hits: Vec<Hit>,
    /// The other pairs that have begun to touch, in spawn order.
    pub begun: Vec<[u32; 2]>,
    pub later_walls: Vec<WallContact>,
    /// The slots that have begun to be crushed.
    pub crushed: Vec<u32>,
    /// The slots that may be at the end of their lifetime, or no longer a finite number.
    pub doubtful: Vec<u32>,
}

impl Events {
    pub(super) fn clear(&mut self) {
        [&mut self.first_walls, &mut self.later_walls].into_iter().for_each(Vec::clear);
        [&mut self.crushed, &mut self.doubtful].into_iter().for_each(Vec::clear);
        self.hits.clear();
    }

    /// Finds what is new and what is over, from the contacts `before` and the pairs that touch `now`.
    pub(super) fn compare_contacts(&mut self, before: &Contacts, now: &[[u32; 2]]) {
        let Self { contacts, ended, hits, begun, .. } = self;
        contacts.set(now);
        contacts.changes_since(before, ended, begun);

        hits.retain(|hit| !before.has(hit.pair()));
        // By every field, since the stable sort allocates.
        let rest = |&Hit { slot, normal, point, speed, .. }: &Hit| {
            (slot, [normal.x, normal.y, point.x, point.y, speed].map(|x| (x + 0.0).to_bits()))
        };
        hits.sort_unstable_by(|a, b| {
            let order = a.pair().cmp(&b.pair()).then(a.time.total_cmp(&b.time));
            order.then_with(|| rest(a).cmp(&rest(b)))
        });
        hits.dedup_by_key(|hit| hit.pair());
        begun.retain(|pair| hits.binary_search_by_key(pair, Hit::pair).is_err());
        hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair().cmp(&b.pair())));
    }
}
