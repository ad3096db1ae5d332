//! Telling the player which buttons to press.

use super::on_screen::capitalised;
use super::{Button, Input, Mouse, OnScreen};
use std::fmt::{self, Display, Write};

/// Who reads a hint. Only a frame can tell one device from another, so no tick depends on that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Tick,
    Frame,
    FrameByTouch,
}

impl Input {
    /// The text with each `{control}` replaced by the key that now works it, or by its gamepad's
    /// button if it has none: `input.hint("Press {jump} to jump")`. Other braces stay as they are.
    ///
    /// While drawing, it names the device in use: a gamepad's button, or the one on a touch screen.
    pub fn hint(&self, text: impl AsRef<str>) -> impl Display {
        fmt::from_fn(move |f| {
            let mut parts = text.as_ref().split('{');
            f.write_str(parts.next().unwrap_or_default())?;
            parts.try_for_each(|part| {
                let named = part.split_once('}');
                match named.and_then(|(name, rest)| Some((name, self.main_button(name)?, rest))) {
                    Some((name, _, rest)) if self.audience == Audience::FrameByTouch => {
                        write!(f, "{}{rest}", capitalised(self.name_by_touch(name)))
                    }
                    Some((_, button, rest)) => write!(f, "{}{rest}", self.name_of(button)),
                    None => write!(f, "{{{part}"),
                }
            })
        })
    }

    /// Whether a finger was the last thing to be used.
    pub(crate) fn is_touched(&self) -> bool {
        self.state.is_touched
    }

    fn main_button(&self, name: &str) -> Option<Button> {
        let buttons = self.controls().find(name)?;
        let on_pad =
            self.audience != Audience::Tick && self.state.pads[self.player as usize].is_in_use;
        buttons.iter().find(|button| button.is_on_pad() == on_pad).or(buttons.first()).copied()
    }

    fn name_by_touch<'a>(&self, name: &'a str) -> &'a str {
        let (controls, tap) = (self.controls(), Button::from(Mouse::Left));
        let (buttons, is_hidden) =
            (controls.buttons(name), controls.place_of(name) == Some(OnScreen::Hidden));
        match controls.direction_of(name) {
            Some(whole) => &name[whole.len() + 1..],
            None if buttons == [tap] || is_hidden && buttons.contains(&tap) => "tap",
            None => name,
        }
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
