//! A game's own effect, from its recipe.

use super::layer::{SAW, TRIANGLE};
use super::noise::{Band, Noise};
use super::wavetable::{Oscillator, SINE};
use super::{BLOCK, FRAME};
use crate::effects::Filter;
use crate::{SAMPLE_RATE, frame::Frame, source::Source};
use retake_core::sound::{SynthData, Waveform};
use std::f32::consts::TAU;

/// As loud as the built-in effects.
const LEVEL: f32 = 0.3;

pub struct Retro {
    recipe: SynthData,
    /// Whether it holds its level from lap to lap, in place of dying away in each.
    is_sustained: bool,
    frames: u64,
    next: u64,
    /// The frames played, in all laps.
    age: u64,
    /// In turns.
    vibrato: f32,
    oscillators: [Oscillator; 2],
    noise: Noise,
    filter: Filter,
}

impl Retro {
    pub fn new(recipe: SynthData, is_sustained: bool) -> Self {
        Self {
            recipe,
            is_sustained,
            frames: ((f64::from(recipe.seconds) * f64::from(SAMPLE_RATE)).round() as u64).max(1),
            next: 0,
            age: 0,
            vibrato: 0.0,
            oscillators: [Oscillator::default(), Oscillator::at(recipe.duty)],
            noise: Noise::new(1),
            filter: Filter::new(),
        }
    }

    fn level(&self) -> f32 {
        let SynthData { attack, decay, .. } = self.recipe;
        if self.is_sustained {
            return LEVEL * (self.age as f32 * FRAME / attack).min(1.0);
        }
        let [time, left] = [self.next, self.frames - self.next].map(|it| it as f32 * FRAME);
        LEVEL * (time / attack).min(1.0) * (left / decay).min(1.0)
    }

    fn hertz(&self, through: f32) -> f32 {
        let SynthData { hertz, slide, jump: (ratio, after), vibrato: (semitones, _), .. } =
            self.recipe;
        let jump = if self.next as f32 * FRAME > after { ratio } else { 1.0 };
        let waver = (semitones / 12.0 * (TAU * self.vibrato).sin()).exp2();
        (hertz * (slide / hertz).powf(through) * jump * waver).min(20_000.0)
    }
}

impl Source for Retro {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        let count = self.frames.saturating_sub(self.next).min(out.len().min(BLOCK) as u64);
        if count == 0 {
            return 0;
        }
        (self.next, self.age) = (self.next + count, self.age + count);
        self.vibrato = (self.vibrato + self.recipe.vibrato.1 * count as f32 * FRAME).fract();
        let through = self.next as f32 / self.frames as f32;
        let (hertz, level) = (self.hertz(through), self.level());

        let (block, [main, second]) = (&mut [0.0; BLOCK][..count as usize], &mut self.oscillators);
        match self.recipe.waveform {
            Waveform::Sine => main.add(block, &SINE, hertz, 1.0, level),
            Waveform::Triangle => main.add(block, &TRIANGLE, hertz, 1.0, level),
            Waveform::Saw => main.add(block, &SAW, hertz, 1.0, 0.7 * level),
            // One saw less another is a pulse, as wide as they are apart.
            Waveform::Square => {
                main.add(block, &SAW, hertz, 1.0, 0.5 * level);
                second.add(block, &SAW, hertz, 1.0, -0.5 * level);
            }
            Waveform::Noise => self.noise.add(block, Band::Below, hertz, level),
        }
        let out = &mut out[..block.len()];
        out.iter_mut().zip(block).for_each(|(out, sample)| *out = Frame::mono(*sample));
        if let Some((start, end)) = self.recipe.low_pass {
            self.filter.tune(start * (end / start).powf(through) * FRAME);
            out.iter_mut().for_each(|frame| *frame = self.filter.pass(*frame));
        }
        out.len()
    }

    /// The wave goes on unbroken, so any length loops without a click.
    fn seek(&mut self, frame: u64) {
        (self.next, self.age) = (frame, self.age.max(frame));
    }
}
