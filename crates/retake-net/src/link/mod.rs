//! What carries packets.

mod relayed;
#[cfg(not(target_family = "wasm"))]
mod udp;
#[cfg(not(target_family = "wasm"))]
mod websocket;

pub use relayed::{Relayed, Socket, SocketEvent};
#[cfg(not(target_family = "wasm"))]
pub use {udp::Udp, websocket::WebSocket};

use serde::{Deserialize, Serialize};
use std::{fmt, net::SocketAddr, time::Duration};

/// Another machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Peer {
    /// One that is reached directly.
    At(SocketAddr),
    /// By its number in a relay's room.
    Member(u8),
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(address) => address.fmt(f),
            Self::Member(_) => f.write_str("the relay's room"),
        }
    }
}

/// A machine's part in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// It settles the ticks.
    Host,
    /// It plays with that host.
    Guest(Peer),
    /// It is trying to reach a relay. If that has gone wrong so far, this says how.
    Seeking(Option<String>),
    /// It has given up, for this reason.
    CutOff(String),
}

/// Carries packets, which may be lost, repeated or out of order. It never blocks.
pub trait Link {
    /// Sends a packet, or loses it.
    fn send(&mut self, packet: &[u8], to: Peer);

    /// Reads the next packet that has come, and gives its length and sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Peer)>;

    /// Keeps a relay's connection going, and says who hosts there. On a direct link, the players decide.
    fn role(&mut self, _now: Duration) -> Option<Role> {
        None
    }

    /// Leaves a relay's room, in which this side was made host and cannot be, and looks for it again.
    fn step_down(&mut self) {}
}
