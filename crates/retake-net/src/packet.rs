//! What the two sides say to each other.

use crate::Link;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;

/// The version of everything here but `Ask` and `Offer`, which never change.
pub const PROTOCOL: u32 = 1;
/// An offer travels in pieces of this many bytes.
pub const PIECE: usize = 1024;
const MAGIC: &[u8] = b"RTK";
const MOST_BYTES: usize = 4096;
/// Read at one time, so that a flood cannot hold a frame up.
const MOST_PACKETS: usize = 1024;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Packet {
    /// It is padded to the size of its answer, so that a host cannot be used to amplify traffic.
    Ask {
        piece: u32,
        padding: Vec<u8>,
    },
    Offer {
        protocol: u32,
        token: u64,
        pieces: u32,
        piece: u32,
        bytes: Vec<u8>,
    },
    /// The rest are between two sides that know the host's token.
    Private(u64, Word),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Word {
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
        let packet =
            Packet::Private(7, Word::Check { first: 9, checksums: vec![1, 2], finished: true });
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
