//! The parts that effects and drums are made of: a wave or a noise that glides and dies away.

use super::FRAME;
use super::noise::{Band, Noise};
use super::wavetable::{Oscillator, SINE, Spectrum, Wave};

static SQUARE: Wave = Wave::new(Spectrum::Falling { slope: 1.0, even: 0.0 });
pub static SAW: Wave = Wave::new(Spectrum::Falling { slope: 1.0, even: 1.0 });
pub static TRIANGLE: Wave = Wave::new(Spectrum::Plucked { slope: 2.0, at: 0.5 });

/// Seconds that the end of a layer takes at least, so that it does not click.
const RELEASE: f32 = 0.005;

#[derive(Clone, Copy)]
enum Waveform {
    Wave(&'static Wave),
    Noise(Band),
}

/// Times are in seconds, and frequencies in hertz.
#[derive(Clone, Copy)]
pub struct Layer {
    waveform: Waveform,
    hertz: f32,
    seconds: f32,
    level: f32,
    delay: f32,
    attack: f32,
    decay: f32,
    glide_to: f32,
    glide: f32,
}

macro_rules! layers {
    ($($name:ident: $waveform:expr,)+) => {$(
        pub const fn $name(hertz: f32, seconds: f32, level: f32) -> Layer {
            let (waveform, glide_to, glide) = ($waveform, hertz, 1.0);
            let (delay, attack, decay) = (0.0, 0.001, 2.0);
            Layer { waveform, hertz, seconds, level, delay, attack, decay, glide_to, glide }
        }
    )+};
}

layers! {
    sine: Waveform::Wave(&SINE),
    square: Waveform::Wave(&SQUARE),
    saw: Waveform::Wave(&SAW),
    triangle: Waveform::Wave(&TRIANGLE),
    rumble: Waveform::Noise(Band::Below),
    rush: Waveform::Noise(Band::Around),
    hiss: Waveform::Noise(Band::Above),
}

impl Layer {
    /// It starts so many seconds in.
    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// It swells for so many seconds.
    pub const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// How it dies away: 0 not until its end, 1 evenly, and more mostly at first.
    pub const fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// It glides to another frequency, which takes so many seconds.
    pub const fn glide(self, glide_to: f32, glide: f32) -> Self {
        Self { glide_to, glide, ..self }
    }

    pub fn end(&self) -> f32 {
        self.delay + self.seconds
    }

    fn level_at(&self, time: f32) -> f32 {
        let left = self.seconds - time;
        if time <= 0.0 || left <= 0.0 {
            return 0.0;
        }
        let edges = (time / self.attack).min(left / RELEASE).min(1.0);
        self.level * edges * (left / self.seconds).powf(self.decay)
    }
}

/// A layer that is being played.
#[derive(Clone, Copy)]
pub struct LayerPlayer {
    layer: Layer,
    frames: u32,
    oscillator: Oscillator,
    noise: Noise,
}

impl LayerPlayer {
    /// Layers with different seeds have unrelated noise.
    pub fn new(layer: Layer, seed: u32) -> Self {
        Self { layer, frames: 0, oscillator: Oscillator::default(), noise: Noise::new(seed) }
    }

    pub fn add(&mut self, block: &mut [f32]) {
        self.frames += block.len() as u32;
        let layer = &self.layer;
        let time = self.frames as f32 * FRAME - layer.delay;
        let glided = (time / layer.glide).clamp(0.0, 1.0);
        let hertz = layer.hertz * (layer.glide_to / layer.hertz).powf(glided);
        match layer.waveform {
            Waveform::Wave(wave) => {
                self.oscillator.add(block, wave, hertz, 0.8, layer.level_at(time))
            }
            Waveform::Noise(band) => self.noise.add(block, band, hertz, layer.level_at(time)),
        }
    }

    pub fn is_over(&self) -> bool {
        self.frames as f32 * FRAME >= self.layer.end()
    }

    /// Starts afresh, so many frames in.
    pub(super) fn restart(&mut self, frames: u32, seed: u32) {
        *self = Self { frames, ..Self::new(self.layer, seed) };
    }
}
