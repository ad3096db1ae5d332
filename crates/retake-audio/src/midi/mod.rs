//! MIDI files, synthesised as they play.

mod channel;
mod sequencer;
mod song;
mod synthesizer;

pub use sequencer::Sequencer;
pub use song::Song;
