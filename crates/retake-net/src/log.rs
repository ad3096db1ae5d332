//! All that is settled about a match: its terms, its beginning, and each tick's events. It only grows.

use crate::packet::Piece;
use crate::room::MOST_SEATS;
use retake_core::input::Event;
use retake_core::take::events_from_bytes;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// In bytes: the part of a log that travels in one packet, and that may be on its way at once.
pub const PIECE: usize = 1000;
pub const WINDOW: usize = 64 * PIECE;
/// Of the terms, and of the beginning.
pub const LARGEST_RECORD: usize = 1 << 20;
/// More than a day of four players who never rest.
const LARGEST: usize = 256 << 20;
/// A guest reads no further while so many ticks wait to be run.
const MOST_UNRUN: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub enum Record<'a> {
    /// What a guest must agree with.
    Terms(&'a [u8]),
    Beginning {
        players: u8,
        ticks: u32,
        data: &'a [u8],
    },
    Tick {
        events: &'a [u8],
        /// For each seat that had input, the tick that the last of it was meant for.
        stamps: Vec<(u8, u32)>,
        /// Whether a player who leaves in it went without a word.
        is_loss: bool,
    },
}

#[derive(Default)]
pub struct Log {
    bytes: Vec<u8>,
    /// How many of those are whole records.
    whole: usize,
    /// Pieces that have overtaken others.
    early: BTreeMap<usize, Vec<u8>>,
    pub terms: Option<Vec<u8>>,
    pub terms_end: usize,
    pub beginning: Option<Vec<u8>>,
    pub players: usize,
    /// How many ticks it has, and the most that it will have.
    pub ticks: u32,
    pub last: u32,
    /// The events of its latest ticks, which the game has yet to be done with.
    pub unrun: VecDeque<Vec<Event>>,
    /// Each seat's input for earlier ticks than this is in it.
    pub stamps: [u32; MOST_SEATS],
    pub gone: [bool; MOST_SEATS],
    /// The seat whose leaving has left one player alone, and whether it went without a word.
    pub deserter: Option<(usize, bool)>,
    /// Whether it has something that makes no sense, or is too long.
    pub is_spoilt: bool,
}

impl Log {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn has_begun(&self) -> bool {
        self.beginning.is_some()
    }

    /// `None` if it is shorter.
    pub fn crc(&self, length: usize) -> Option<u32> {
        self.bytes.get(..length).map(crc32fast::hash)
    }

    pub fn piece(&self, at: usize, end: usize) -> Piece {
        let bytes = self.bytes.get(at..end.min(at.saturating_add(PIECE))).unwrap_or_default();
        Piece { at: at as u32, bytes: bytes.into() }
    }

    pub fn write(&mut self, record: &Record) {
        self.bytes.extend(postcard::to_allocvec(record).expect("a Vec takes any write"));
        self.read();
    }

    pub fn receive(&mut self, Piece { at, bytes }: Piece) {
        let at = at as usize;
        let is_wanted =
            at < self.len() + WINDOW && self.unrun.len() < MOST_UNRUN && !self.is_spoilt;
        if is_wanted && (at <= self.len() || self.early.len() < 2 * WINDOW / PIECE) {
            self.early.insert(at, bytes);
        }
        while let Some(next) = self.early.first_entry().filter(|it| *it.key() <= self.bytes.len()) {
            let (at, bytes) = next.remove_entry();
            self.bytes.extend(bytes.get(self.bytes.len() - at..).unwrap_or_default());
        }
        self.read();
    }

    /// Drops half a record, which another host may not finish in the same way.
    pub fn trim(&mut self) {
        self.bytes.truncate(self.whole);
        self.early.clear();
    }

    fn read(&mut self) {
        let bytes = std::mem::take(&mut self.bytes);
        while !self.is_spoilt {
            match postcard::take_from_bytes(&bytes[self.whole..]) {
                Ok((record, rest)) => {
                    self.whole = bytes.len() - rest.len();
                    self.is_spoilt = self.apply(record).is_none();
                }
                Err(postcard::Error::DeserializeUnexpectedEnd) => break,
                Err(_) => self.is_spoilt = true,
            }
        }
        self.is_spoilt |=
            bytes.len() > LARGEST || bytes.len() - self.whole > LARGEST_RECORD + PIECE;
        self.bytes = bytes;
    }

    fn apply(&mut self, record: Record) -> Option<()> {
        match (record, self.terms.is_some(), self.has_begun()) {
            (Record::Terms(terms), false, _) => {
                (self.terms, self.terms_end) = (Some(terms.into()), self.whole);
            }
            (Record::Beginning { players: players @ 2..=4, ticks, data }, true, false) => {
                (self.beginning, self.players, self.last) =
                    (Some(data.into()), players.into(), ticks);
            }
            (Record::Tick { events, stamps, is_loss }, _, true) if self.ticks < self.last => {
                let events = events_from_bytes(events)?;
                for (seat, stamp) in stamps {
                    *self.stamps.get_mut(usize::from(seat))? = stamp.checked_add(1)?;
                }
                self.ticks += 1;
                for event in &events {
                    if let &Event::Leave(player) = event {
                        self.note_leaving(player as usize, is_loss);
                    }
                }
                self.unrun.push_back(events);
            }
            _ => return None,
        }
        Some(())
    }

    fn note_leaving(&mut self, seat: usize, is_loss: bool) {
        self.gone[seat] = true;
        if self.gone[..self.players].iter().filter(|&&is_gone| !is_gone).count() < 2 {
            (self.last, self.deserter) = (self.ticks, Some((seat, is_loss)));
        }
    }
}
