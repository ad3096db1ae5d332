//! What a game wants to be heard, as plain data. No samples are made here.

mod audio;
mod bus;
pub mod crowd;
mod cues;
mod file;
mod music;
mod origin;
mod scheduled;
mod synth;
mod tempo;
mod value;
mod voice;

pub use audio::Audio;
pub use bus::{Bus, BusEffects, Mix};
pub use cues::{Cues, Playing};
pub use file::{Contents, Encoding, MidiEvent, MidiMessage, SoundFile};
pub use music::Music;
pub use origin::{Effect, Origin};
pub use scheduled::Steering;
pub use synth::{Synth, SynthData, Waveform};
pub use tempo::TempoMap;
pub use value::{Looping, Sound, SoundData};
pub use voice::{Stop, Voice, VoiceId};

pub(crate) use scheduled::Standing;
pub(crate) use voice::Setting;

/// Frames a second, for what is synthesised.
pub const SAMPLE_RATE: u32 = 48_000;

/// In seconds.
const LONGEST_FADE: f32 = 600.0;

/// `value` within `least..=most`, or `otherwise` for NaN.
const fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

const fn fade_of(seconds: f32) -> f32 {
    within(seconds, 0.0, LONGEST_FADE, 0.0)
}

const fn volume_of(volume: f32) -> f32 {
    within(volume, 0.0, 4.0, 0.0)
}

const fn pitch_of(pitch: f32) -> f32 {
    within(pitch, 0.125, 8.0, 1.0)
}

const fn pan_of(pan: f32) -> f32 {
    within(pan, -1.0, 1.0, 0.0)
}

const fn hertz_of(hertz: f32) -> f32 {
    within(hertz, 20.0, 20_000.0, 440.0)
}

#[cfg(test)]
mod tests;
