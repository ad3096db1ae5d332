//! Turns the mix down just before a peak would clip, and leaves it untouched otherwise.

use crate::frame::Frame;

/// The loudest that a sample comes out, give or take the recovery over one look ahead.
const CEILING: f32 = 0.89;
/// In frames. The whole mix is delayed by this much: under 3 ms.
const LOOK_AHEAD: usize = super::CHUNK;
/// Seconds for the gain to grow back by a factor of e.
const RECOVERY: f32 = 0.2;

pub struct Limiter {
    /// Frames on their way out, each with the gain that it needs.
    waiting: [(Frame, f32); LOOK_AHEAD],
    oldest: usize,
    /// Of the waiting gains. Their mean moves smoothly, and is low enough for the oldest frame.
    sum: f64,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        let waiting = [(Frame::ZERO, 1.0); LOOK_AHEAD];
        Self { waiting, oldest: 0, sum: LOOK_AHEAD as f64, gain: 1.0 }
    }

    pub fn process(&mut self, frames: &mut [Frame], seconds_per_frame: f64) {
        let growth = 1.0 + seconds_per_frame as f32 / RECOVERY;
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs());
            self.gain = (self.gain * growth).min(CEILING / peak.max(CEILING));
            let (delayed, its_gain) =
                std::mem::replace(&mut self.waiting[self.oldest], (*frame, self.gain));
            *frame = delayed * (self.sum / LOOK_AHEAD as f64) as f32;
            self.sum += f64::from(self.gain) - f64::from(its_gain);
            self.oldest = (self.oldest + 1) % LOOK_AHEAD;
        }
    }
}
