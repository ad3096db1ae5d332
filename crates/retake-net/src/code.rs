//! The secret that lets a player into a match.

use retake_core::{Error, Result};
use std::fmt;

/// With none that are easily taken for each other. Eight of them make about 39 bits.
const SYMBOLS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";

/// A match's code: any text, in which letter case, spaces and dashes do not count.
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

    /// A new one that cannot be guessed, such as `K7QF-3MZD`.
    pub fn make_up() -> Result<Self> {
        let (mut number, mut text) = (secure_number()?, String::new());
        for place in 0..8 {
            text.extend((place == 4).then_some('-'));
            text.push(SYMBOLS[(number % SYMBOLS.len() as u64) as usize].into());
            number /= SYMBOLS.len() as u64;
        }
        Ok(Self(text))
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
