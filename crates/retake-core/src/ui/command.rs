//! What keys and gamepads mean to a widget.

use crate::Input;
use crate::input::{Button, Key, Pad};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Escape,
}

impl Command {
    /// This tick's, in order, as a slow tick can hold both a choice and a move that came after it.
    /// Moves repeat while they are held.
    pub fn all(input: &Input) -> impl Iterator<Item = Self> {
        let repeat = input.repeating().and_then(Self::of);
        let repeat = repeat.filter(|command| !matches!(command, Self::Choose | Self::Escape));
        input.presses().iter().copied().filter_map(Self::of).chain(repeat)
    }

    fn of(button: Button) -> Option<Self> {
        use Button::{Key as OnKeys, Pad as OnPad};
        Some(match button {
            OnKeys(Key::Up | Key::W) | OnPad(_, Pad::Up | Pad::LeftStickUp) => Self::Up,
            OnKeys(Key::Down | Key::S) | OnPad(_, Pad::Down | Pad::LeftStickDown) => Self::Down,
            OnKeys(Key::Left | Key::A) | OnPad(_, Pad::Left | Pad::LeftStickLeft) => Self::Left,
            OnKeys(Key::Right | Key::D) | OnPad(_, Pad::Right | Pad::LeftStickRight) => Self::Right,
            OnKeys(Key::Enter | Key::NumpadEnter | Key::Space) | OnPad(_, Pad::South) => {
                Self::Choose
            }
            OnKeys(Key::Escape) | OnPad(_, Pad::East) => Self::Escape,
            _ => return None,
        })
    }
}
