//! What a game wants to be heard, as plain data. No samples are made here.

mod audio;
mod value;

pub use audio::{Audio, Cues, Music, MusicData};
pub use value::{Effect, Origin, Sound, SoundData, SoundFile};

/// `value` within `least..=most`, or `otherwise` for NaN.
const fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

#[cfg(test)]
mod tests;
