//! Muffling.

use super::{FLOOR, ramp};
use crate::frame::Frame;
use std::f32::consts::{PI, SQRT_2};

/// In hertz. A filter comes in from here, and goes out by here.
const OPEN: f32 = 20_000.0;
/// Seconds for the cutoff to settle by a factor of e.
const SETTLING: f32 = 0.03;

/// A second-order Butterworth low-pass, as a state-variable filter, which stays stable as it is swept.
pub struct Filter {
    gain: f32,
    scale: f32,
    memory: [Frame; 2],
}

impl Filter {
    pub fn new() -> Self {
        Self { gain: 0.0, scale: 1.0, memory: [Frame::ZERO; 2] }
    }

    /// Sets its cutoff, in cycles a frame.
    pub fn tune(&mut self, cutoff: f32) {
        self.gain = (PI * cutoff.min(0.45)).tan();
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + SQRT_2));
    }

    pub fn pass(&mut self, input: Frame) -> Frame {
        let (gain, [first, second]) = (self.gain, self.memory);
        let high = (input + Frame::mono(FLOOR) - first * (SQRT_2 + gain) - second) * self.scale;
        let middle = high * gain + first;
        let low = middle * gain + second;
        self.memory = [high * gain + middle, middle * gain + low];
        low
    }
}

/// A filter that sweeps to each new cutoff, and leaves the sound untouched while it has none.
pub struct LowPass {
    filter: Filter,
    hertz: f32,
    /// How much of the sound goes through the filter, from 0 to 1.
    share: f32,
}

impl LowPass {
    pub fn new() -> Self {
        Self { filter: Filter::new(), hertz: OPEN, share: 0.0 }
    }

    pub fn jump_to(&mut self, wanted: Option<f32>) {
        (self.hertz, self.share) = wanted.map_or((OPEN, 0.0), |hertz| (hertz, 1.0));
    }

    pub fn process(&mut self, frames: &mut [Frame], wanted: Option<f32>, seconds_per_frame: f32) {
        if wanted.is_none() && self.share == 0.0 {
            return;
        }
        let settled = 1.0 - (-seconds_per_frame * frames.len() as f32 / SETTLING).exp();
        self.hertz *= (wanted.unwrap_or(OPEN) / self.hertz).powf(settled);
        self.filter.tune(self.hertz * seconds_per_frame);
        let goal = f32::from(wanted.is_some() || self.hertz < 0.9 * OPEN);
        let shares = ramp(&mut self.share, goal, frames.len(), seconds_per_frame);
        for (frame, share) in frames.iter_mut().zip(shares) {
            *frame += (self.filter.pass(*frame) - *frame) * share;
        }
    }
}
