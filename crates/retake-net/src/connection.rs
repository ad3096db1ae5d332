//! The conversation around the play: starting, comparing checksums, and parting.

use crate::channel::Channel;
use crate::lobby::Lobby;
use crate::packet::{Message, Packet};
use crate::{Invitation, Link};
use std::collections::VecDeque;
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

pub struct Connection {
    link: Box<dyn Link>,
    /// The host has one.
    lobby: Option<Lobby>,
    /// The host has none until a guest has accepted.
    channel: Option<Channel>,
    /// Whether the two have agreed to play.
    pub started: bool,
    /// The most ticks that either side will run.
    pub ticks: u64,
    pub finished: bool,
    pub peer_finished: bool,
    pub peer_left: bool,
    /// The first tick that turned out differently on the two sides.
    pub parted_at: Option<u64>,
    own: Checksums,
    theirs: Checksums,
    heard: Instant,
    /// `None` while there is news.
    spoke: Option<Instant>,
}

impl Connection {
    pub fn host(link: Box<dyn Link>, lobby: Lobby, ticks: u64) -> Self {
        Self::new(link, Some(lobby), None, ticks)
    }

    pub fn join(Invitation { mut link, channel, .. }: Invitation, ticks: u64) -> Self {
        link.keep_to(channel.peer);
        Self::new(link, None, Some(channel), ticks)
    }

    fn new(
        link: Box<dyn Link>,
        lobby: Option<Lobby>,
        channel: Option<Channel>,
        ticks: u64,
    ) -> Self {
        Self {
            link,
            lobby,
            channel,
            started: false,
            ticks,
            finished: false,
            peer_finished: false,
            peer_left: false,
            parted_at: None,
            own: Checksums::default(),
            theirs: Checksums::default(),
            heard: Instant::now(),
            spoke: None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.lobby.is_some()
    }

    pub fn is_silent(&self) -> bool {
        self.channel.is_some() && self.heard.elapsed() > PATIENCE
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        self.lobby.as_mut()?.take_refusal()
    }

    /// Deals with all that has come, and gives what is meant for ggrs.
    pub fn listen(&mut self) -> Vec<ggrs::Message> {
        // The wait for the host's answer starts when this side first asks.
        if !self.started && self.spoke.is_none() {
            self.heard = Instant::now();
        }
        let messages = match (&mut self.channel, &mut self.lobby) {
            (Some(channel), _) => {
                let packets = Packet::receive(&mut *self.link);
                packets.iter().filter_map(|(packet, _)| channel.open(packet)).collect()
            }
            (None, lobby) => {
                let guest = lobby.as_mut().and_then(|lobby| lobby.listen(&mut *self.link));
                let Some((channel, ticks)) = guest else { return Vec::new() };
                self.link.keep_to(channel.peer);
                self.channel = Some(channel);
                vec![Message::Accept(ticks)]
            }
        };
        messages.into_iter().filter_map(|message| self.hear(message)).collect()
    }

    fn hear(&mut self, message: Message) -> Option<ggrs::Message> {
        self.heard = Instant::now();
        match message {
            Message::Ask(_) | Message::Offer { .. } | Message::Refuse(_) => {}
            Message::Accept(ticks) | Message::Start(ticks) => {
                (self.started, self.ticks) = (true, self.ticks.min(ticks));
                if self.is_host() {
                    self.say(Message::Start(self.ticks));
                }
            }
            _ if !self.started => {}
            Message::Play(message) => return Some(message),
            Message::Check { first, checksums, finished } => {
                self.theirs = Checksums { first, values: checksums.into() };
                self.peer_finished |= finished;
                self.compare();
            }
            Message::Bye(parted_at) => {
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
            self.say(if self.started { self.check() } else { Message::Accept(self.ticks) });
        }
    }

    pub fn say(&mut self, message: Message) {
        if let Some(channel) = &mut self.channel {
            channel.send(&mut *self.link, &message);
        }
    }

    fn check(&self) -> Message {
        let (first, checksums) = (self.own.first, self.own.values.iter().copied().collect());
        Message::Check { first, checksums, finished: self.finished }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        for _ in 0..LAST_WORDS {
            self.say(self.check());
            self.say(Message::Bye(self.parted_at));
        }
    }
}
