//! What a side knows, whether it is hosting or a guest. It may be each in turn.

use crate::hand::Hand;
use crate::log::Log;
use crate::packet::Verdict;
use crate::room::MOST_SEATS;
use crate::{Code, Room};
use std::time::Duration;

/// How long the seat of a player who has dropped out is kept.
pub const COMEBACK: Duration = Duration::from_secs(30);

/// What each side chooses for itself.
#[derive(Clone)]
pub struct Settings {
    /// The match's secret.
    pub code: Code,
    /// What the others see this player as. It may be empty.
    pub name: String,
    /// If this side may host: how many players to wait for, and what they must agree with.
    pub offer: Option<(u8, Vec<u8>)>,
    /// Ticks a second.
    pub tick_rate: u32,
    /// How many ticks late this side's input takes effect. With `None`, that follows the lag.
    pub delay: Option<u32>,
    /// The most ticks to run. The smallest of all the sides' counts.
    pub ticks: Option<u64>,
    /// How long a host holds the game for a silent player, before it goes on without them.
    pub patience: Duration,
}

/// How a match has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Everyone has reached the same end.
    Finished,
    /// The last of the other players has gone.
    Alone {
        /// Theirs.
        seat: usize,
        /// Whether they went without a word.
        is_loss: bool,
    },
    /// A tick turned out differently at two seats.
    Parted {
        /// The first that did.
        tick: u32,
        /// A guest's, and the host's.
        seats: [usize; 2],
    },
    /// This side could not join, or cannot go on, for this reason.
    Failed(String),
}

pub struct Local {
    pub settings: Settings,
    pub who: u64,
    pub now: Duration,
    pub log: Log,
    /// Whether the log's terms have been agreed with.
    pub has_accepted: bool,
    /// Whether this side has seen the match begin, even if it has since had to start over.
    pub has_played: bool,
    pub seat: Option<usize>,
    pub room: Room,
    /// The hosts that have gone for good, and whether each went without a word.
    pub departed: [Option<bool>; MOST_SEATS],
    pub hand: Hand,
    pub delay: u32,
    /// The game's tick, and whether that is its last and is certain.
    pub tick: u32,
    pub is_finished: bool,
    pub is_hidden: bool,
    /// The checksum of each tick that is certain.
    pub sums: Vec<u32>,
    pub verdict: Option<Verdict>,
    /// Why the last player to come did not play, and whether that has been passed on.
    pub refusal: Option<(String, bool)>,
}

impl Local {
    pub fn new(settings: Settings, who: u64) -> Self {
        let (now, log, has_accepted, has_played, seat, room, departed, hand) = Default::default();
        let (delay, tick, is_finished, is_hidden, sums, verdict, refusal) = Default::default();
        let mut local = Self {
            settings,
            who,
            now,
            log,
            has_accepted,
            has_played,
            seat,
            room,
            departed,
            hand,
            delay,
            tick,
            is_finished,
            is_hidden,
            sums,
            verdict,
            refusal,
        };
        local.delay = local.wanted_delay();
        local
    }

    /// Forgets the match but for this side's seat, so as to play it again from another's log.
    pub fn start_over(&mut self) {
        let seat = self.seat.filter(|_| self.has_played);
        let (now, has_played, is_hidden) = (self.now, self.has_played, self.is_hidden);
        *self =
            Self { seat, now, has_played, is_hidden, ..Self::new(self.settings.clone(), self.who) };
    }

    pub fn most_ticks(&self) -> u32 {
        self.settings.ticks.and_then(|ticks| ticks.try_into().ok()).unwrap_or(u32::MAX)
    }

    /// The most ticks that are run on a guess. Past that, the game waits.
    pub fn most_guessed(&self) -> u32 {
        (self.settings.tick_rate * 2).div_ceil(5)
    }

    /// Half of the time that this side's input takes to reach the farthest player, and guessing
    /// hides the rest. A thirtieth of a second is hard to feel, and more than a tenth is hard to play with.
    pub fn wanted_delay(&self) -> u32 {
        let lags = self.room.members.iter().map(|member| u32::from(member.lag)).enumerate();
        let own = lags.clone().find(|lag| Some(lag.0) == self.seat).map_or(0, |lag| lag.1);
        let farthest = lags.filter(|lag| Some(lag.0) != self.seat).map(|lag| lag.1).max();
        let milliseconds = ((own + farthest.unwrap_or(0)) / 4).clamp(33, 100);
        self.settings.delay.unwrap_or((milliseconds * self.settings.tick_rate).div_ceil(1000))
    }

    pub fn note_refusal(&mut self, reason: String) {
        if self.refusal.as_ref().is_none_or(|(known, _)| *known != reason) {
            self.refusal = Some((reason, false));
        }
    }
}
