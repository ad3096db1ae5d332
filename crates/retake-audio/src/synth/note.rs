//! One note on an instrument.

use super::instruments::{Extra, Instrument};
use super::noise::{Band, Noise};
use super::wavetable::{Oscillator, SINE};
use super::{FRAME, hertz};
use retake_core::math::lerp;
use std::f32::consts::TAU;

/// A note this far below its full level is over: 60 dB.
const SILENT: f32 = 0.001;
const VIBRATO_HERTZ: f32 = 5.5;
/// Seconds that an instrument's own vibrato takes to grow, so that short notes stay straight.
const VIBRATO_ONSET: f32 = 0.5;

pub struct Note {
    instrument: &'static Instrument,
    key: f32,
    /// From 0 to 1. Harder notes are brighter.
    force: f32,
    decay: f32,
    frames: u32,
    /// Falls from 1 once the key is let go.
    released: Option<f32>,
    is_over: bool,
    oscillators: [Oscillator; 2],
    noise: Noise,
}

impl Note {
    pub fn new(instrument: &'static Instrument, key: u8, force: f32, seed: u32) -> Self {
        let key = f32::from(key);
        Self {
            instrument,
            key,
            force,
            decay: instrument.decay * ((60.0 - key) / 30.0).exp2(),
            frames: 0,
            released: None,
            is_over: false,
            oscillators: Default::default(),
            noise: Noise::new(seed),
        }
    }

    pub fn release(&mut self) {
        self.released.get_or_insert(1.0);
    }

    /// `bend` and `vibrato` are in semitones.
    pub fn add(&mut self, block: &mut [f32], bend: f32, vibrato: f32) {
        let instrument = self.instrument;
        self.frames += block.len() as u32;
        let time = self.frames as f32 * FRAME;
        if let Some(released) = &mut self.released {
            *released *= (-FRAME * block.len() as f32 / instrument.release).exp();
        }
        let left = lerp(instrument.sustain, 1.0, (-time / self.decay).exp());
        let left = left * self.released.unwrap_or(1.0);
        self.is_over = left < SILENT;
        let attack = (time / instrument.attack).min(1.0);
        let level = if self.is_over { 0.0 } else { instrument.level * attack * left };

        let vibrato = vibrato + instrument.vibrato * (time / VIBRATO_ONSET).min(1.0);
        let hertz = hertz(self.key + bend + vibrato * (TAU * VIBRATO_HERTZ * time).sin());
        let [first, last, settling] = instrument.brightness;
        let brightness = lerp(last, first, (-time / settling).exp()) * lerp(0.4, 1.0, self.force);

        let [main, second] = &mut self.oscillators;
        main.add(block, &instrument.wave, hertz, brightness, level);
        match instrument.extra {
            Extra::None => {}
            Extra::Chorus { cents, level: share } => {
                let sharper = hertz * (cents / 1200.0).exp2();
                second.add(block, &instrument.wave, sharper, brightness, level * share);
            }
            Extra::Chime { ratio, level: share, decay } => {
                second.add(block, &SINE, hertz * ratio, 1.0, level * share * (-time / decay).exp());
            }
            Extra::Breath { ratio, level: share } => {
                self.noise.add(block, Band::Around, hertz * ratio, level * share);
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }
}
