//! A run's past: all of its input, and as many snapshots as a memory budget allows.

use crate::Result;
use crate::input::Event;
use retake_core::Simulation;
use retake_core::weight::{Ledger, Parts, parts_cloned_by};
use std::ops::{Range, RangeInclusive};

/// Ticks between snapshots, until the budget thins them out.
const SPACING: u64 = 30;
/// On the way to a tick, snapshots are left this close together over the last stretch, since a
/// rewind will want the tick before it next.
const CLOSE_SPACING: u64 = 8;
const CLOSE_STRETCH: u64 = 64;
const MOST_SNAPSHOTS: usize = 2048;
/// Weighing a game's own values is slow, so it is done for one snapshot in this many.
const WEIGH_EVERY: u32 = 16;

#[derive(Clone)]
struct Snapshot {
    tick: u64,
    game: Box<Simulation>,
    /// Its size without what it shares, and what it does share.
    bytes: usize,
    parts: Parts,
    /// Whether it cannot be reached from an earlier one.
    pinned: bool,
}

#[derive(Clone)]
pub(crate) struct History {
    budget: usize,
    events: Vec<Event>,
    /// For each tick, where its events end and the checksum that it led to.
    ticks: Vec<(usize, u64)>,
    /// In order. The first is where the history begins.
    snapshots: Vec<Snapshot>,
    /// The sum of the snapshots' own sizes, and how many are not pinned.
    unshared_bytes: usize,
    spare: usize,
    shared: SharedMemory,
    own_weight: usize,
    taken: u32,
}

/// The maps, pictures and saved values that the snapshots keep alive, each counted once.
#[derive(Clone, Default)]
struct SharedMemory {
    all: Ledger,
    /// What the assets and the running game would keep alive anyway.
    anyway: Ledger,
    of_assets: usize,
    of_running_game: Parts,
}

impl SharedMemory {
    fn bytes(&self) -> usize {
        self.all.bytes() - self.anyway.bytes()
    }

    /// Counts the parts of a snapshot of `game` in.
    fn add(&mut self, parts: &Parts, game: &Simulation) {
        let assets = game.asset_parts_after(self.of_assets);
        self.of_assets += assets.len();
        let earlier = std::mem::replace(&mut self.of_running_game, parts.clone());
        for ledger in [&mut self.all, &mut self.anyway] {
            assets.iter().chain(parts).for_each(|part| ledger.hold(&**part));
            earlier.iter().for_each(|part| ledger.release(&**part));
        }
        parts.iter().for_each(|part| self.all.hold(&**part));
    }
}

impl History {
    pub fn new(game: &Simulation, budget: usize) -> Self {
        let mut history = Self {
            budget,
            events: Vec::new(),
            ticks: Vec::new(),
            snapshots: Vec::new(),
            unshared_bytes: 0,
            spare: 0,
            shared: SharedMemory::default(),
            own_weight: 0,
            taken: 0,
        };
        history.keep(game, true);
        history
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.snapshots[0].tick..=self.snapshots[0].tick + self.ticks.len() as u64
    }

    /// Each tick's input and the checksum that it led to.
    pub fn ticks(&self) -> impl Iterator<Item = (&[Event], u64)> {
        (0..self.ticks.len()).map(|index| (self.events_at(index), self.ticks[index].1))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn recorded_ticks(&self) -> impl Iterator<Item = retake_core::take::RecordedTick<'_>> {
        self.ticks()
            .map(|(events, checksum)| retake_core::take::RecordedTick::new(events, checksum))
    }

    /// Adds the tick that `game` has just run, in place of any that followed.
    pub fn note(&mut self, events: &[Event], checksum: u64, game: &Simulation) {
        let tick = game.view().tick();
        self.forget_after(tick - 1);
        self.events.extend(events);
        self.ticks.push((self.events.len(), checksum));
        if tick.is_multiple_of(SPACING) {
            self.keep(game, false);
        }
    }

    /// Notes that the game has been changed between ticks.
    pub fn pin(&mut self, game: &Simulation) {
        self.forget_after(game.view().tick());
        let kept = self.snapshots.partition_point(|snapshot| snapshot.tick < game.view().tick());
        self.discard(kept..self.snapshots.len());
        self.keep(game, true);
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.ticks.truncate((tick - self.span().start()) as usize);
        self.events.truncate(self.ticks.last().map_or(0, |last| last.0));
        let kept = self.snapshots.partition_point(|snapshot| snapshot.tick <= tick);
        self.discard(kept..self.snapshots.len());
    }

