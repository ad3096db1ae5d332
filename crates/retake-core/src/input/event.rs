use super::{Button, Pad, PadKind, PlayerId};
use crate::{Vec2, vec2};

/// Positions and movements are whole multiples of one over this.
pub(crate) const POSITION_STEPS: f32 = 16.0;
/// Strengths are whole multiples of one over this.
pub(crate) const STRENGTH_STEPS: f32 = 128.0;
/// Positions stay within this, where every step can be held exactly.
const FARTHEST: f32 = 1e6;

/// One thing that a player did. A tick's input is a list of these, and a take stores just that.
/// Positions are in virtual pixels on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// A character was typed or pasted.
    Text(char),
    /// An input method added a character to what it is [composing](super::Input::composing), or
    /// with `None`, emptied that.
    Compose(Option<char>),
    /// The pointer moved to here.
    Pointer(Vec2),
    /// The mouse moved by this much, wherever the pointer is.
    Motion(Vec2),
    /// The wheel turned by this many notches; y is positive toward the player.
    Wheel(Vec2),
    /// The finger with this number came down or moved.
    Touch(u8, Vec2),
    /// The finger with this number was lifted.
    Lift(u8),
    /// The player has turned to another window.
    Unfocus,
    /// A trigger, or one direction of a stick, is now pushed this far, from 0 to 1.
    Tilt(PlayerId, Pad, f32),
    /// A player's gamepad was plugged in.
    Connect(PlayerId),
    /// A player's gamepad turned out to be of this kind.
    Identify(PlayerId, PadKind),
    /// A player's gamepad was pulled out.
    Disconnect(PlayerId),
    /// In a match, the rest of this tick's events are from this player's machine.
    From(PlayerId),
    /// In a match, a player has dropped out and may come back. All that they held is let go.
    DropOut(PlayerId),
    /// In a match, a player has left for good. If only one remains, this is the last tick.
    Leave(PlayerId),
}

impl Event {
    /// The events by which an input method comes to be composing just this text.
    #[doc(hidden)]
    pub fn composing(text: &str) -> impl Iterator<Item = Self> {
        let characters = text.chars().filter(|character| !character.is_control());
        [None].into_iter().chain(characters.map(Some)).map(Self::Compose)
    }

    /// Rounded to what a take can store, so that live play sees what a replay will.
    pub(crate) fn quantized(self) -> Self {
        match self {
            Self::Pointer(at) => Self::Pointer(on_grid(at)),
            Self::Motion(by) => Self::Motion(on_grid(by)),
            Self::Wheel(by) => Self::Wheel(on_grid(by)),
            Self::Touch(finger, at) => Self::Touch(finger, on_grid(at)),
            Self::Tilt(player, pad, strength) => {
                Self::Tilt(player, pad, stepped(strength.clamp(0.0, 1.0), STRENGTH_STEPS))
            }
            exact => exact,
        }
    }
}

fn on_grid(point: Vec2) -> Vec2 {
    let part = |part: f32| stepped(part.clamp(-FARTHEST, FARTHEST), POSITION_STEPS);
    vec2(part(point.x), part(point.y))
}

/// Going through an integer turns NaN and -0 into 0.
fn stepped(value: f32, steps: f32) -> f32 {
    (value * steps).round() as i32 as f32 / steps
}
