//! Nothing that arrives can make a side panic, even from one who knows the code.

use super::table::{Table, Weather};
use crate::channel::{Channel, KeyExchange};
use crate::log::{Log, Record};
use crate::packet::{Message, PROTOCOL, Packet, Piece};
use crate::{Code, Link, Peer, Relayed, Socket, SocketEvent};
use retake_core::input::{Event, Key, Pad, PlayerId};
use retake_core::{Dice, take::events_to_bytes, vec2};
use std::time::Duration;

const CALM: Weather = Weather { lag: 0, jitter: 0, loss: 0.0 };
const STEP: Duration = Duration::from_millis(17);

/// Small numbers are often whole messages, and runs of 255 are the largest numbers.
fn noise(dice: &Dice, most: usize) -> Vec<u8> {
    let part = |_| match dice.random(0..12) {
        0 => vec![255, 255, 255, 255, 15],
        1 => vec![dice.random(0..=255)],
        _ => vec![dice.random(0..=dice.random(1..6))],
    };
    (0..dice.random(0..most)).flat_map(part).collect()
}

fn spoil(dice: &Dice, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..dice.random(1..3) {
        let at = dice.random(0..bytes.len().max(1)).min(bytes.len());
        bytes.splice(at..bytes.len().min(at + 1), noise(dice, 3));
    }
    bytes
}

#[test]
fn no_bytes_upset_the_readers_of_packets_logs_and_a_relays_messages() {
    struct Babbler(Dice);

    impl Socket for Babbler {
        fn open(&mut self, _: &str) {}
        fn close(&mut self) {}
        fn send(&mut self, _: &[u8]) {}
        fn next(&mut self) -> Option<SocketEvent> {
            let mut packet = [&b"RTK"[..], &noise(&self.0, 12)].concat();
            packet.extend(crc32fast::hash(&packet).to_le_bytes());
            Some(match self.0.random(0..40) {
                0 => SocketEvent::Closed(self.0.random(0..5000), "\u{1b}".repeat(999)),
                1..4 => return None,
                4..20 => SocketEvent::Message([vec![255], noise(&self.0, 4)].concat()),
                _ => SocketEvent::Message([vec![0], packet].concat()),
            })
        }
    }

    let (dice, code) = (Dice::new(1), Code::new("a").unwrap());
    let mut link = Relayed::new(Babbler(Dice::new(2)), "a:1", &code, true, Duration::MAX).unwrap();
    let read = (0..3000)
        .map(|step| link.role(STEP * step).map_or(0, |_| Packet::receive(&mut link).len()));
    assert!(read.sum::<usize>() > 100);

    let events = [
        Event::From(PlayerId::Two),
        Event::Press(Key::A.into()),
        Event::Touch(1, vec2(3.0, 4.0)),
        Event::Tilt(PlayerId::One, Pad::South, 0.5),
        Event::Leave(PlayerId::Three),
    ];
    let mut whole = Log::default();
    whole.write(&Record::Terms(b"terms"));
    whole.write(&Record::Beginning { players: 4, ticks: 9, data: b"" });
    (0..2).for_each(|_| {
        whole.write(&Record::Tick {
            events: &events_to_bytes(&events),
            stamps: vec![(1, 0)],
            is_loss: false,
        })
    });
    for _ in 0..20_000 {
        let mut log = Log::default();
        log.receive(Piece { at: 0, bytes: spoil(&dice, whole.piece(0, whole.len()).bytes) });
        log.receive(Piece { at: dice.random(0..99), bytes: noise(&dice, 20) });
        log.trim();
    }
}

/// Stands between a host and a guest, as one who knows the code could, and spoils some messages.
struct Meddler {
    link: Box<dyn Link>,
    /// To the host, and to the guest.
    channels: [Option<Channel>; 2],
    exchange: Option<KeyExchange>,
    spoilt: usize,
}

impl Meddler {
    fn pass(&mut self, dice: &Dice, spoils_for: usize, rate: f32) {
        let (code, link) = (Code::new("open sesame").unwrap(), &mut *self.link);
        for (packet, from) in Packet::receive(link) {
            let side = usize::from(from != Peer::Member(0));
            match packet {
                Packet::Hello { visit, share, .. } if self.exchange.is_none() => {
                    let [to_host, to_guest] =
                        [false, true].map(|is_host| KeyExchange::start(&code, is_host));
                    Packet::Hello { protocol: PROTOCOL, visit, share: to_host.share.clone() }
                        .send(link, Peer::Member(0));
                    Packet::Welcome { visit, share: to_guest.share.clone() }.send(link, from);
                    (self.exchange, self.channels[1]) =
                        (Some(to_host), to_guest.finish(&share, visit, from));
                }
                Packet::Welcome { visit, share } => {
                    self.channels[0] =
                        self.exchange.take().and_then(|it| it.finish(&share, visit, from));
                }
                _ => {
                    let Some(message) =
                        self.channels[side].as_mut().and_then(|it| it.open(&packet))
                    else {
                        continue;
                    };
                    let Some(onward) = &mut self.channels[1 - side] else { continue };
                    let bytes = postcard::to_allocvec(&message).unwrap();
                    let tries = if side != spoils_for && dice.chance(rate) { 6 } else { 0 };
                    let spoilt = (0..tries)
                        .filter_map(|_| postcard::from_bytes(&spoil(dice, bytes.clone())).ok());
                    for message in
                        spoilt.filter(|it| !matches!(it, Message::Bye(_) | Message::Deny(_)))
                    {
                        self.spoilt += 1;
                        onward.send(link, &message);
                    }
                    onward.send(link, &message);
                }
            }
        }
    }
}

#[test]
fn no_message_upsets_a_host_or_a_guest() {
    let mut spoilt = 0;
    for seed in 0..60 {
        let (dice, mut table) = (Dice::new(seed), Table::with_seats(2, 1, u64::MAX, CALM));
        let mut meddler =
            Meddler { link: table.link(7), channels: [None, None], exchange: None, spoilt: 0 };
        table.join_at(7);
        for step in 0..120 {
            table.run(STEP);
            meddler.pass(&dice, seed as usize % 2, if step > seed { 0.5 } else { 0.0 });
        }
        spoilt += meddler.spoilt;
    }
    assert!(spoilt > 500, "{spoilt}");
}
