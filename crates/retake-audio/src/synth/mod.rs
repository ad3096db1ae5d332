//! Sounds made from nothing: instruments, drums, the built-in effects and a game's own.
//!
//! Each adds mono samples at [`SAMPLE_RATE`](crate::SAMPLE_RATE) to a block. Pitch and timbre are
//! worked out once a block, and loudness slides across it.

mod drums;
mod effects;
mod instruments;
mod layer;
mod noise;
mod note;
mod retro;
mod wavetable;

pub use drums::Drum;
pub use effects::effect;
pub use instruments::Instrument;
pub use layer::LayerPlayer;
pub use note::Note;
pub use retro::Retro;

/// The most frames in a block: 1.3 ms.
pub const BLOCK: usize = 64;
/// Seconds from one frame to the next.
pub const FRAME: f32 = 1.0 / crate::SAMPLE_RATE as f32;

/// The frequency of a MIDI key, which can lie between two whole ones.
fn hertz(key: f32) -> f32 {
    440.0 * ((key - 69.0) / 12.0).exp2()
}

/// Adds `sample()` to each place in `block`, at a level that slides from `from` to `to`.
fn add_sliding(block: &mut [f32], from: f32, to: f32, mut sample: impl FnMut() -> f32) {
    let (mut level, step) = (from, (to - from) / block.len() as f32);
    for out in block {
        level += step;
        *out += level * sample();
    }
}