    /// Takes the game to a tick, or as near to it as the history goes.
    pub fn seek(&mut self, game: &mut Simulation, goal: u64) -> Result {
        let (first, last) = self.span().into_inner();
        let goal = goal.clamp(first, last);
        let nearest =
            &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.tick <= goal) - 1];
        if !(nearest.tick..=goal).contains(&game.view().tick()) {
            *game = Simulation::clone(&nearest.game);
        }
        for tick in game.view().tick()..goal {
            game.tick(self.events_at((tick - first) as usize))?;
            if goal - tick < CLOSE_STRETCH && (tick + 1).is_multiple_of(CLOSE_SPACING) {
                self.keep(game, false);
            }
        }
        Ok(())
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let snapshots = self.unshared_bytes + self.shared.bytes();
        snapshots + size_of_val(&*self.events) + size_of_val(&*self.ticks)
    }

    fn events_at(&self, index: usize) -> &[Event] {
        &self.events
            [index.checked_sub(1).map_or(0, |before| self.ticks[before].0)..self.ticks[index].0]
    }

    fn keep(&mut self, game: &Simulation, pinned: bool) {
        let tick = game.view().tick();
        let Err(place) = self.snapshots.binary_search_by_key(&tick, |snapshot| snapshot.tick)
        else {
            return;
        };
        if self.taken.is_multiple_of(WEIGH_EVERY) {
            self.own_weight = game.own_weight();
        }
        self.taken += 1;
        let bytes = game.framework_weight() + self.own_weight;
        if bytes > self.budget && !pinned {
            return;
        }
        let (copy, parts) = parts_cloned_by(|| Box::new(game.clone()));
        self.shared.add(&parts, game);
        self.unshared_bytes += bytes;
        self.spare += usize::from(!pinned);
        self.snapshots.insert(place, Snapshot { tick, game: copy, bytes, parts, pinned });
        while self.spare > 0 && (self.spare > MOST_SNAPSHOTS || self.bytes() > self.budget) {
            self.thin(tick);
        }
        while self.bytes() > self.budget && self.snapshots.len() > 1 {
            self.forget_oldest();
        }
    }

    fn discard(&mut self, range: Range<usize>) {
        for snapshot in self.snapshots.drain(range) {
            self.unshared_bytes -= snapshot.bytes;
            self.spare -= usize::from(!snapshot.pinned);
            snapshot.parts.iter().for_each(|part| self.shared.all.release(&**part));
        }
    }

    /// When a test's own changes fill the budget, nothing can be thinned out, so the past gets shorter.
    fn forget_oldest(&mut self) {
        let count = self.snapshots.len().div_ceil(16);
        let ticks = (self.snapshots[count].tick - self.snapshots[0].tick) as usize;
        let events = self.ticks.drain(..ticks).next_back().map_or(0, |last| last.0);
        self.events.drain(..events);
        self.ticks.iter_mut().for_each(|tick| tick.0 -= events);
        self.discard(0..count);
    }

    /// Drops the snapshot that leaves the smallest gap, sparing those near `now` if it can.
    fn thin(&mut self, now: u64) {
        let loss = |&index: &usize| {
            let next = self.snapshots.get(index + 1).map_or(u64::MAX, |next| next.tick);
            (
                self.snapshots[index].tick.abs_diff(now) <= CLOSE_STRETCH,
                next - self.snapshots[index - 1].tick,
            )
        };
        let spare = (1..self.snapshots.len()).filter(|&index| !self.snapshots[index].pinned);
        if let Some(index) = spare.min_by_key(loss) {
            self.discard(index..index + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Scene, World, options::Options, shell::Session};

    #[derive(Clone, Debug)]
    struct Hoard(Vec<u8>);

    impl Scene for Hoard {
        fn update(&mut self, world: &mut World) {
            self.0[0] = world.random(0..9);
        }
    }

    #[test]
    fn a_long_run_stays_in_its_budget_with_snapshots_all_along() {
        let options = Options { headless: true, ..Options::default() };
        let mut game = Session::start(&Game::new(""), &options, Hoard(vec![0; 5000]).into())
            .unwrap()
            .simulation;
        let mut history = History::new(&game, 1 << 20);
        for _ in 0..12_000 {
            game.tick(&[]).unwrap();
            history.note(&[], game.checksum(), &game);
        }
        assert!(history.bytes() <= 1 << 20 && history.snapshots.len() * 5000 <= 1 << 20);
        let widest =
            history.snapshots.windows(2).map(|pair| pair[1].tick - pair[0].tick).max().unwrap();
        assert!(widest <= 3 * 12_000 / history.snapshots.len() as u64, "a gap of {widest}");
        for tick in [1, 11_999, 4321, 4320, 4400] {
            history.seek(&mut game, tick).unwrap();
            assert_eq!(game.checksum(), history.ticks[tick as usize - 1].1);
        }
    }
}
