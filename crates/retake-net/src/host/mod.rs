//! The side that settles each tick's input, and compares everyone's checksums with its own.

mod feed;
mod seating;

pub use feed::Feed;

use crate::connection::LAST_WORDS;
use crate::door::Door;
use crate::hand::{self, Batch, gather};
use crate::local::Local;
use crate::log::Record;
use crate::packet::{Bulletin, Message, Packet, Piece, Report, Turn, Verdict, Wish};
use crate::room::{LONGEST_NAME, plain};
use crate::{COMEBACK, Link, Member, Peer, Presence, Room};
use retake_core::input::{Event, PlayerId};
use retake_core::take::events_to_bytes;
use std::time::Duration;

/// How long a new host waits for the others, one of whom may have more of the log.
const HANDOVER: Duration = Duration::from_secs(5);
/// Before a match, a silent guest loses its seat after this long.
const WAITING_PATIENCE: Duration = Duration::from_secs(10);
/// How long guests are given to hear how a match has ended.
const FAREWELL: Duration = Duration::from_secs(2);
const ROOM_PERIOD: Duration = Duration::from_millis(250);
/// No guest's input is so many ticks ahead of the log, at any tick rate.
const FARTHEST_AHEAD: u32 = 1024;

struct Seat {
    who: Option<u64>,
    name: String,
    /// The most that it will run.
    ticks: u32,
    feed: Option<Feed>,
    heard: Duration,
    batches: Vec<Batch>,
    promised: u32,
    is_in_step: bool,
    /// Whether the log says that it has dropped out.
    is_away: bool,
    /// If the log is to say that it has left, whether it went without a word.
    leaves: Option<bool>,
    /// Its checksums have been compared up to this tick.
    compared: u32,
}

impl Seat {
    fn new(now: Duration) -> Self {
        let (who, name, feed, batches, promised, is_in_step, is_away, leaves, compared) =
            Default::default();
        Self {
            who,
            name,
            ticks: u32::MAX,
            feed,
            heard: now,
            batches,
            promised,
            is_in_step,
            is_away,
            leaves,
            compared,
        }
    }

    fn is_heard(&self, me: &Local) -> bool {
        self.feed.is_some() && me.now - self.heard <= me.settings.patience
    }

    fn is_from(&self, key: (Peer, u64)) -> bool {
        let channel = self.feed.as_ref().map(|feed| &feed.connection.channel);
        channel.is_some_and(|channel| (channel.peer, channel.visit) == key)
    }
}

pub struct Host {
    door: Door,
    seats: Vec<Seat>,
    own: usize,
    /// While it is taking over: since when, and the seats that it expects.
    handover: Option<(Duration, Vec<usize>)>,
    /// When the guests were last told who is there, and first told how the match has ended.
    told: Option<Duration>,
    judged: Option<Duration>,
}

impl Host {
    /// Opens a waiting room, or carries a match on. `None` if this side has nothing to do that with.
    pub fn new(me: &mut Local) -> Option<Self> {
        let (door, told, judged) = Default::default();
        let mut host =
            Self { door, seats: vec![Seat::new(me.now)], own: 0, handover: None, told, judged };
        if me.log.has_begun() {
            host.own = me.seat.filter(|&seat| seat < me.log.players)?;
            host.take_over(me);
        } else {
            let (seats, terms) = me.settings.offer.clone().filter(|_| !me.has_played)?;
            me.start_over();
            me.log.write(&Record::Terms(&terms));
            (me.has_accepted, me.seat, me.room.seats) = (true, Some(0), seats);
        }
        Some(host)
    }

    fn take_over(&mut self, me: &mut Local) {
        me.log.trim();
        let member = |index: usize| me.room.members.get(index);
        let seat = |index| Seat {
            name: member(index).map_or(String::new(), |member| member.name.clone()),
            is_away: member(index).is_some_and(|member| member.presence == Presence::Away),
            leaves: me.departed[index],
            ..Seat::new(me.now)
        };
        self.seats = (0..me.log.players).map(seat).collect();
        let is_expected = |&index: &usize| {
            ![self.own, me.room.host.into()].contains(&index)
                && me.departed[index].is_none()
                && member(index).is_none_or(|member| member.presence == Presence::Here)
        };
        self.handover = Some((me.now, (0..me.log.players).filter(is_expected).collect()));
    }

    pub fn players(&self) -> usize {
        self.seats.len()
    }

    pub fn is_taking_over(&self) -> bool {
        self.handover.is_some()
    }

    pub fn begin(&mut self, data: &[u8], me: &mut Local) {
        let ticks = self.seats.iter().fold(me.most_ticks(), |least, seat| least.min(seat.ticks));
        me.log.write(&Record::Beginning { players: self.seats.len() as u8, ticks, data });
        self.told = None;
    }

