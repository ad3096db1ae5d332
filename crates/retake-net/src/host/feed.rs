//! A host's connection to one guest, over which it sends the log.

use crate::Link;
use crate::connection::Connection;
use crate::local::Local;
use crate::log::{PIECE, WINDOW};
use crate::packet::{Bulletin, Message};

/// Besides the first that a guest lacks, so many pieces are sent at a time.
const FURTHER_PIECES: usize = 2;

pub struct Feed {
    pub connection: Connection,
    /// The length of the guest's log.
    pub have: usize,
    /// It goes round and round what may be on its way, so a lost piece needs no asking for.
    next: usize,
}

impl Feed {
    pub fn new(connection: Connection) -> Self {
        Self { connection, have: 0, next: 0 }
    }

    /// Sends the log as far as `end`, if it is time to. `bulletin` says the rest.
    pub fn speak(
        &mut self,
        link: &mut dyn Link,
        me: &Local,
        end: usize,
        bulletin: impl Fn() -> Bulletin,
    ) {
        let news = end as u64 + self.have as u64 * u64::from(end > self.have.saturating_add(PIECE));
        let Some(times) = self.connection.turn(news, me.now) else { return };
        let further = self.have.saturating_add(PIECE)..end.min(self.have.saturating_add(WINDOW));
        let mut at = self.have;
        for _ in 0..=further.len().div_ceil(PIECE).min(FURTHER_PIECES) {
            let bulletin = Bulletin { piece: me.log.piece(at, end), ..bulletin() };
            self.connection.channel.send(link, &Message::Bulletin(times, bulletin));
            if at != self.have {
                self.next = at + PIECE;
            }
            at = if further.contains(&self.next) { self.next } else { further.start };
        }
    }
}
