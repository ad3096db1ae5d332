//! Internal to Retake; games depend on the `retake` crate.
//!
//! Each machine runs the whole game. Guests send their events to the host, which settles each tick's
//! and writes them in the match's *log*, of which every guest keeps a copy. Beyond the log, each side
//! guesses that the others do nothing new, and when that was wrong, runs those ticks again from a
//! snapshot. A player who comes back plays the log, and if the host goes, a guest carries it on.
//!
//! Only the links of `link/udp.rs` and `link/websocket.rs` touch the system. The time is given.

mod channel;
mod code;
mod connection;
mod door;
mod guest;
mod hand;
mod host;
mod link;
mod local;
mod log;
mod packet;
mod play;
mod rollback;
mod room;
mod timeline;

#[cfg(test)]
mod tests;

pub use code::Code;
pub use link::{Link, Peer, Relayed, Role, Socket, SocketEvent};
#[cfg(not(target_family = "wasm"))]
pub use link::{Udp, WebSocket};
pub use local::{COMEBACK, Ending, Settings};
pub use play::{Match, Status};
pub use room::{Member, Presence, Room};
pub use timeline::Tick;
