//! Passes packets within rooms, over WebSockets. It knows no game, and can read no packet.
//!
//! A member connects to `/rooms/NAME`, and adds `?open` if the room may be made for it. The first
//! byte of each binary message is a member's number: on the way in whom it is for, and on the way out
//! whom it is from. Number 255 is the relay. It answers any message with the *roll*: the asker's own
//! number, and that of the member who has been in the room longest. It also sends the roll on entry,
//! and when that member changes. A refusal is a close frame, with a reason for people to read.

mod client;
mod limits;
mod request;
mod server;

pub use limits::{LARGEST_MESSAGE, Limits, MESSAGES_A_SECOND, ROOM_SIZE};
pub use server::{Relay, Running};
