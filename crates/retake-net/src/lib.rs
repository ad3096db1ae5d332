//! Internal to Retake; games depend on the `retake` crate.
//!
//! Two machines each run the whole game, and send each other only their buttons. Each guesses that
//! the other's have not changed, and when a guess turns out wrong, runs those ticks again from a
//! snapshot. ggrs decides when; this crate does the meeting, the parting and the game's side.

mod buttons;
mod channel;
mod code;
mod connection;
mod invitation;
mod link;
mod lobby;
mod packet;
mod rollback;
mod timeline;

pub use code::Code;
pub use invitation::Invitation;
pub use link::{Link, Udp};
pub use rollback::{Match, Settings, Status};
pub use timeline::Tick;
