//! The side that sends its input to a host, and gets the log.

use crate::channel::KeyExchange;
use crate::code::secure_number;
use crate::connection::{Connection, LAST_WORDS};
use crate::local::Local;
use crate::packet::{
    Bulletin, Claim, Denial, Message, PROTOCOL, Packet, Rejection, Report, Turn, Verdict, Wish,
};
use crate::room::{LONGEST_NAME, MOST_SEATS, plain};
use crate::{COMEBACK, Link, Peer};
use retake_core::Result;
use std::time::Duration;

const HELLO_PERIOD: Duration = Duration::from_millis(50);
/// After this long with no word, the host may have forgotten this side, and is met anew.
const DOUBT: Duration = Duration::from_secs(3);
/// For a host's first answer. One that says it is busy is waited for three times as long.
const PATIENCE: Duration = Duration::from_secs(5);
/// How many checksums are sent at a time, and how far behind they may fall before some are skipped.
const SUMS: usize = 48;
const MOST_UNCOMPARED: usize = 512;

/// Why a guest is done with its host.
pub enum Parting {
    /// The host has left a match that had begun; if true, without a word.
    HostGone(bool),
    Failed(String),
}

pub struct Guest {
    host: Peer,
    visit: u64,
    /// Until the host has answered, with when it was last asked.
    exchange: Option<(KeyExchange, Option<Duration>)>,
    connection: Option<Connection>,
    /// When this visit began, and when the host was last heard on any.
    began: Duration,
    heard: Duration,
    has_met: bool,
    is_busy: bool,
    /// The length and the CRC of the log with which a seat is being asked for.
    claimed: Option<(u32, u32)>,
    /// The latest to have given a seat, on this visit.
    bulletin: Option<Bulletin>,
    /// How many ticks this side is ahead of the host.
    pub lead: f32,
}

impl Guest {
    pub fn new(host: Peer, me: &mut Local) -> Result<Self> {
        me.log.trim();
        Ok(Self {
            host,
            visit: secure_number()?,
            exchange: Some((KeyExchange::start(&me.settings.code, false), None)),
            connection: None,
            began: me.now,
            heard: me.now,
            has_met: false,
            is_busy: false,
            claimed: None,
            bulletin: None,
            lead: 0.0,
        })
    }

    pub fn is_in_touch(&self, me: &Local) -> bool {
        self.bulletin.is_some() && me.now - self.heard < DOUBT / 2
    }

    /// How many ticks the host has settled.
    pub fn settled(&self) -> u32 {
        self.bulletin.as_ref().map_or(0, |bulletin| bulletin.settled)
    }

    /// Deals with all that has come.
    pub fn listen(&mut self, link: &mut dyn Link, me: &mut Local) -> Result<Option<Parting>> {
        for (packet, from) in Packet::receive(link) {
            if let Some(parting) =
                (from == self.host).then(|| self.hear_packet(packet, me)).flatten()
            {
                return Ok(Some(parting));
            }
        }
        let silence = me.now - self.heard;
        if me.is_finished && silence > PATIENCE {
            me.verdict.get_or_insert(Verdict::Finished);
        } else if me.log.has_begun() && silence > COMEBACK {
            return Ok(Some(Parting::HostGone(true)));
        } else if !me.log.has_begun()
            && silence > PATIENCE * if self.is_busy || self.has_met { 3 } else { 1 }
        {
            return Ok(Some(self.give_up()));
        } else if self.connection.is_some() && silence.min(me.now - self.began) > DOUBT {
            let (heard, has_met) = (self.heard, self.has_met);
            *self = Self { heard, has_met, ..Self::new(self.host, me)? };
        }
        Ok(None)
    }

    fn give_up(&self) -> Parting {
        match self {
            Self { has_met: true, .. } => self.fail("the host has stopped answering"),
            Self { is_busy: true, .. } => {
                self.fail("the host is being sent too many wrong codes; try again in a while")
            }
            Self { host: Peer::Member(_), .. } => self.fail("the host does not answer"),
            Self { host, .. } => Parting::Failed(format!(
                "nobody is waiting for a player at {host}; start the other side with `--host` first, from \
                 the same version of the game"
            )),
        }
    }

    fn fail(&self, why: &str) -> Parting {
        Parting::Failed(self.cannot_join(why))
    }

    pub fn cannot_join(&self, why: &str) -> String {
        match self.host {
            Peer::At(address) => format!("cannot join {address}: {why}"),
            Peer::Member(_) => format!("cannot join the match: {why}"),
        }
    }

    fn hear_packet(&mut self, packet: Packet, me: &mut Local) -> Option<Parting> {
        match packet {
            Packet::Welcome { visit, share } if visit == self.visit => {
                let channel = self.exchange.take()?.0.finish(&share, visit, self.host);
                (self.connection, self.began) =
                    (channel.map(|it| Connection::new(it, me.now)), me.now);
                None
            }
            // Anyone could have sent it, so it cannot end a match.
            Packet::Rejected { visit, why }
                if visit == self.visit && !self.has_met && !me.log.has_begun() =>
            {
                self.is_busy = true;
                match why {
                    Rejection::Busy => None,
                    Rejection::OtherVersion => {
                        Some(self.fail("the host's game has another version of Retake"))
                    }
                    Rejection::WrongCode => Some(
                        self.fail("the code is wrong; give `--code` the one that the host shows"),
                    ),
                }
            }
            _ => {
                let message = self.connection.as_mut()?.channel.open(&packet)?;
                (self.heard, self.has_met) = (me.now, true);
                self.hear(message, me)
            }
        }
    }

