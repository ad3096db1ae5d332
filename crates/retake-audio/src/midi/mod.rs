//! MIDI files, synthesised as they play.

mod channel;
mod sequencer;
mod synthesizer;

pub use sequencer::Sequencer;
