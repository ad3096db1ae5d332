//! MIDI files, synthesised as they play.

mod channel;
mod orchestra;
mod performance;
mod song;

pub use performance::Performance;
pub use song::Song;
