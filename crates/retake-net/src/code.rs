//! The secret that lets a player into a match.

use retake_core::{Error, Result};
use sha2::{Digest, Sha256};
use std::fmt;

/// With none that are easily taken for each other. Eight of them make about 39 bits.
const SYMBOLS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";

/// A relay's keeper could try every shorter code against a room's name.
const SAFE_LENGTH: usize = 12;

/// A match's code: any text, in which letter case, spaces and dashes do not count.
#[derive(Clone)]
pub struct Code(String);

impl Code {
    /// A code as somebody typed it.
    pub fn new(text: &str) -> Result<Self> {
        let code = Self(text.trim().into());
        match code.secret().is_empty() {
            true => Err(Error::new("a match's code needs more than spaces and dashes")),
            false => Ok(code),
        }
    }

    /// A new one that cannot be guessed, such as `K7QF-3MZD`. For a relay it is twice as long.
    pub fn make_up(is_for_relay: bool) -> Result<Self> {
        let mut groups = Vec::new();
        for _ in 0..if is_for_relay { 4 } else { 2 } {
            let (number, base) = (secure_number()?, SYMBOLS.len() as u64);
            let symbol = |place| char::from(SYMBOLS[(number / base.pow(place) % base) as usize]);
            groups.push(String::from_iter((0..4).map(symbol)));
        }
        Ok(Self(groups.join("-")))
    }

    /// Whether it is too short to be kept from a relay's keeper.
    pub fn is_short(&self) -> bool {
        self.secret().chars().count() < SAFE_LENGTH
    }

    /// The name of its room at a relay. That has only 48 bits, so even one who tried all the codes
    /// that are made up would be left with a thousand million, to be put to the host one by one.
    pub(crate) fn room(&self) -> String {
        let hash = Sha256::digest(format!("Retake room {}", self.secret()));
        hash[..6].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The part that counts.
    pub(crate) fn secret(&self) -> String {
        // A chat program or a word processor may have swapped a dash for one of its own.
        let is_dash = |c: char| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        self.0.to_uppercase().replace(|c: char| c.is_whitespace() || is_dash(c), "")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A number that nobody else can foresee.
pub(crate) fn secure_number() -> Result<u64> {
    let mut bytes = [0; 8];
    getrandom::getrandom(&mut bytes).map_err(Error::new)?;
    Ok(u64::from_le_bytes(bytes))
}
