//! The joining side's first step: fetching what the host offers to play.

use crate::Link;
use crate::packet::{PIECE, PROTOCOL, Packet, Word};
use retake_core::{Error, Result};
use std::time::{Duration, Instant};
use std::{net::SocketAddr, thread};

/// The largest offer, in bytes.
pub(crate) const MOST_OFFERED: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
const ASK_PERIOD: Duration = Duration::from_millis(50);
const ASKS_AT_ONCE: usize = 16;
const LONGEST_REASON: usize = 300;

/// A host's offer, to [accept](crate::Match::join) or [refuse](Self::refuse).
pub struct Invitation {
    /// What the host gave to [`Match::host`](crate::Match::host).
    pub offer: Vec<u8>,
    pub(crate) link: Box<dyn Link>,
    pub(crate) host: SocketAddr,
    pub(crate) token: u64,
}

impl Invitation {
    /// Blocks until the offer is whole, or the host has been silent for some seconds.
    pub fn fetch(mut link: Box<dyn Link>, host: SocketAddr) -> Result<Self> {
        let (mut known, mut heard): (Vec<Option<Vec<u8>>>, _) = (vec![None], Instant::now());
        let mut host_token = 0;
        while known.contains(&None) {
            if heard.elapsed() > PATIENCE {
                return Err(Error::new(format!(
                    "nobody is waiting for a player at {host}; start the other side with `--host` first"
                )));
            }
            let missing = known.iter().zip(0..).filter(|(bytes, _)| bytes.is_none());
            for (_, piece) in missing.take(ASKS_AT_ONCE) {
                Packet::Ask { piece, padding: vec![0; PIECE] }.send(&mut *link, host);
            }
            thread::sleep(ASK_PERIOD);
            for (packet, from) in Packet::receive(&mut *link) {
                if let Packet::Offer { protocol, token, pieces, piece, bytes } = packet
                    && from == host
                    && piece < pieces
                    && pieces as usize <= MOST_OFFERED / PIECE
                {
                    if protocol != PROTOCOL {
                        return Err(Error::new("the host's game has another version of Retake"));
                    }
                    if std::mem::replace(&mut host_token, token) != token {
                        known.clear();
                    }
                    known.resize(pieces as usize, None);
                    (known[piece as usize], heard) = (Some(bytes), Instant::now());
                }
            }
        }
        let offer = known.into_iter().flatten().flatten().collect();
        Ok(Self { offer, link, host, token: host_token })
    }

    /// Tells the host why this side will not play.
    pub fn refuse(mut self, reason: &str) {
        let word = Word::Refuse(reason.chars().take(LONGEST_REASON).collect());
        let packet = Packet::Private(self.token, word);
        (0..3).for_each(|_| packet.send(&mut *self.link, self.host));
    }
}
