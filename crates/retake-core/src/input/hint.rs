//! Telling the player which buttons to press.

use super::{Button, Input};
use std::fmt::{self, Display, Write};

impl Input {
    /// The text with each `{control}` replaced by the key that now works it, or by its gamepad's
    /// button if it has none: `input.hint("Press {jump} to jump")`. Other braces stay as they are.
    pub fn hint(&self, text: impl AsRef<str>) -> impl Display {
        fmt::from_fn(move |f| {
            let mut parts = text.as_ref().split('{');
            f.write_str(parts.next().unwrap_or_default())?;
            parts.try_for_each(|part| {
                let named = part.split_once('}');
                match named.and_then(|(name, rest)| Some((self.main_button(name)?, rest))) {
                    Some((button, rest)) => write!(f, "{}{rest}", button.in_words()),
                    None => write!(f, "{{{part}"),
                }
            })
        })
    }

    fn main_button(&self, name: &str) -> Option<Button> {
        let buttons = self.controls().find(name)?;
        buttons.iter().find(|button| !button.is_on_pad()).or(buttons.first()).copied()
    }
}

impl Button {
    pub(crate) fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(..))
    }

    /// Its name as a player would write it: `Left Shift`, `Pad South`, `7`.
    pub(crate) fn in_words(self) -> impl Display {
        /// Passes a name on with spaces between its words. It knows whether one has just ended.
        struct Spaced<'a>(&'a mut dyn Write, bool);

        impl Write for Spaced<'_> {
            fn write_str(&mut self, name: &str) -> fmt::Result {
                name.trim_start_matches("Digit").chars().try_for_each(|letter| {
                    let is_small = letter.is_ascii_lowercase();
                    if std::mem::replace(&mut self.1, is_small) && !is_small {
                        self.0.write_char(' ')?;
                    }
                    self.0.write_char(letter)
                })
            }
        }

        fmt::from_fn(move |f| write!(Spaced(f, false), "{self}"))
    }
}
