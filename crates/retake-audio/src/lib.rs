//! Internal to Retake; games depend on the `retake` crate.
//!
//! Turns a game's [`Audio`](retake_core::sound::Audio) into samples. A [`Library`] checks and holds
//! compressed files. After each tick, a [`Speaker`] follows the game on a sound device, and a
//! [`Recorder`] follows it into a WAV file. Both mix in the same way.

mod effects;
mod frame;
mod library;
mod midi;
mod mixer;
mod recorder;
mod recording;
mod source;
mod speaker;
mod synth;

pub use library::Library;
pub use recorder::Recorder;
pub use retake_core::sound::SAMPLE_RATE;
#[cfg(not(target_family = "wasm"))]
pub use speaker::Device;
pub use speaker::{Feed, Speaker};
