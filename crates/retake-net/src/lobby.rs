//! The host's first step: waiting for a guest who knows the code.

use crate::channel::{Channel, KeyExchange};
use crate::packet::{Message, PIECE, PROTOCOL, Packet, Rejection};
use crate::{Code, Link};
use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

/// Each visit is one guess at the code. After a few, they must be this far apart: from one address,
/// and from all together.
const PERIODS: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(50)];
const FREE_VISITS: u32 = 3;
/// A visitor is forgotten after this long with no message.
const PATIENCE: Duration = Duration::from_secs(30);

struct Visitor {
    channel: Channel,
    /// The host's share of the key, in case it must be sent again.
    share: Vec<u8>,
    heard: Instant,
}

pub struct Lobby {
    code: Code,
    offer: Vec<u8>,
    /// By address too, so that a copy of a guest's packet from elsewhere cannot take its place.
    visitors: BTreeMap<(SocketAddr, u64), Visitor>,
    limit: VisitLimit,
    /// Why the last player to come did not play, and whether that has been passed on.
    refusal: Option<(String, bool)>,
}

impl Lobby {
    pub fn new(code: Code, offer: Vec<u8>) -> Self {
        let (visitors, limit, refusal) = Default::default();
        Self { code, offer, visitors, limit, refusal }
    }

    /// Deals with all that has come. Gives a guest who has accepted the offer, and its most ticks.
    pub fn listen(&mut self, link: &mut dyn Link) -> Option<(Channel, u64)> {
        self.visitors.retain(|_, visitor| visitor.heard.elapsed() < PATIENCE);
        for (packet, from) in Packet::receive(link) {
            match packet {
                Packet::Hello { protocol, visit, share } => {
                    let answer = self.greet(protocol, visit, &share, from);
                    answer.into_iter().for_each(|answer| answer.send(link, from));
                }
                Packet::Sealed { visit, .. } => {
                    if let Some(ticks) = self.hear(link, visit, &packet, from) {
                        return Some((self.visitors.remove(&(from, visit))?.channel, ticks));
                    }
                }
                _ => {}
            }
        }
        None
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        let (reason, told) = self.refusal.as_mut()?;
        (!std::mem::replace(told, true)).then(|| reason.clone())
    }

    fn greet(
        &mut self,
        protocol: u32,
        visit: u64,
        share: &[u8],
        from: SocketAddr,
    ) -> Option<Packet> {
        if protocol != PROTOCOL {
            return Some(Packet::Rejected { visit, why: Rejection::OtherVersion });
        }
        if !self.visitors.contains_key(&(from, visit)) {
            if !self.limit.admits(from.ip(), Instant::now()) {
                return Some(Packet::Rejected { visit, why: Rejection::Busy });
            }
            let exchange = KeyExchange::start(&self.code, true);
            let (own, channel) = (exchange.share.clone(), exchange.finish(share, visit, from)?);
            self.visitors
                .insert((from, visit), Visitor { channel, share: own, heard: Instant::now() });
        }
        let visitor = &self.visitors[&(from, visit)];
        let is_owed = share.len() >= visitor.share.len();
        is_owed.then(|| Packet::Welcome { visit, share: visitor.share.clone() })
    }

    /// Gives the most ticks that a visitor will run, if it accepts.
    fn hear(
        &mut self,
        link: &mut dyn Link,
        visit: u64,
        packet: &Packet,
        from: SocketAddr,
    ) -> Option<u64> {
        let visitor = self.visitors.get_mut(&(from, visit))?;
        let Some(message) = visitor.channel.open(packet) else {
            if !visitor.channel.is_proven() {
                Packet::Rejected { visit, why: Rejection::WrongCode }.send(link, from);
                self.note_refusal(format!("a wrong code came from {}", from.ip()));
            }
            return None;
        };
        visitor.heard = Instant::now();
        match message {
            Message::Ask(piece) => {
                let bytes = self.offer.chunks(PIECE).nth(piece as usize)?.into();
                let pieces = self.offer.len().div_ceil(PIECE) as u32;
                visitor.channel.send(link, &Message::Offer { pieces, piece, bytes });
            }
            Message::Refuse(reason) => self.note_refusal(reason.replace(char::is_control, " ")),
            Message::Accept(ticks) => return Some(ticks),
            _ => {}
        }
        None
    }

    fn note_refusal(&mut self, reason: String) {
        if self.refusal.as_ref().is_none_or(|(known, _)| *known != reason) {
            self.refusal = Some((reason, false));
        }
    }
}

/// For each address, and under `None` for all, when its visits so far will have been paid for.
#[derive(Default)]
struct VisitLimit(BTreeMap<Option<IpAddr>, Instant>);

impl VisitLimit {
    fn admits(&mut self, address: IpAddr, now: Instant) -> bool {
        self.0.retain(|_, paid| *paid > now);
        let dues = [(Some(address), PERIODS[0]), (None, PERIODS[1])]
            .map(|(who, period)| (who, *self.0.get(&who).unwrap_or(&now) + period, period));
        let admits = dues.iter().all(|&(_, paid, period)| paid <= now + period * FREE_VISITS);
        self.0.extend(dues.into_iter().filter(|_| admits).map(|(who, paid, _)| (who, paid)));
        admits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_are_slowed_and_one_address_cannot_keep_another_out() {
        let (mut limit, start) = (VisitLimit::default(), Instant::now());
        let times = || (0..10_000).map(|millisecond| start + Duration::from_millis(millisecond));
        let pest = IpAddr::from([127, 0, 0, 2]);
        assert_eq!(times().filter(|&now| limit.admits(pest, now)).count(), 22);
        assert!(limit.admits([127, 0, 0, 3].into(), start + Duration::from_millis(9999)));

        let (mut limit, many) = (VisitLimit::default(), (0u128..).map(|n| n.to_be_bytes().into()));
        assert_eq!(times().zip(many).filter(|&(now, from)| limit.admits(from, now)).count(), 202);
    }
}
