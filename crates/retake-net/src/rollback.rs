//! Running a game on the log and, beyond it, on guesses.

use crate::local::Local;
use crate::timeline::{Tick, Timeline};
use retake_core::input::Event;
use retake_core::{Result, Simulation};
use std::collections::VecDeque;

/// A side that is catching up runs so many ticks in place of one.
const CATCH_UP: u32 = 60;

#[derive(Default)]
pub struct Rollback {
    pub timeline: Timeline,
    /// For each open tick that was run on a guess, the game before it.
    before: VecDeque<Option<Simulation>>,
    pub certain: Vec<Tick>,
}

impl Rollback {
    /// Mends wrong guesses, and runs one more tick if it can, or many if it is behind the log.
    pub fn advance(
        &mut self,
        game: &mut Simulation,
        me: &mut Local,
        guess: impl Fn(u32, &Local) -> Vec<Event>,
    ) -> Result {
        let (first, settled) = (self.timeline.first as u32, me.log.ticks);
        let events_of = |tick: u32| match me.log.unrun.get((tick - first) as usize) {
            Some(events) => events.clone(),
            None => guess(tick, me),
        };
        let goal = match me.tick {
            tick if settled > tick + me.delay + 2 => settled.min(tick + CATCH_UP),
            tick => tick + u32::from(tick < settled + me.most_guessed()),
        };

        let is_wrong =
            |(run, tick): (&Tick, u32)| tick >= me.log.last || run.events != events_of(tick);
        if let Some(wrong) = self.timeline.open.iter().zip(first..).position(is_wrong) {
            let snapshot = self.before.drain(wrong..).next().flatten();
            *game = snapshot.expect("a tick that was run on the log cannot be wrong");
            self.timeline.take_back(game.view().tick());
        }
        for tick in game.view().tick() as u32..goal.min(me.log.last) {
            if game.is_over() {
                break;
            }
            self.before.push_back((tick >= settled).then(|| game.clone()));
            self.timeline.run(game, events_of(tick))?;
        }

        me.tick = game.view().tick() as u32;
        while let Some(tick) = self.timeline.close_before(settled.into()) {
            self.before.pop_front();
            me.log.unrun.pop_front();
            // A checksum does not show that a game has quit.
            let has_quit = game.is_over() && self.timeline.open.is_empty();
            me.sums.extend(tick.outcome.iter().map(|it| it.0 as u32 ^ u32::from(has_quit)));
            self.certain.push(tick);
        }
        me.is_finished =
            (game.is_over() || me.tick >= me.log.last) && self.timeline.open.is_empty();
        Ok(())
    }
}