    /// Deals with all that has come.
    pub fn listen(&mut self, link: &mut dyn Link, me: &mut Local) {
        for (packet, from) in Packet::receive(link) {
            let (Packet::Hello { visit, .. } | Packet::Sealed { visit, .. }) = packet else {
                continue;
            };
            match (self.seats.iter().position(|seat| seat.is_from((from, visit))), &packet) {
                (Some(index), _) => self.hear(index, &packet, me),
                (None, Packet::Hello { protocol, share, .. }) => {
                    let answer = self.door.greet(*protocol, (from, visit), share, me);
                    answer.into_iter().for_each(|answer| answer.send(link, from));
                }
                (None, _) => self.hear_visitor(link, (from, visit), &packet, me),
            }
        }
        self.door.forget_silent(me.now);
        if !me.log.has_begun() {
            self.seats[self.own].heard = me.now;
            self.seats
                .retain(|seat| seat.leaves.is_none() && me.now - seat.heard < WAITING_PATIENCE);
        }
        self.end_handover(me);
    }

    fn hear(&mut self, index: usize, packet: &Packet, me: &mut Local) {
        let seat = &mut self.seats[index];
        let Some(feed) = &mut seat.feed else { return };
        let Some(message) = feed.connection.channel.open(packet) else { return };
        (seat.heard, seat.is_away) = (me.now, false);
        match message {
            Message::Bye(_) => (seat.feed, seat.leaves) = (None, Some(false)),
            Message::Report(times, Report { have, wish })
                if feed.connection.note(times, me.now) =>
            {
                feed.have = have as usize;
                match wish {
                    Wish::Seat(claim) => seat.name = plain(&claim.name, LONGEST_NAME),
                    Wish::Give(piece) if self.handover.is_some() => me.log.receive(piece),
                    Wish::Play(turn) if me.log.has_begun() => self.take_turn(index, turn, me),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn take_turn(&mut self, index: usize, turn: Turn, me: &mut Local) {
        let seat = &mut self.seats[index];
        seat.is_in_step = turn.is_in_step;
        if turn.promised <= me.log.ticks.saturating_add(FARTHEST_AHEAD) {
            for batch in turn.batches {
                if (seat.promised..turn.promised).contains(&batch.stamp)
                    && batch.events.len() <= hand::MOST_BYTES
                    && seat.batches.len() < hand::MOST_BYTES
                {
                    seat.promised = batch.stamp + 1;
                    seat.batches.push(batch);
                }
            }
            seat.promised = seat.promised.max(turn.promised);
        }

        let own = me.sums.iter().zip(0u32..).skip(turn.first_sum as usize);
        for (theirs, (own, tick)) in turn.sums.into_iter().map(u32::from_le_bytes).zip(own) {
            if theirs != *own {
                me.verdict.get_or_insert(Verdict::Parted {
                    tick,
                    guest: index as u8,
                    host: self.own as u8,
                });
            }
            seat.compared = seat.compared.max(tick + 1);
        }
    }

    fn end_handover(&mut self, me: &mut Local) {
        let Some((since, expected)) = &self.handover else { return };
        let has_more =
            |seat: &Seat| seat.feed.as_ref().is_some_and(|feed| feed.have > me.log.len());
        let has_come =
            |&index: &usize| self.seats[index].feed.is_some() || self.seats[index].leaves.is_some();
        if me.now - *since > HANDOVER
            || expected.iter().all(has_come) && !self.seats.iter().any(has_more)
        {
            me.log.trim();
            // One that still has more must meet this host anew, and start over.
            self.seats
                .iter_mut()
                .for_each(|seat| _ = seat.feed.take_if(|feed| feed.have > me.log.len()));
            self.handover = None;
        }
    }

    /// Everyone's events for a tick that is not settled, so far as they have come.
    pub fn gather(&self, tick: u32, me: &Local) -> (Vec<Event>, Vec<(u8, u32)>) {
        let (mut events, mut stamps) = (Vec::new(), Vec::new());
        for (index, seat) in self.seats.iter().enumerate().filter(|it| !me.log.gone[it.0]) {
            let batches = if index == self.own { &me.hand.batches } else { &seat.batches };
            // A guest may send again what an earlier host had already settled.
            let new = &batches[batches.partition_point(|it| it.stamp < me.log.stamps[index])..];
            let stamp = gather(&mut events, index, new, tick, me.log.ticks);
            stamps.extend(stamp.map(|stamp| (index as u8, stamp)));
        }
        (events, stamps)
    }

    /// Writes each tick for which all who are in step have sent their input.
    pub fn settle(&mut self, me: &mut Local) {
        let is_awaited = |seat: &Seat, me: &Local| {
            seat.is_in_step && seat.is_heard(me) && seat.promised <= me.log.ticks
        };
        while self.handover.is_none()
            && me.verdict.is_none()
            && !me.log.is_spoilt
            && me.log.ticks < me.hand.promised.min(me.log.last)
            && !self.seats.iter().any(|seat| is_awaited(seat, me))
        {
            let ((mut events, stamps), mut is_loss) = (self.gather(me.log.ticks, me), false);
            let others = self.seats.iter_mut().enumerate();
            for (index, seat) in others.filter(|it| it.0 != self.own && !me.log.gone[it.0]) {
                if let Some(is_lost) =
                    seat.leaves.or((me.now - seat.heard > COMEBACK).then_some(true))
                {
                    events.push(Event::Leave(PlayerId::ALL[index]));
                    (seat.feed, is_loss) = (None, is_loss || is_lost);
                } else if !seat.is_heard(me) && !std::mem::replace(&mut seat.is_away, true) {
                    events.push(Event::DropOut(PlayerId::ALL[index]));
                    (seat.is_in_step, seat.batches) = (false, Vec::new());
                }
            }
            me.log.write(&Record::Tick { events: &events_to_bytes(&events), stamps, is_loss });
        }
        for (seat, &stamp) in self.seats.iter_mut().zip(&me.log.stamps) {
            seat.batches.retain(|batch| batch.stamp >= stamp);
        }
    }

    /// Tells each guest and visitor how things stand.
    pub fn speak(&mut self, link: &mut dyn Link, me: &mut Local) {
        let has_agreed = |seat: &Seat| !seat.is_heard(me) || seat.compared >= me.tick;
        if me.is_finished && self.handover.is_none() && self.seats.iter().all(has_agreed) {
            me.verdict.get_or_insert(Verdict::Finished);
        }
        self.judged = self.judged.or(me.verdict.map(|_| me.now));
        if self.told.is_none_or(|told| me.now - told >= ROOM_PERIOD)
            || self.seats.len() != me.room.members.len()
        {
            (self.told, me.room) = (Some(me.now), self.room(me));
            let feeds = self.seats.iter_mut().flat_map(|seat| &mut seat.feed);
            feeds.for_each(|it| it.connection.channel.send(link, &Message::Room(me.room.clone())));
        }

        let wants_from = self.handover.as_ref().map(|_| me.log.len() as u32);
        let (tick, settled, verdict) = (me.tick, me.log.ticks, me.verdict);
        let bulletin = |seat, compared| Bulletin {
            seat,
            piece: Piece::default(),
            wants_from,
            tick,
            settled,
            compared,
            verdict,
        };
        for (Seat { feed, compared, .. }, index) in self.seats.iter_mut().zip(0..) {
            // A new host may yet have to drop the end of its log.
            let end = if wants_from.is_some() { 0 } else { me.log.len() };
            feed.iter_mut()
                .for_each(|it| it.speak(link, me, end, || bulletin(Some(index), *compared)));
        }
        for visitor in
            self.door.visitors.values_mut().filter(|it| it.feed.connection.channel.is_proven())
        {
            let end = if visitor.asked.is_some() { 0 } else { me.log.terms_end };
            visitor.feed.speak(link, me, end, || Bulletin { verdict: None, ..bulletin(None, 0) });
        }
    }

    /// Whether there is a verdict, and the guests have had it.
    pub fn is_done(&self, me: &Local) -> bool {
        let is_last = self.seats.iter().all(|seat| !seat.is_heard(me));
        self.judged.is_some_and(|judged| is_last || me.now - judged > FAREWELL)
    }

    /// The end of the log goes too, so that the guests are likely to have the same.
    pub fn leave(&mut self, link: &mut dyn Link, me: &mut Local) {
        for _ in 0..LAST_WORDS {
            me.now += ROOM_PERIOD;
            self.speak(link, me);
        }
        let feeds = self.seats.iter_mut().flat_map(|seat| &mut seat.feed);
        feeds.for_each(|feed| feed.connection.say_goodbye(link, me.verdict));
    }

    fn room(&self, me: &Local) -> Room {
        let member = |(index, seat): (usize, &Seat)| {
            let presence = match () {
                _ if me.log.gone[index] || seat.leaves.is_some() => Presence::Gone,
                _ if seat.is_away => Presence::Away,
                _ => Presence::Here,
            };
            let connection = seat.feed.as_ref().map(|feed| &feed.connection);
            let lag = connection.and_then(|it| it.lag).filter(|_| presence == Presence::Here);
            Member {
                name: plain(
                    if index == self.own { &me.settings.name } else { &seat.name },
                    LONGEST_NAME,
                ),
                lag: lag.unwrap_or(0.0).round() as u16,
                presence,
                peer: connection.map(|connection| connection.channel.peer),
            }
        };
        let members = self.seats.iter().enumerate().map(member).collect();
        Room { seats: me.room.seats, host: self.own as u8, members }
    }
}
