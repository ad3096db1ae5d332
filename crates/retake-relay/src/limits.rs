//! What a relay allows, and its words for what it does not.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

/// In bytes.
pub const LARGEST_MESSAGE: usize = 2048;
/// From one member.
pub const MESSAGES_A_SECOND: u32 = 2000;
/// More than a match has seats, so that its host can say why there is none, and a player can come
/// back before their old connection has been missed.
pub const ROOM_SIZE: usize = 8;
/// Packets for a member are dropped while this many bytes wait, here and again in the system.
pub(crate) const MOST_UNSENT: usize = 32 << 10;
/// Connections that are in no room.
pub(crate) const MOST_STRANGERS: usize = 1024;
/// An address at its limit gets this many more connections, on which to be told so.
const SPARE_CONNECTIONS: usize = 8;
const MOST_ADDRESSES: usize = 100_000;
const MINUTE: Duration = Duration::from_secs(60);

/// The limits that whoever runs a relay can choose.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rooms at once.
    pub rooms: usize,
    /// Connections at once from one address.
    pub per_address: usize,
    /// Times a minute that one address may name a room that does not exist, even to open it.
    pub guesses: u32,
    /// Whether a client's address is the last one in `X-Forwarded-For`.
    pub behind_proxy: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { rooms: 1000, per_address: 64, guesses: 60, behind_proxy: false }
    }
}

/// Each number is a WebSocket's close code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Stopping = 1001,
    Malformed = 4400,
    NoRoom = 4404,
    Silent = 4408,
    RoomFull = 4409,
    TooLarge = 4413,
    TooFast = 4420,
    Guessing = 4429,
    Crowded = 4430,
    RelayFull = 4503,
}

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Stopping => "it is shutting down",
            Self::Malformed => "a message was not a packet",
            Self::NoRoom => "it has no such room",
            Self::Silent => "nothing came for too long",
            Self::RoomFull => "the room is full",
            Self::TooLarge => "a message was too large",
            Self::TooFast => "messages came too fast",
            Self::Guessing => "too many wrong codes have come from this address; wait a minute",
            Self::Crowded => "too many connections have come from this address",
            Self::RelayFull => "it has as many rooms as it allows",
        }
    }
}

/// What each address is using.
#[derive(Default)]
pub(crate) struct Addresses(HashMap<IpAddr, Usage>);

struct Usage {
    connections: usize,
    /// When its guesses so far will have been paid for.
    paid: Instant,
}

impl Addresses {
    /// Counts a connection, unless the address is far past its limit.
    pub fn connect(&mut self, address: IpAddr, limits: &Limits, now: Instant) -> bool {
        if self.0.len() >= MOST_ADDRESSES && !self.0.contains_key(&owner(address)) {
            return false;
        }
        let usage = self.0.entry(owner(address)).or_insert(Usage { connections: 0, paid: now });
        let fits = usage.connections < limits.per_address.saturating_add(SPARE_CONNECTIONS);
        usage.connections += usize::from(fits);
        fits
    }

    pub fn disconnect(&mut self, address: IpAddr) {
        self.0.entry(owner(address)).and_modify(|usage| usage.connections -= 1);
    }

    /// Whether a connection may ask for a room. One that is out of guesses is refused even a room
    /// that exists, or it could go on telling which do.
    pub fn admit(
        &mut self,
        address: IpAddr,
        is_guess: bool,
        limits: &Limits,
        now: Instant,
    ) -> Result<(), Refusal> {
        let usage = self.0.get_mut(&owner(address)).ok_or(Refusal::Crowded)?;
        let paid = usage.paid.max(now) + MINUTE / limits.guesses.max(1);
        if usage.connections > limits.per_address {
            return Err(Refusal::Crowded);
        } else if paid > now + MINUTE {
            return Err(Refusal::Guessing);
        } else if is_guess {
            usage.paid = paid;
        }
        Ok(())
    }

    pub fn forget_idle(&mut self, now: Instant) {
        self.0.retain(|_, usage| usage.connections > 0 || usage.paid > now);
    }
}

/// One household has a whole /64 of IPv6.
fn owner(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
        short => short,
    }
}
