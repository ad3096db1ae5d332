//! What the two sides say to each other.

use crate::Link;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;

/// The version of everything here but `Hello` and `Rejected`, which never change.
pub const PROTOCOL: u32 = 2;
/// An offer travels in pieces of this many bytes.
pub const PIECE: usize = 1024;
const MAGIC: &[u8] = b"RTK";
const MOST_BYTES: usize = 4096;
/// Read at one time, so that a flood cannot hold a frame up.
const MOST_PACKETS: usize = 1024;

/// `visit` is a number that the guest makes up, so that those who cannot see its packets cannot
/// answer them. No answer to a stranger is larger than its question, so a host amplifies no traffic.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Packet {
    /// With the guest's share of the key.
    Hello {
        protocol: u32,
        visit: u64,
        share: Vec<u8>,
    },
    Rejected {
        visit: u64,
        why: Rejection,
    },
    /// With the host's share of the key.
    Welcome {
        visit: u64,
        share: Vec<u8>,
    },
    /// A [`Message`], encrypted.
    Sealed {
        visit: u64,
        number: u64,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rejection {
    OtherVersion,
    WrongCode,
    /// Too many have come too quickly. It is worth trying again.
    Busy,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// For a piece of the offer.
    Ask(u32),
    Offer {
        pieces: u32,
        piece: u32,
        bytes: Vec<u8>,
    },
    Refuse(String),
    /// Each gives the most ticks that its sender will run.
    Accept(u64),
    Start(u64),
    Play(ggrs::Message),
    /// The checksums of the latest ticks that are certain, and whether those are the last.
    Check {
        first: u64,
        checksums: Vec<u32>,
        finished: bool,
    },
    /// With the tick at which the games parted, if that is the reason.
    Bye(Option<u64>),
}

impl Packet {
    pub fn send(&self, link: &mut dyn Link, to: SocketAddr) {
        link.send(&self.to_bytes(), to);
    }

    /// All that have come whole. Anything else is dropped.
    pub fn receive(link: &mut dyn Link) -> Vec<(Self, SocketAddr)> {
        let mut buffer = [0; MOST_BYTES];
        let next = || {
            let (length, from) = link.receive(&mut buffer)?;
            Some(Self::from_bytes(&buffer[..length]).map(|packet| (packet, from)))
        };
        std::iter::from_fn(next).take(MOST_PACKETS).flatten().collect()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(self, MAGIC.to_vec()).expect("a Vec takes any write");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (content, crc) = bytes.split_last_chunk()?;
        let whole = crc32fast::hash(content) == u32::from_le_bytes(*crc);
        postcard::from_bytes(content.strip_prefix(MAGIC).filter(|_| whole)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_that_is_cut_lengthened_or_changed_is_dropped() {
        let packet = Packet::Sealed { visit: 7, number: 9, bytes: vec![1, 2] };
        let bytes = packet.to_bytes();
        assert_eq!(Packet::from_bytes(&bytes), Some(packet));
        assert_eq!(Packet::from_bytes(&[&bytes[..], &[0]].concat()), None);
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << (at % 8);
            assert_eq!(Packet::from_bytes(&changed), None);
            assert_eq!(Packet::from_bytes(&bytes[..at]), None);
        }
    }
}
