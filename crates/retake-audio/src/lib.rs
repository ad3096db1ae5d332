//! Internal to Retake; games depend on the `retake` crate.
//!
//! Turns a game's [`Audio`](retake_core::sound::Audio) into samples. A [`Library`] checks and holds
//! sound files. After each tick, a [`Speaker`] follows the game on a sound device, and a
//! [`Recorder`] follows it into a WAV file. Both mix in the same way.

mod frame;
mod library;
mod midi;
mod mixer;
mod recorder;
mod recording;
mod reverb;
mod source;
mod speaker;
mod synth;

pub use library::Library;
pub use recorder::Recorder;
#[cfg(not(target_family = "wasm"))]
pub use speaker::Device;
pub use speaker::{Feed, Speaker};

/// Frames a second, for what is synthesised and for what a [`Recorder`] writes.
pub const SAMPLE_RATE: u32 = 48_000;
