//! The ticks that have been run on a guess, until they are certain.

use retake_core::input::Event;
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
    /// The effects of the open ticks, each with its tick.
    heard: Vec<(u64, Sound)>,
    /// Those of the ticks that were taken back, which must not sound a second time.
    taken_back: Vec<(u64, Sound)>,
    /// Effects that have yet to sound.
    pub due: Vec<Sound>,
}

impl Timeline {
    pub fn take_back(&mut self, to: u64) {
        self.open.truncate((to - self.first) as usize);
        self.taken_back.extend(self.heard.extract_if(.., |(tick, _)| *tick >= to));
    }

    pub fn run(&mut self, game: &mut Simulation, events: Vec<Event>) -> Result {
        let (number, tick) =
            (game.view().tick(), self.open.push_back_mut(Tick { events, outcome: None }));
        game.tick(&tick.events)?;
        tick.outcome = Some((game.checksum(), game.saves().clone()));
        // By name, since a tick that runs again may pick another pitch, or play it a little later.
        for cue in game.audio().cues() {
            match self.taken_back.iter().position(|(_, heard)| heard.name() == cue.name()) {
                Some(at) => _ = self.taken_back.remove(at),
                None => self.due.push(cue.clone()),
            }
            self.heard.push((number, cue.clone()));
        }
        Ok(())
    }

    /// Gives the next tick, if it is before `end`, which makes it certain.
    pub fn close_before(&mut self, end: u64) -> Option<Tick> {
        let tick = self.open.pop_front_if(|_| self.first < end)?;
        self.first += 1;
        self.heard.retain(|(tick, _)| *tick >= self.first);
        self.taken_back.retain(|(tick, _)| *tick >= self.first);
        Some(tick)
    }
}
