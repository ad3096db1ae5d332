//! What buttons are called on the gamepad in a player's hands.

use super::{Button, Input, Pad};
use std::fmt::{self, Display};

/// Whose labels a gamepad has on its buttons. The numbers are stored in takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadKind {
    /// Any other gamepad, or none.
    #[default]
    Other = 0,
    /// A is south.
    Xbox = 1,
    /// The cross is south.
    PlayStation = 2,
    /// B is south.
    Nintendo = 3,
}

impl PadKind {
    pub(crate) const ALL: [Self; 4] = [Self::Other, Self::Xbox, Self::PlayStation, Self::Nintendo];

    fn label(self, pad: Pad) -> Option<&'static str> {
        // In the order of `Pad`.
        let labels = match self {
            Self::Other => return None,
            Self::Xbox => "A B X Y LB RB LT RT View Menu LS RS",
            Self::PlayStation => "Cross Circle Square Triangle L1 R1 L2 R2 Share Options L3 R3",
            Self::Nintendo => "B A Y X L R ZL ZR Minus Plus",
        };
        labels.split(' ').nth(pad as usize)
    }
}

impl Input {
    /// The kind of the player's gamepad, by which to choose pictures of its buttons.
    pub fn pad_kind(&self) -> PadKind {
        self.state.pads[self.player as usize].kind
    }

    /// A button's name, for a prompt: `Left Shift`; or for [`Pad::South`], `A` on an Xbox pad,
    /// `Cross` on a PlayStation's, `B` on Nintendo's and `Pad South` on any other.
    pub fn name_of(&self, button: impl Into<Button>) -> impl Display + 'static {
        let button = button.into();
        let label = match button {
            Button::Pad(_, pad) => self.pad_kind().label(pad),
            _ => None,
        };
        fmt::from_fn(move |f| match label {
            Some(label) => f.write_str(label),
            None => button.in_words().fmt(f),
        })
    }
}
