//! Messages that only those who know a match's code can read or write.
//!
//! The key comes from SPAKE2, in which the code itself never travels. A listener learns nothing to
//! try guesses against, and a guest gets one guess for each exchange that the host answers.

use crate::packet::{Message, Packet};
use crate::{Code, Link, Peer};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce, aead::Aead};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use std::collections::BTreeSet;

/// A packet that has been overtaken by more than this many counts as lost.
const MOST_OVERTAKEN: usize = 1024;

/// One side of an exchange of keys.
pub struct KeyExchange {
    state: Spake2<Ed25519Group>,
    is_host: bool,
    /// What to send to the other side.
    pub share: Vec<u8>,
}

impl KeyExchange {
    pub fn start(code: &Code, is_host: bool) -> Self {
        let start = if is_host { Spake2::start_b } else { Spake2::start_a };
        let [guest, host] = ["Retake guest", "Retake host"].map(|it| Identity::new(it.as_bytes()));
        let (state, share) = start(&Password::new(code.secret()), &guest, &host);
        Self { state, is_host, share }
    }

    /// A channel that works if the two sides had the same code. `None` if their share is malformed.
    pub fn finish(self, their_share: &[u8], visit: u64, peer: Peer) -> Option<Channel> {
        let cipher =
            ChaCha20Poly1305::new_from_slice(&self.state.finish(their_share).ok()?).ok()?;
        Some(Channel { peer, visit, cipher, is_host: self.is_host, sent: 0, seen: BTreeSet::new() })
    }
}

pub struct Channel {
    pub peer: Peer,
    pub visit: u64,
    cipher: ChaCha20Poly1305,
    is_host: bool,
    sent: u64,
    /// The numbers of the latest packets to have come, so that none counts twice.
    seen: BTreeSet<u64>,
}

impl Channel {
    pub fn send(&mut self, link: &mut dyn Link, message: &Message) {
        self.seal(message).send(link, self.peer);
    }

    /// Whether the other side has shown that it knows the code.
    pub fn is_proven(&self) -> bool {
        !self.seen.is_empty()
    }

    /// The message in a packet, if it is new and from the other side.
    pub fn open(&mut self, packet: &Packet) -> Option<Message> {
        let &Packet::Sealed { number, ref bytes, .. } = packet else { return None };
        let plain = self.cipher.decrypt(&nonce(!self.is_host, number), &bytes[..]).ok()?;
        let is_new = self.seen.insert(number);
        if !is_new || (self.seen.len() > MOST_OVERTAKEN && self.seen.pop_first() == Some(number)) {
            return None;
        }
        postcard::from_bytes(&plain).ok()
    }

    fn seal(&mut self, message: &Message) -> Packet {
        self.sent += 1;
        let plain = postcard::to_allocvec(message).expect("a Vec takes any write");
        let bytes = self.cipher.encrypt(&nonce(self.is_host, self.sent), &plain[..]);
        Packet::Sealed { visit: self.visit, number: self.sent, bytes: bytes.expect("it is small") }
    }
}

fn nonce(from_host: bool, number: u64) -> Nonce {
    let mut nonce = Nonce::default();
    nonce[..8].copy_from_slice(&number.to_le_bytes());
    nonce[8] = from_host.into();
    nonce
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meet(codes: [&str; 2]) -> [Channel; 2] {
        let start = |side: usize| KeyExchange::start(&Code::new(codes[side]).unwrap(), side == 0);
        let (host, guest, at) = (start(0), start(1), Peer::Member(1));
        let shares = [host.share.clone(), guest.share.clone()];
        [host.finish(&shares[1], 7, at).unwrap(), guest.finish(&shares[0], 7, at).unwrap()]
    }

    #[test]
    fn only_the_same_code_opens_a_message_however_it_was_typed() {
        let made_up = [(); 2].map(|()| Code::make_up(false).unwrap().to_string());
        for (codes, opens) in [
            (["K7QF-3MZD", " k7qf 3mzd\r"], true),
            (["Žlutý kůň", "žLUTÝ\u{2013}KŮŇ"], true),
            (["K7QF-3MZD", "K7QF-3MZE"], false),
            ([&made_up[0], &made_up[1]], false),
        ] {
            let [mut host, mut guest] = meet(codes);
            assert_eq!(host.open(&guest.seal(&Message::Bye(None))).is_some(), opens, "{codes:?}");
            assert_eq!(host.is_proven(), opens);
        }
    }

    #[test]
    fn a_message_counts_once_and_only_one_way() {
        let [mut host, mut guest] = meet(["a", "a"]);
        let packets: Vec<_> = (0..2000).map(|piece| guest.seal(&Message::Again(piece))).collect();
        assert_eq!(guest.open(&packets[0]), None);
        for piece in (0..2000).map(|piece| piece ^ 1) {
            assert_eq!(host.open(&packets[piece as usize]), Some(Message::Again(piece)));
        }
        assert!(packets.iter().all(|packet| host.open(packet).is_none()));
    }
}
