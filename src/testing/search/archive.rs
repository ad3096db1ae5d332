//! The snapshots that a search can go on from.

use crate::testing::Playtest;
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};

/// Past this, the snapshots that have been tried most are dropped.
const MOST_BYTES: usize = 512 << 20;
/// The best stop is tried about twice as often as the one that is so many places behind it.
const EVENNESS: usize = 20;

/// For each place that has been seen: the best score there, and the number of the stop that has it.
pub(super) type Places = HashMap<u64, (f32, u64)>;

/// How promising a moment is: by its score, and then by how few of the scene's first actors are left.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub score: f32,
    left: Reverse<usize>,
}

impl Rank {
    pub fn of(game: &Playtest, score: f32, first_actors: u64) -> Self {
        let left = game.simulation.census(first_actors).filter(|&(.., is_first)| is_first).count();
        Self { score: if score.is_nan() { f32::MIN } else { score + 0.0 }, left: Reverse(left) }
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.score.total_cmp(&other.score).then(self.left.cmp(&other.left))
    }
}

/// A moment at which a try came somewhere new.
pub(super) struct Stop {
    pub game: Playtest,
    pub steps: Vec<u32>,
    pub places: Vec<u64>,
    pub rank: Rank,
}

struct Kept {
    stop: Box<Stop>,
    /// How many places it is still the best for.
    claims: usize,
    tries: usize,
    bytes: usize,
}

pub(super) struct Archive {
    places: Places,
    /// By number, which is the order found.
    kept: BTreeMap<u64, Kept>,
    /// It is never dropped.
    best: u64,
    next_number: u64,
}

impl Archive {
    pub fn new(start: Stop) -> Self {
        let start = Kept { stop: Box::new(start), claims: 1, tries: 0, bytes: 0 };
        Self { places: Places::new(), kept: [(0, start)].into(), best: 0, next_number: 1 }
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Of equals, the last that was found, which is mostly the furthest.
    pub fn best(&self) -> &Stop {
        &self.kept[&self.best].stop
    }

    /// Keeps a stop if it is still the first or the best at one of its places.
    pub fn add(&mut self, stop: Stop) {
        let (number, score, mut claims) = (self.next_number, stop.rank.score, 0);
        for &place in &stop.places {
            if self.places.get(&place).is_none_or(|&(known, _)| score > known) {
                claims += 1;
                let ousted = self.places.insert(place, (score, number));
                if let Some(old) = ousted.and_then(|(_, old)| self.kept.get_mut(&old)) {
                    old.claims -= 1;
                }
            }
        }
        if claims > 0 {
            if stop.rank.compare(&self.best().rank).is_ge() {
                self.best = number;
            }
            let bytes = stop.game.simulation.framework_weight() + size_of_val(&*stop.steps);
            self.kept.insert(number, Kept { stop: Box::new(stop), claims, tries: 0, bytes });
            self.next_number += 1;
        }
    }

    /// Copies of so many stops, each with its steps. Half are those that have been tried least, and
    /// half favour the best.
    pub fn pick(&mut self, count: usize) -> impl Iterator<Item = (Playtest, Vec<u32>)> {
        self.prune();
        let mut all = Vec::from_iter(self.kept.values_mut().rev());
        all.sort_by(|a, b| b.stop.rank.compare(&a.stop.rank));
        (0..count).map(move |turn| {
            let wear =
                |at: &usize| (all[*at].tries + 1) * if turn % 2 == 0 { at + EVENNESS } else { 1 };
            let chosen = (0..all.len()).min_by_key(wear).expect("the best is always kept");
            all[chosen].tries += 1;
            (all[chosen].stop.game.clone(), all[chosen].stop.steps.clone())
        })
    }

    fn prune(&mut self) {
        self.kept.retain(|&number, kept| kept.claims > 0 || number == self.best);
        let mut bytes: usize = self.kept.values().map(|kept| kept.bytes).sum();
        if bytes > MOST_BYTES {
            let mut worn =
                Vec::from_iter(self.kept.iter().map(|(&number, it)| (it.tries, Reverse(number))));
            worn.sort_unstable();
            while let Some((_, Reverse(number))) = worn.pop().filter(|_| bytes > MOST_BYTES) {
                if number != self.best {
                    bytes -= self.kept.remove(&number).map_or(0, |kept| kept.bytes);
                }
            }
        }
    }
}
