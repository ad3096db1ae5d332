//! Who is in a match, as its host tells everyone.

use crate::Peer;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_SEATS: usize = 4;
/// In characters.
pub(crate) const LONGEST_NAME: usize = 20;

/// The players, by seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// How many are waited for.
    pub seats: u8,
    /// The host's seat.
    pub host: u8,
    /// Those who have come.
    pub members: Vec<Member>,
}

/// One player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// It may be empty.
    pub name: String,
    /// To the host and back, in milliseconds.
    pub lag: u16,
    /// Whether they are there.
    pub presence: Presence,
    /// Where they can be reached, should they come to host.
    pub(crate) peer: Option<Peer>,
}

/// Whether a player is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// They are.
    Here,
    /// They have dropped out, and may come back.
    Away,
    /// They have left for good.
    Gone,
}

impl Room {
    /// What to call the player in a seat: `player 2`, or `player 2 (Ada)`.
    pub fn title(&self, seat: usize) -> String {
        match self.members.get(seat).map_or("", |member| &member.name) {
            "" => format!("player {}", seat + 1),
            name => format!("player {} ({name})", seat + 1),
        }
    }

    /// Whatever another machine has sent, made fit to show.
    pub(crate) fn tidied(mut self) -> Self {
        self.members.truncate(MOST_SEATS);
        self.members.iter_mut().for_each(|it| it.name = plain(&it.name, LONGEST_NAME));
        Self { seats: self.seats.min(MOST_SEATS as u8), host: self.host % MOST_SEATS as u8, ..self }
    }
}

/// One short line, with nothing that could command a terminal or turn the words beside it round.
pub(crate) fn plain(text: &str, most_characters: usize) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    String::from_iter(text.chars().take(most_characters)).replace(is_command, " ").trim().into()
}
