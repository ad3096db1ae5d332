//! Where a host meets those who have no seat yet, and finds out whether they know the code.

use crate::Peer;
use crate::channel::KeyExchange;
use crate::connection::Connection;
use crate::host::Feed;
use crate::local::Local;
use crate::packet::{PROTOCOL, Packet, Rejection};
use std::collections::BTreeMap;
use std::time::Duration;

/// Each visit is one guess at the code. After a few, they must be this far apart: from one address,
/// and from all together.
const PERIODS: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(50)];
const FREE_VISITS: u32 = 3;
/// A visitor is forgotten after this long with no message.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_VISITORS: usize = 256;

pub struct Visitor {
    pub feed: Feed,
    /// When it first asked for a seat.
    pub asked: Option<Duration>,
    /// The host's share of the key, in case it must be sent again.
    share: Vec<u8>,
}

#[derive(Default)]
pub struct Door {
    /// By address too, so that a copy of a guest's packet from elsewhere cannot take its place.
    pub visitors: BTreeMap<(Peer, u64), Visitor>,
    limit: VisitLimit,
}

impl Door {
    pub fn forget_silent(&mut self, now: Duration) {
        self.visitors.retain(|_, visitor| now - visitor.feed.connection.heard < PATIENCE);
    }

    /// The answer to a `Hello`.
    pub fn greet(
        &mut self,
        protocol: u32,
        (from, visit): (Peer, u64),
        share: &[u8],
        me: &Local,
    ) -> Option<Packet> {
        if protocol != PROTOCOL {
            return Some(Packet::Rejected { visit, why: Rejection::OtherVersion });
        }
        if !self.visitors.contains_key(&(from, visit)) {
            if self.visitors.len() >= MOST_VISITORS || !self.limit.admits(from, me.now) {
                return Some(Packet::Rejected { visit, why: Rejection::Busy });
            }
            let exchange = KeyExchange::start(&me.settings.code, true);
            let (own, channel) = (exchange.share.clone(), exchange.finish(share, visit, from)?);
            let feed = Feed::new(Connection::new(channel, me.now));
            self.visitors.insert((from, visit), Visitor { feed, asked: None, share: own });
        }
        let visitor = &self.visitors[&(from, visit)];
        let is_owed = share.len() >= visitor.share.len();
        is_owed.then(|| Packet::Welcome { visit, share: visitor.share.clone() })
    }
}

/// For each address, and under `None` for all, when its visits so far will have been paid for.
#[derive(Default)]
struct VisitLimit(BTreeMap<Option<Peer>, Duration>);

impl VisitLimit {
    fn admits(&mut self, mut from: Peer, now: Duration) -> bool {
        if let Peer::At(address) = &mut from {
            address.set_port(0);
        }
        self.0.retain(|_, paid| *paid > now);
        let dues = [(Some(from), PERIODS[0]), (None, PERIODS[1])]
            .map(|(who, period)| (who, *self.0.get(&who).unwrap_or(&now) + period, period));
        let admits = dues.iter().all(|&(_, paid, period)| paid <= now + period * FREE_VISITS);
        self.0.extend(dues.into_iter().filter(|_| admits).map(|(who, paid, _)| (who, paid)));
        admits
    }
}

#[test]
fn guesses_are_slowed_and_one_address_cannot_keep_another_out() {
    let mut limit = VisitLimit::default();
    let times = || (0..10_000).map(Duration::from_millis);
    let at = |last: u8, port: u16| Peer::At(([127, 0, 0, last], port).into());
    assert_eq!(times().zip(1..).filter(|&(now, port)| limit.admits(at(2, port), now)).count(), 22);
    assert!(limit.admits(at(3, 1), Duration::from_millis(9999)));

    let mut limit = VisitLimit::default();
    let many = (0u128..).map(|n| Peer::At((n.to_be_bytes(), 1).into()));
    assert_eq!(times().zip(many).filter(|&(now, from)| limit.admits(from, now)).count(), 202);
}
