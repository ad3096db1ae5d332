//! Filtered noise.

use super::{FRAME, add_sliding};
use std::f32::consts::PI;

/// Which side of a frequency is heard.
#[derive(Clone, Copy)]
pub enum Band {
    Below,
    Around,
    Above,
}

/// A xorshift generator into a state-variable filter, which stays stable as it is swept.
#[derive(Clone, Copy)]
pub struct Noise {
    bits: u32,
    memory: [f32; 2],
    level: f32,
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self { bits: seed.wrapping_mul(0x9e37_79b9) | 1, memory: [0.0; 2], level: 0.0 }
    }

    /// Adds noise that ends the block at `level`, about as loud whatever its band.
    pub fn add(&mut self, block: &mut [f32], band: Band, hertz: f32, level: f32) {
        let from = std::mem::replace(&mut self.level, level);
        if from.max(level) < 1e-5 {
            return;
        }
        let hertz = hertz.clamp(20.0, 16_000.0);
        let (gain, damping) = ((PI * hertz * FRAME).tan(), 0.8);
        let scale = 1.0 / (1.0 + gain * (gain + damping));
        let make_up = (3000.0 / hertz).sqrt();
        let [lows, middles, highs] = match band {
            Band::Below => [make_up, 0.0, 0.0],
            Band::Around => [0.0, make_up, 0.0],
            Band::Above => [0.0, 0.0, 0.7],
        };
        let (mut bits, [mut first, mut second]) = (self.bits, self.memory);
        add_sliding(block, from, level, || {
            bits ^= bits << 13;
            bits ^= bits >> 17;
            bits ^= bits << 5;
            let white = bits as i32 as f32 / i32::MAX as f32;
            let high = (white - (damping + gain) * first - second) * scale;
            let middle = gain * high + first;
            let low = gain * middle + second;
            (first, second) = (gain * high + middle, gain * middle + low);
            lows * low + middles * middle + highs * high
        });
        (self.bits, self.memory) = (bits, [first, second]);
    }
}
