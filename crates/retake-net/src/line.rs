//! The conversation around the play: meeting, comparing checksums, and parting.

use crate::packet::{PIECE, PROTOCOL, Packet, Word};
use crate::{Invitation, Link};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// The other side counts as lost after this long with no word.
const PATIENCE: Duration = Duration::from_secs(5);
/// How often something is said again when there is no news.
const REPEAT_PERIOD: Duration = Duration::from_millis(30);
/// How many checksums are sent each time, and kept. One side is never this far ahead of the other.
const CHECKSUMS: usize = 64;
/// A last word is not answered, so it is said this many times.
const LAST_WORDS: usize = 5;

/// The checksums of some ticks in a row.
#[derive(Default)]
struct Checksums {
    first: u64,
    values: VecDeque<u32>,
}

impl Checksums {
    fn first_difference(&self, other: &Self) -> Option<u64> {
        let theirs = |tick: u64| other.values.get(tick.checked_sub(other.first)?.try_into().ok()?);
        let differs = |&(own, tick): &(&u32, u64)| theirs(tick).is_some_and(|theirs| theirs != own);
        self.values.iter().zip(self.first..).find(differs).map(|(_, tick)| tick)
    }
}

pub struct Line {
    link: Box<dyn Link>,
    token: u64,
    /// What this side offers, if it is the host.
    offer: Option<Vec<u8>>,
    peer: Option<SocketAddr>,
    /// Whether the two have agreed to play.
    pub started: bool,
    /// The most ticks that either side will run.
    pub ticks: u64,
    pub finished: bool,
    pub peer_finished: bool,
    pub peer_left: bool,
    /// The first tick that turned out differently on the two sides.
    pub parted_at: Option<u64>,
    /// Why the last player to come would not play, and whether that has been passed on.
    refusal: Option<(String, bool)>,
    own: Checksums,
    theirs: Checksums,
    heard: Instant,
    /// `None` while there is news.
    spoke: Option<Instant>,
}

impl Line {
    pub fn host(link: Box<dyn Link>, offer: Vec<u8>, ticks: u64) -> Self {
        let token = RandomState::new().hash_one(&offer);
        Self::new(link, token, Some(offer), None, ticks)
    }

    pub fn join(Invitation { link, host, token, .. }: Invitation, ticks: u64) -> Self {
        Self::new(link, token, None, Some(host), ticks)
    }

    fn new(
        link: Box<dyn Link>,
        token: u64,
        offer: Option<Vec<u8>>,
        peer: Option<SocketAddr>,
        ticks: u64,
    ) -> Self {
        Self {
            link,
            token,
            offer,
            peer,
            started: false,
            ticks,
            finished: false,
            peer_finished: false,
            peer_left: false,
            parted_at: None,
            refusal: None,
            own: Checksums::default(),
            theirs: Checksums::default(),
            heard: Instant::now(),
            spoke: None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.offer.is_some()
    }

    pub fn is_silent(&self) -> bool {
        self.peer.is_some() && self.heard.elapsed() > PATIENCE
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        let (reason, told) = self.refusal.as_mut()?;
        (!std::mem::replace(told, true)).then(|| reason.clone())
    }

    /// Deals with all that has come, and gives what is meant for ggrs.
    pub fn listen(&mut self) -> Vec<ggrs::Message> {
        // The wait for the host's answer starts when this side first asks.
        if !self.started && self.spoke.is_none() {
            self.heard = Instant::now();
        }
        let mut messages = Vec::new();
        for (packet, from) in Packet::receive(&mut *self.link) {
            match packet {
                _ if self.peer.is_some_and(|peer| peer != from) => {}
                Packet::Ask { piece, padding } if padding.len() >= PIECE => {
                    self.answer(piece, from)
                }
                Packet::Private(token, word) if token == self.token => {
                    self.heard = Instant::now();
                    messages.extend(self.hear(word, from));
                }
                _ => {}
            }
        }
        messages
    }

    fn answer(&mut self, piece: u32, to: SocketAddr) {
        let Some(offer) = &self.offer else { return };
        let Some(bytes) = offer.chunks(PIECE).nth(piece as usize).map(Vec::from) else { return };
        let (token, pieces) = (self.token, offer.len().div_ceil(PIECE) as u32);
        Packet::Offer { protocol: PROTOCOL, token, pieces, piece, bytes }.send(&mut *self.link, to);
    }

    fn hear(&mut self, word: Word, from: SocketAddr) -> Option<ggrs::Message> {
        match word {
            Word::Refuse(reason) => {
                let reason = reason.replace(char::is_control, " ");
                if self.refusal.as_ref().is_none_or(|(known, _)| *known != reason) {
                    self.refusal = Some((reason, false));
                }
            }
            Word::Accept(ticks) | Word::Start(ticks) => {
                (self.peer, self.started, self.ticks) = (Some(from), true, self.ticks.min(ticks));
                if self.is_host() {
                    self.say(Word::Start(self.ticks));
                }
            }
            _ if !self.started => {}
            Word::Play(message) => return Some(message),
            Word::Check { first, checksums, finished } => {
                self.theirs = Checksums { first, values: checksums.into() };
                self.peer_finished |= finished;
                self.compare();
            }
            Word::Bye(parted_at) => {
                (self.peer_left, self.parted_at) = (true, self.parted_at.or(parted_at));
            }
        }
        None
    }

    /// Notes the checksum of the next tick to have become certain.
    pub fn confirm(&mut self, checksum: u64) {
        self.own.values.push_back(checksum as u32);
        if self.own.values.len() > CHECKSUMS {
            self.own.values.pop_front();
            self.own.first += 1;
        }
        self.spoke = None;
        self.compare();
    }

    fn compare(&mut self) {
        self.parted_at = self.parted_at.or(self.own.first_difference(&self.theirs));
    }

    /// Says how this side stands, if that is news or has not been said for a while.
    pub fn speak(&mut self) {
        if self.spoke.is_none_or(|spoke| spoke.elapsed() >= REPEAT_PERIOD) {
            self.spoke = Some(Instant::now());
            self.say(if self.started { self.check() } else { Word::Accept(self.ticks) });
        }
    }

    pub fn say(&mut self, word: Word) {
        if let Some(peer) = self.peer {
            Packet::Private(self.token, word).send(&mut *self.link, peer);
        }
    }

    fn check(&self) -> Word {
        let (first, checksums) = (self.own.first, self.own.values.iter().copied().collect());
        Word::Check { first, checksums, finished: self.finished }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        for _ in 0..LAST_WORDS {
            self.say(self.check());
            self.say(Word::Bye(self.parted_at));
        }
    }
}