    fn hear(&mut self, message: Message, me: &mut Local) -> Option<Parting> {
        match message {
            Message::Bulletin(times, mut bulletin) => {
                let is_latest = self.connection.as_mut()?.note(times, me.now);
                let seat = bulletin.seat.map(usize::from).filter(|&seat| seat < MOST_SEATS);
                if seat.is_some() || me.log.terms.is_none() {
                    me.log.receive(std::mem::take(&mut bulletin.piece));
                }
                if is_latest && seat.is_some() {
                    me.seat = seat;
                    self.follow(bulletin, me);
                }
            }
            Message::Room(room) => me.room = room.tidied(),
            Message::Again(crc)
                if self.bulletin.is_none() && self.claimed.is_some_and(|it| it.1 == crc) =>
            {
                self.claimed = None;
                me.start_over();
            }
            Message::Deny(Denial::Full) => return Some(self.fail("the match is full")),
            Message::Deny(Denial::TooLate) => {
                return Some(self.fail("the match has gone on without this player"));
            }
            Message::Deny(Denial::Forgotten) => return Some(Parting::HostGone(true)),
            Message::Bye(verdict) if me.log.has_begun() => {
                me.verdict = me.verdict.or(verdict.filter(|it| *it != Verdict::Finished));
                return Some(Parting::HostGone(false));
            }
            Message::Bye(_) => return Some(self.fail("the host has left")),
            _ => {}
        }
        None
    }

    fn follow(&mut self, bulletin: Bulletin, me: &mut Local) {
        let lag = self.connection.as_ref().and_then(|it| it.lag).unwrap_or(0.0);
        let theirs =
            f64::from(bulletin.tick) + f64::from(lag / 2000.0 * me.settings.tick_rate as f32);
        let lead = (f64::from(me.tick) - theirs).clamp(-20.0, 20.0) as f32;
        self.lead += (lead - self.lead) / 16.0;
        me.verdict =
            me.verdict.or(bulletin.verdict.filter(|it| me.is_finished || *it != Verdict::Finished));
        self.bulletin = Some(bulletin);
    }

    /// Tells the host how this side stands, if it is time to.
    pub fn speak(&mut self, link: &mut dyn Link, me: &Local) {
        if let Some((exchange, asked)) = &mut self.exchange
            && asked.is_none_or(|asked| me.now - asked >= HELLO_PERIOD)
        {
            *asked = Some(me.now);
            Packet::Hello { protocol: PROTOCOL, visit: self.visit, share: exchange.share.clone() }
                .send(link, self.host);
        }
        let news = u64::from(me.hand.promised) + me.log.len() as u64;
        let Some(times) = self.connection.as_mut().and_then(|it| it.turn(news, me.now)) else {
            return;
        };
        let report = Report { have: me.log.len() as u32, wish: self.wish(me) };
        self.say(link, &Message::Report(times, report));
    }

    fn wish(&mut self, me: &Local) -> Wish {
        let have = me.log.len() as u32;
        match &self.bulletin {
            _ if !me.has_accepted => Wish::Terms,
            Some(Bulletin { wants_from: Some(from), .. }) if *from < have => {
                Wish::Give(me.log.piece(*from as usize, me.log.len()))
            }
            Some(bulletin) if me.log.has_begun() => {
                let first =
                    (bulletin.compared as usize).max(me.sums.len().saturating_sub(MOST_UNCOMPARED));
                Wish::Play(Turn {
                    batches: me.hand.batches.clone(),
                    promised: me.hand.promised,
                    is_in_step: !me.is_hidden
                        && bulletin.settled <= me.tick + me.delay + me.most_guessed() / 2 + 1,
                    first_sum: first as u32,
                    sums: me
                        .sums
                        .iter()
                        .skip(first)
                        .take(SUMS)
                        .map(|sum| sum.to_le_bytes())
                        .collect(),
                })
            }
            _ => {
                let known = self.claimed.filter(|claimed| claimed.0 == have);
                let claimed =
                    known.unwrap_or_else(|| (have, me.log.crc(me.log.len()).unwrap_or(0)));
                self.claimed = Some(claimed);
                Wish::Seat(Claim {
                    who: me.who,
                    name: plain(&me.settings.name, LONGEST_NAME),
                    seat: me.seat.filter(|_| me.has_played).map(|seat| seat as u8),
                    ticks: me.most_ticks(),
                    crc: claimed.1,
                })
            }
        }
    }

    pub fn refuse(&mut self, link: &mut dyn Link, reason: &str) {
        (0..LAST_WORDS).for_each(|_| self.say(link, &Message::Refuse(plain(reason, 300))));
    }

    pub fn leave(&mut self, link: &mut dyn Link) {
        self.connection.iter_mut().for_each(|connection| connection.say_goodbye(link, None));
    }

    fn say(&mut self, link: &mut dyn Link, message: &Message) {
        self.connection.iter_mut().for_each(|connection| connection.channel.send(link, message));
    }
}
