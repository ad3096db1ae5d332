//! Giving seats: to newcomers before a match, and to those who come back during it.

use super::{Host, Seat};
use crate::local::Local;
use crate::packet::{Claim, Denial, Message, Packet, Rejection, Report, Wish};
use crate::room::{LONGEST_NAME, plain};
use crate::{Link, Peer};
use std::time::Duration;

const LONGEST_REASON: usize = 300;
/// A player who is heard this long after a newcomer has asked is not that newcomer, started again.
const DOUBT: Duration = Duration::from_millis(300);

enum Answer {
    Seat(usize),
    Wait,
    Say(Message),
}

impl Host {
    pub(super) fn hear_visitor(
        &mut self,
        link: &mut dyn Link,
        key: (Peer, u64),
        packet: &Packet,
        me: &mut Local,
    ) {
        let Some(visitor) = self.door.visitors.get_mut(&key) else { return };
        let connection = &mut visitor.feed.connection;
        let Some(message) = connection.channel.open(packet) else {
            if !connection.channel.is_proven() {
                Packet::Rejected { visit: key.1, why: Rejection::WrongCode }.send(link, key.0);
                me.note_refusal(match key.0 {
                    Peer::At(address) => format!("a wrong code came from {}", address.ip()),
                    Peer::Member(_) => "a wrong code came through the relay".into(),
                });
            }
            return;
        };
        connection.heard = me.now;
        match message {
            Message::Refuse(reason) => me.note_refusal(plain(&reason, LONGEST_REASON)),
            Message::Bye(_) => _ = self.door.visitors.remove(&key),
            Message::Report(times, Report { have, wish }) if connection.note(times, me.now) => {
                visitor.feed.have = have as usize;
                match wish {
                    Wish::Seat(claim) => {
                        let asked = *visitor.asked.get_or_insert(me.now);
                        let answer = self.answer(&claim, have as usize, asked, me);
                        self.give(link, key, claim, answer, me);
                    }
                    _ => visitor.asked = None,
                }
            }
            _ => {}
        }
    }

    fn answer(&self, claim: &Claim, have: usize, asked: Duration, me: &Local) -> Answer {
        let deny = |why| Answer::Say(Message::Deny(why));
        let own = self.seats.iter().position(|seat| seat.who == Some(claim.who));
        match me.log.crc(have) {
            _ if claim.seat.is_some() && !me.log.has_begun() => return deny(Denial::Forgotten),
            None if self.handover.is_some() => {}
            Some(crc) if crc == claim.crc => {}
            _ => return Answer::Say(Message::Again(claim.crc)),
        }
        if !me.log.has_begun() {
            let is_free = self.seats.len() < usize::from(me.room.seats);
            return own
                .or(is_free.then_some(self.seats.len()))
                .map_or(deny(Denial::Full), Answer::Seat);
        }

        let is_kept = |index: &usize| {
            *index != self.own && !me.log.gone[*index] && self.seats[*index].leaves.is_none()
        };
        let kept = || (0..self.seats.len()).filter(is_kept);
        let is_empty =
            |index: &usize| self.seats[*index].feed.is_none() || self.seats[*index].is_away;
        if let Some(index) = own.or(claim.seat.map(usize::from)) {
            let is_theirs = kept().any(|it| it == index) && (own.is_some() || is_empty(&index));
            return if is_theirs { Answer::Seat(index) } else { deny(Denial::TooLate) };
        }
        let is_in_doubt =
            |index: usize| !is_empty(&index) && self.seats[index].heard < asked + DOUBT;
        if self.handover.is_some() || kept().any(is_in_doubt) {
            return Answer::Wait;
        }
        let name = plain(&claim.name, LONGEST_NAME);
        let empty = kept().filter(is_empty).min_by_key(|&index| self.seats[index].name != name);
        empty.map_or(deny(Denial::Full), Answer::Seat)
    }

    fn give(
        &mut self,
        link: &mut dyn Link,
        key: (Peer, u64),
        claim: Claim,
        answer: Answer,
        me: &Local,
    ) {
        let Some(visitor) = self.door.visitors.get_mut(&key) else { return };
        let index = match answer {
            Answer::Wait => return,
            Answer::Say(message) => return visitor.feed.connection.channel.send(link, &message),
            Answer::Seat(index) => index,
        };
        if index == self.seats.len() {
            self.seats.push(Seat::new(me.now));
        }
        let seat = &mut self.seats[index];
        if seat.who != Some(claim.who) {
            // One who follows a new host has missed nothing, and is waited for from the first tick.
            let is_in_step = !me.log.has_begun() || self.handover.is_some();
            *seat = Seat {
                who: Some(claim.who),
                is_in_step,
                is_away: seat.is_away,
                ..Seat::new(me.now)
            };
        }
        (seat.name, seat.ticks, seat.heard) =
            (plain(&claim.name, LONGEST_NAME), claim.ticks, me.now);
        seat.feed = self.door.visitors.remove(&key).map(|visitor| visitor.feed);
        (seat.is_away, self.told) = (false, None);
    }
}
