//! Packets through a relay's room, whose eldest member hosts. `retake-relay` describes the protocol.

use super::{Link, Peer, Role};
use crate::room::plain;
use crate::{COMEBACK, Code};
use retake_core::{Error, Result};
use std::{collections::VecDeque, time::Duration};

/// The relay's own number in a room.
const RELAY: u8 = 255;
/// Close codes.
const NO_ROOM: u16 = 4404;
const FIRST_REFUSAL: u16 = 4000;
const SECOND: Duration = Duration::from_secs(1);
/// For an answer from the relay.
const PATIENCE: Duration = Duration::from_secs(8);
const MOST_WAITING: usize = 1024;

/// A WebSocket that can be opened again. It never blocks.
pub trait Socket {
    /// Closes what is open, and begins to connect.
    fn open(&mut self, url: &str);
    /// Closes it, after what has been sent.
    fn close(&mut self);
    /// Sends a binary message, or loses it.
    fn send(&mut self, message: &[u8]);
    /// The next thing to have happened.
    fn next(&mut self) -> Option<SocketEvent>;
}

/// What happens to a [`Socket`].
pub enum SocketEvent {
    /// A binary message has come.
    Message(Vec<u8>),
    /// With the close code, or 0, and a reason that may be empty.
    Closed(u16, String),
}

/// A link through a relay. It connects again when it is cut off.
pub struct Relayed<S: Socket> {
    socket: S,
    address: String,
    url: String,
    /// Whether the room may be made for this side, which is so if it hosts or hopes to.
    may_open: bool,
    /// How long a room that is not there is looked for.
    search: Duration,
    role: Role,
    has_entered: bool,
    is_open: bool,
    /// When this side began to seek, last heard the relay, and should next call it.
    since: Option<Duration>,
    heard: Duration,
    due: Duration,
    waiting: VecDeque<Vec<u8>>,
}

impl<S: Socket> Relayed<S> {
    /// `address` is `NAME:PORT`, or a URL. A guest looks for its room for as long as `search`.
    pub fn new(
        socket: S,
        address: &str,
        code: &Code,
        may_open: bool,
        search: Duration,
    ) -> Result<Self> {
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        let has_port = rest.rsplit_once(':').is_some_and(|it| matches!(it.1.parse(), Ok(1u16..)));
        let is_plain = |c: char| c.is_ascii_graphic() && !"?#@".contains(c);
        let scheme = match &*scheme.to_lowercase() {
            _ if rest.is_empty() || rest.starts_with([':', '/']) || !rest.chars().all(is_plain) => {
                None
            }
            "" => has_port.then_some("ws"),
            "ws" | "http" => Some("ws"),
            "wss" | "https" => Some("wss"),
            _ => None,
        };
        let wrong = format!("a relay's address is ADDRESS:PORT or wss://NAME, not `{address}`");
        let (scheme, rest) = (scheme.ok_or(Error::new(wrong))?, rest.trim_end_matches('/'));
        let (has_entered, is_open, since, heard, due, waiting) = Default::default();
        Ok(Self {
            socket,
            address: address.into(),
            url: format!("{scheme}://{rest}/rooms/{}", code.room()),
            may_open,
            search,
            role: Role::Seeking(None),
            has_entered,
            is_open,
            since,
            heard,
            due,
            waiting,
        })
    }

    fn hear(&mut self, message: Vec<u8>, now: Duration) {
        self.heard = now;
        match message[..] {
            [RELAY, own, eldest] => {
                self.role =
                    if own == eldest { Role::Host } else { Role::Guest(Peer::Member(eldest)) };
                (self.may_open, self.has_entered, self.since) = (own == eldest, true, None);
            }
            [] | [RELAY, ..] => {}
            _ => self.waiting.push_back(message),
        }
    }

    fn lose(&mut self, code: u16, reason: &str, now: Duration) {
        let (relay, reason) = (&self.address, plain(reason, 200));
        let detail = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
        let (why, patience) = match code {
            NO_ROOM if self.has_entered => {
                (format!("the host has left the relay at {relay}"), COMEBACK.max(self.search))
            }
            NO_ROOM => (
                format!(
                    "no match at the relay {relay} has this code: the code is wrong, or its host is not there"
                ),
                self.search,
            ),
            _ if self.has_entered => {
                (format!("the relay at {relay} has been lost{detail}"), COMEBACK)
            }
            FIRST_REFUSAL.. => {
                (format!("the relay at {relay} has refused: {reason}"), Duration::ZERO)
            }
            _ => (format!("no relay answers at {relay}{detail}"), 2 * SECOND),
        };
        let sought = now - *self.since.get_or_insert(now);
        self.role = if sought >= patience { Role::CutOff(why) } else { Role::Seeking(Some(why)) };
        // A relay counts each try as a guess.
        self.due = now + (sought / 2).clamp(SECOND / 4, 2 * SECOND);
        self.hang_up();
    }

    fn hang_up(&mut self) {
        self.socket.close();
        self.waiting.clear();
        self.is_open = false;
    }
}

impl<S: Socket> Link for Relayed<S> {
    fn send(&mut self, packet: &[u8], to: Peer) {
        if let (Peer::Member(number), true) = (to, self.is_open) {
            self.socket.send(&[&[number], packet].concat());
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Peer)> {
        let message = self.waiting.pop_front()?;
        let length = buffer.len().min(message.len() - 1);
        buffer[..length].copy_from_slice(&message[1..][..length]);
        Some((length, Peer::Member(message[0])))
    }

    fn role(&mut self, now: Duration) -> Option<Role> {
        for _ in self.waiting.len()..MOST_WAITING {
            match self.socket.next().filter(|_| self.is_open) {
                Some(SocketEvent::Message(message)) => self.hear(message, now),
                Some(SocketEvent::Closed(code, reason)) => self.lose(code, &reason, now),
                None => break,
            }
        }
        match self.role {
            Role::CutOff(_) => {}
            _ if self.is_open && now - self.heard > PATIENCE => self.lose(0, "it is silent", now),
            _ if now < self.due => {}
            Role::Seeking(_) if self.is_open => {}
            Role::Seeking(_) => {
                self.socket.open(&format!(
                    "{}{}",
                    self.url,
                    if self.may_open { "?open" } else { "" }
                ));
                self.since.get_or_insert(now);
                (self.is_open, self.heard) = (true, now);
            }
            _ => {
                self.socket.send(&[RELAY]);
                self.due = now + SECOND;
            }
        }
        Some(self.role.clone())
    }

    fn step_down(&mut self) {
        (self.may_open, self.role, self.due) = (false, Role::Seeking(None), self.heard + SECOND);
        self.hang_up();
    }
}

impl<S: Socket> Drop for Relayed<S> {
    fn drop(&mut self) {
        self.socket.close();
    }
}
