//! Takes the noise out of frame times.
//!
//! A display shows frames at even intervals, but a program wakes for each a little early or late.
//! This fits a line through recent wake-ups (an alpha-beta filter) and reports time along that
//! line. The line stays within [`TOLERANCE`] of the real clock, so nothing drifts.

use std::time::Duration;

/// In nanoseconds. A frame further than this from the line is a real change of pace, not noise.
const TOLERANCE: i64 = 3_500_000;
/// How many frames the line is fitted through.
const MEMORY: i64 = 240;
/// Keeps the arithmetic in range after a stall of any length.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// All times are nanoseconds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Smoother {
    period: i64,
    /// Real time not yet reported; below zero if too much has been.
    lag: i64,
    frames: i64,
}

impl Smoother {
    /// Given the measured time since the last frame, gives the time to use.
    pub fn smooth(&mut self, measured: Duration) -> Duration {
        let measured = measured.min(LONGEST).as_nanos() as i64;
        self.lag += measured;
        // A missed refresh leaves the rhythm as it was.
        let missed_one = self.period > 2 * TOLERANCE && self.lag > self.period * 3 / 2;
        let expected = if missed_one { 2 * self.period } else { self.period };
        let error = self.lag - expected;

        let smoothed = if self.frames > 0 && error.abs() <= TOLERANCE {
            self.frames = (self.frames + 1).min(MEMORY);
            let n = self.frames;
            self.period += error * 6 / (n * (n + 1));
            expected + error * 2 * (2 * n - 1) / (n * (n + 1))
        } else {
            (self.period, self.frames) = (measured, 2);
            self.lag
        }
        .max(0);
        self.lag -= smoothed;
        Duration::from_nanos(smoothed as u64)
    }
}
