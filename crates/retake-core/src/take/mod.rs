//! Takes: recorded runs. docs/formats.md gives the layout.

mod read;
mod wire;
mod write;

#[cfg(test)]
mod tests;

pub use read::{Ending, RecordedTick, Take};
pub use wire::{events_from_bytes, events_to_bytes};
pub use write::TakeWriter;

const MAGIC: &[u8; 8] = b"RETAKE\r\n";
/// The version of the layout.
const FORMAT_VERSION: u16 = 2;
/// The version of the simulation's rules: the generator, physics, actions and the checksum. It selects
/// no code: it lets a replay say why it differs, and keeps different builds out of one match.
pub const RULES_VERSION: u64 = 1 + CORRECTIONS.len() as u64;
/// What each version of the rules after the first has corrected.
const CORRECTIONS: [&str; 1] =
    ["dynamic bodies keep to their side of a wall, every kind of map has walls, \
    and Aseprite files, the defaults of a Tiled project, \
    text in a game's own font or in several scripts, accents in a text field and \
    animations at a negative speed come out right"];

/// The first byte of a chunk's content.
mod kind {
    pub const HEADER: u8 = 0;
    pub const TICKS: u8 = 1;
    pub const ASSET: u8 = 2;
    pub const FATAL_TICK: u8 = 3;
    pub const END: u8 = 4;
    pub const SAVED: u8 = 5;
    pub const UNSUMMED_TICKS: u8 = 6;
}

/// What a run started from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The game's name.
    pub game: String,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The generator's seed.
    pub seed: u64,
    /// Whatever else the game was given at the start, such as its own flags, by name.
    pub start_data: Vec<(String, Vec<u8>)>,
}
