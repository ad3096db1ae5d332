//! A sound that comes round again.

use super::{FLOOR, ramp};
use crate::frame::Frame;

pub struct Echo {
    /// What came out, for as long ago as the echo takes. It is empty while there is no echo.
    ring: Vec<Frame>,
    oldest: usize,
    /// How much of that is added back.
    share: f32,
    /// From 0 to 1 as a new ring starts to listen, so that what it repeats has no sudden start.
    intake: f32,
}

impl Echo {
    pub fn new() -> Self {
        Self { ring: Vec::new(), oldest: 0, share: 0.0, intake: 0.0 }
    }

    pub fn process(
        &mut self,
        frames: &mut [Frame],
        seconds: f32,
        share: f32,
        seconds_per_frame: f32,
    ) {
        let length = if share > 0.0 { (seconds / seconds_per_frame).round() as usize } else { 0 };
        // An echo of another length waits until this one has been faded out.
        if self.ring.len() != length && self.share == 0.0 {
            self.ring.clear();
            self.ring.resize(length, Frame::ZERO);
            (self.oldest, self.intake) = (0, f32::from(frames[0] == Frame::ZERO));
        }
        if self.ring.is_empty() {
            return;
        }
        let goal = if self.ring.len() == length { share } else { 0.0 };
        let shares = ramp(&mut self.share, goal, frames.len(), seconds_per_frame);
        let intakes = ramp(&mut self.intake, 1.0, frames.len(), seconds_per_frame);
        for ((frame, share), intake) in frames.iter_mut().zip(shares).zip(intakes) {
            *frame += self.ring[self.oldest] * share;
            self.ring[self.oldest] = *frame * intake + Frame::mono(FLOOR);
            self.oldest = if self.oldest + 1 == self.ring.len() { 0 } else { self.oldest + 1 };
        }
    }
}
