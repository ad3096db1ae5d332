//! The joining side's first step: fetching what the host offers to play.

use crate::channel::{Channel, KeyExchange};
use crate::code::secure_number;
use crate::packet::{Message, PIECE, PROTOCOL, Packet, Rejection};
use crate::{Code, Link};
use retake_core::{Error, Result};
use std::time::{Duration, Instant};
use std::{net::SocketAddr, thread};

/// The largest offer, in bytes.
pub(crate) const MOST_OFFERED: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
/// A host that says it is busy is waited for this long.
const BUSY_PATIENCE: Duration = Duration::from_secs(15);
const ASK_PERIOD: Duration = Duration::from_millis(50);
const ASKS_AT_ONCE: usize = 16;
const LONGEST_REASON: usize = 300;

/// A host's offer, to [accept](crate::Match::join) or [refuse](Self::refuse).
pub struct Invitation {
    /// What the host gave to [`Match::host`](crate::Match::host).
    pub offer: Vec<u8>,
    pub(crate) link: Box<dyn Link>,
    pub(crate) channel: Channel,
}

impl Invitation {
    /// Blocks until the offer is whole, or the host has said no or been silent for some seconds.
    pub fn fetch(mut link: Box<dyn Link>, host: SocketAddr, code: &Code) -> Result<Self> {
        let visit = secure_number()?;
        let mut channel = meet(&mut *link, host, visit, code)?;
        let (mut known, mut heard): (Vec<Option<Vec<u8>>>, _) = (vec![None], Instant::now());
        while known.contains(&None) {
            if heard.elapsed() > PATIENCE {
                return Err(silence(host));
            }
            let missing = known.iter().zip(0..).filter(|(bytes, _)| bytes.is_none());
            for (_, piece) in missing.take(ASKS_AT_ONCE) {
                channel.send(&mut *link, &Message::Ask(piece));
            }
            for packet in answers(&mut *link, host) {
                if let Some(Message::Offer { pieces, piece, bytes }) = channel.open(&packet)
                    && piece < pieces
                    && pieces as usize <= MOST_OFFERED / PIECE
                {
                    known.resize(pieces as usize, None);
                    (known[piece as usize], heard) = (Some(bytes), Instant::now());
                } else if packet == (Packet::Rejected { visit, why: Rejection::WrongCode }) {
                    return Err(rejection(host, Rejection::WrongCode));
                }
            }
        }
        Ok(Self { offer: known.into_iter().flatten().flatten().collect(), link, channel })
    }

    /// Tells the host why this side will not play.
    pub fn refuse(mut self, reason: &str) {
        let message = Message::Refuse(reason.chars().take(LONGEST_REASON).collect());
        (0..3).for_each(|_| self.channel.send(&mut *self.link, &message));
    }
}

/// Exchanges keys with a host.
fn meet(link: &mut dyn Link, host: SocketAddr, visit: u64, code: &Code) -> Result<Channel> {
    let (exchange, began, mut is_busy) = (KeyExchange::start(code, false), Instant::now(), false);
    let hello = Packet::Hello { protocol: PROTOCOL, visit, share: exchange.share.clone() };
    while began.elapsed() < if is_busy { BUSY_PATIENCE } else { PATIENCE } {
        hello.send(link, host);
        for packet in answers(link, host) {
            match packet {
                Packet::Welcome { visit: theirs, share } if theirs == visit => {
                    let channel = exchange.finish(&share, visit, host);
                    return channel.ok_or_else(|| rejection(host, Rejection::OtherVersion));
                }
                Packet::Rejected { visit: theirs, why } if theirs == visit => match why {
                    Rejection::Busy => is_busy = true,
                    why => return Err(rejection(host, why)),
                },
                _ => {}
            }
        }
    }
    Err(if is_busy { rejection(host, Rejection::Busy) } else { silence(host) })
}

/// Waits a moment, and gives what the host has sent.
fn answers(link: &mut dyn Link, host: SocketAddr) -> impl Iterator<Item = Packet> + use<> {
    thread::sleep(ASK_PERIOD);
    Packet::receive(link).into_iter().filter(move |it| it.1 == host).map(|(packet, _)| packet)
}

fn silence(host: SocketAddr) -> Error {
    Error::new(format!(
        "nobody is waiting for a player at {host}; start the other side with `--host` first, from \
         the same version of the game"
    ))
}

fn rejection(host: SocketAddr, why: Rejection) -> Error {
    let why = match why {
        Rejection::OtherVersion => "the host's game has another version of Retake",
        Rejection::WrongCode => "the code is wrong; give `--code` the one that the host shows",
        Rejection::Busy => "the host is being sent too many wrong codes; try again in a while",
    };
    Error::new(format!("cannot join {host}: {why}"))
}
