//! What a host and a guest say to each other.

use crate::hand::Batch;
use crate::{Link, Peer, Room};
use serde::{Deserialize, Serialize};

/// The version of everything here but `Hello` and `Rejected`, which never change.
pub const PROTOCOL: u32 = 3;
const MAGIC: &[u8] = b"RTK";
const MOST_BYTES: usize = 2047;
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

/// Any may be lost, so each says how things stand, and is sent again and again.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    Report(Times, Report),
    Bulletin(Times, Bulletin),
    Room(Room),
    /// Why a guest will not play.
    Refuse(String),
    Deny(Denial),
    /// The guest's log, which has this CRC, is not the host's. It must start over.
    Again(u32),
    Bye(Option<Verdict>),
}

/// For measuring lag. Both are milliseconds, by the sender's clock and by the receiver's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    pub sent: u64,
    /// The receiver's last `sent`, and the time for which the sender has had that.
    pub echo: Option<u64>,
}

/// From a guest.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The length of its log.
    pub have: u32,
    pub wish: Wish,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Terms,
    Seat(Claim),
    Play(Turn),
    /// Part of its log, for a new host that has less.
    Give(Piece),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The same for as long as the guest's program runs.
    pub who: u64,
    pub name: String,
    /// The one that it had, in a match that it saw begin.
    pub seat: Option<u8>,
    /// The most that it will run.
    pub ticks: u32,
    /// Of its log.
    pub crc: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// All of its input that is not in its log yet.
    pub batches: Vec<Batch>,
    /// It will have no more for any tick before this.
    pub promised: u32,
    /// Whether to wait for it. One that is out of sight or catching up is not waited for.
    pub is_in_step: bool,
    pub first_sum: u32,
    pub sums: Vec<[u8; 4]>,
}

/// From the host.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Bulletin {
    pub seat: Option<u8>,
    pub piece: Piece,
    /// While it is taking over, the length of its log.
    pub wants_from: Option<u32>,
    pub tick: u32,
    pub settled: u32,
    /// The first tick whose checksum it wants.
    pub compared: u32,
    pub verdict: Option<Verdict>,
}

/// Part of a log.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub at: u32,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Denial {
    Full,
    /// Its seat has been given up, or taken.
    TooLate,
    /// The host has started afresh, and knows nothing of the guest's match.
    Forgotten,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Finished,
    /// A guest's checksum of a tick was not the host's.
    Parted {
        tick: u32,
        guest: u8,
        host: u8,
    },
}

impl Packet {
    pub fn send(&self, link: &mut dyn Link, to: Peer) {
        link.send(&self.to_bytes(), to);
    }

    /// All that have come whole. Anything else is dropped.
    pub fn receive(link: &mut dyn Link) -> Vec<(Self, Peer)> {
        let mut buffer = [0; MOST_BYTES];
        let next = || {
            let (length, from) = link.receive(&mut buffer)?;
            Some(Self::from_bytes(&buffer[..length]).map(|packet| (packet, from)))
        };
        std::iter::from_fn(next).take(MOST_PACKETS).flatten().collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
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
