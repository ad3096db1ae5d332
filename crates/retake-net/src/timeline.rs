//! The ticks that have been run on a guess, until they are certain.

use retake_core::input::{Event, Rumble};
use retake_core::sound::{Cues, Sound};
use retake_core::{Result, Saves, Simulation};
use std::collections::VecDeque;

/// A tick that has been run.
pub struct Tick {
    /// Its input.
    pub events: Vec<Event>,
    /// The checksum and the saved data that it led to; `None` if it failed.
    pub outcome: Option<(u64, Saves)>,
}

#[derive(Default)]
pub struct Timeline {
    /// The number of the first of the `open` ticks.
    pub first: u64,
    pub open: VecDeque<Tick>,
    pub sounds: OnceOnly<Sound>,
    pub rumbles: OnceOnly<Rumble>,
}

/// Cues that are handed on once, however often their tick runs.
pub struct OnceOnly<T> {
    /// Those of the open ticks, each with its tick.
    given: Vec<(u64, T)>,
    /// Those of the ticks that were taken back, which must not be given a second time.
    taken_back: Vec<(u64, T)>,
    /// Those that have yet to be handed on.
    pub due: Vec<T>,
}

impl<T> Default for OnceOnly<T> {
    fn default() -> Self {
        Self { given: Vec::new(), taken_back: Vec::new(), due: Vec::new() }
    }
}

impl<T: Clone> OnceOnly<T> {
    fn add(&mut self, tick: u64, cue: &T, is_same: impl Fn(&T) -> bool) {
        match self.taken_back.iter().position(|(_, earlier)| is_same(earlier)) {
            Some(at) => _ = self.taken_back.remove(at),
            None => self.due.push(cue.clone()),
        }
        self.given.push((tick, cue.clone()));
    }

    fn take_back(&mut self, to: u64) {
        self.taken_back.extend(self.given.extract_if(.., |(tick, _)| *tick >= to));
    }

    fn forget_before(&mut self, first: u64) {
        self.given.retain(|(tick, _)| *tick >= first);
        self.taken_back.retain(|(tick, _)| *tick >= first);
    }
}

impl Timeline {
    pub fn take_back(&mut self, to: u64) {
        self.open.truncate((to - self.first) as usize);
        self.sounds.take_back(to);
        self.rumbles.take_back(to);
    }

    pub fn run(&mut self, game: &mut Simulation, events: Vec<Event>) -> Result {
        let (number, tick) =
            (game.view().tick(), self.open.push_back_mut(Tick { events, outcome: None }));
        game.tick(&tick.events)?;
        tick.outcome = Some((game.checksum(), game.saves().clone()));
        // By name, since a tick that runs again may pick another pitch, or play it a little later.
        for cue in game.audio().cues() {
            self.sounds.add(number, cue, |heard| heard.name() == cue.name());
        }
        for cue in game.rumbles() {
            self.rumbles.add(number, &cue, |felt| felt.player == cue.player);
        }
        Ok(())
    }

    /// Drops what was to be handed on, as it is long past.
    pub fn forget_due(&mut self) {
        self.sounds.due.clear();
        self.rumbles.due.clear();
    }

    /// Gives the next tick, if it is before `end`, which makes it certain.
    pub fn close_before(&mut self, end: u64) -> Option<Tick> {
        let tick = self.open.pop_front_if(|_| self.first < end)?;
        self.first += 1;
        self.sounds.forget_before(self.first);
        self.rumbles.forget_before(self.first);
        Some(tick)
    }
}

#[test]
fn a_cue_is_due_once_however_often_its_tick_runs() {
    let mut cues = OnceOnly::default();
    cues.add(5, &'a', |&it| it == 'a');
    cues.take_back(3);
    "aba".chars().for_each(|cue| cues.add(6, &cue, |&it| it == cue));
    assert_eq!(cues.due, ['a', 'b', 'a']);
}
