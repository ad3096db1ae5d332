//! Fixed-step arithmetic. It reads no clock: time is an argument.

use crate::rate::{Rate, WHOLE};
use std::time::Duration;

/// How far early or late a step may come to keep an even rhythm: 1/32 of a step.
const LEEWAY: i128 = WHOLE / 32;

/// What one frame should do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// How many updates belong to this frame.
    pub updates: u32,
    /// Where to draw, from 0 (the state before the last update) to 1 (the state after it).
    /// It may stray outside by 1/32, so that movement stays even when an update is early or late.
    pub fraction: f32,
    /// Time that was thrown away because catching up would have taken too many updates.
    pub dropped: Duration,
}

/// Turns the time that frames take into a whole number of equal steps.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    rate: Rate,
    max_updates: u32,
    /// Time not yet spent on a step. It may be below zero by [`LEEWAY`].
    owed: i128,
    /// A step is due when `owed` reaches this. It leans away from where frames land, or a display
    /// near the update rate would get 0, 2, 0, 2 steps while the two drift past each other.
    threshold: i128,
}

impl Clock {
    /// A clock with `rate` steps a second that catches up by at most 8 steps a frame.
    pub fn new(rate: Rate) -> Self {
        Self { rate, max_updates: 8, owed: 0, threshold: WHOLE - LEEWAY }
    }

    /// Sets the most steps that one frame may get; at least 1.
    pub fn set_max_updates(&mut self, max_updates: u32) {
        self.max_updates = max_updates.max(1);
    }

    /// The number of steps a second.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// Lets `elapsed` pass, and says what the frame that follows should do.
    pub fn advance(&mut self, elapsed: Duration) -> Frame {
        self.owed += self.rate.events_in(elapsed.min(Duration::from_nanos(u64::MAX)));
        let due = ((self.owed - self.threshold).div_euclid(WHOLE) + 1).max(0);
        self.owed -= due * WHOLE;
        if self.owed < 2 * LEEWAY {
            self.threshold = WHOLE - LEEWAY;
        } else if self.owed > WHOLE - 2 * LEEWAY {
            self.threshold = WHOLE + LEEWAY;
        }
        let updates = due.min(self.max_updates.into());
        Frame {
            updates: updates as u32,
            fraction: (self.owed as f64 / WHOLE as f64) as f32,
            dropped: self.rate.time_for((due - updates) as u64),
        }
    }
}
