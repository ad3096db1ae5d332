//! Everything that can be pressed. The numbers are stored in takes, so they never change.

use std::fmt;

macro_rules! coded_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $code:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "most names say it all")]
        pub enum $name {
            $($(#[$about])* $variant = $code,)+
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

coded_enum! {
    /// A key by its place on the keyboard, named as on a US layout: `Key::W` is above `Key::S`
    /// everywhere. For letters as the player's layout has them, use
    /// [`Input::typed`](crate::Input::typed).
    Key {
        // The codes are USB HID usage ids.
        A = 4, B = 5, C = 6, D = 7, E = 8, F = 9, G = 10, H = 11, I = 12, J = 13, K = 14, L = 15,
        M = 16, N = 17, O = 18, P = 19, Q = 20, R = 21, S = 22, T = 23, U = 24, V = 25, W = 26,
        X = 27, Y = 28, Z = 29, Digit1 = 30, Digit2 = 31, Digit3 = 32, Digit4 = 33, Digit5 = 34,
        Digit6 = 35, Digit7 = 36, Digit8 = 37, Digit9 = 38, Digit0 = 39, Enter = 40, Escape = 41,
        Backspace = 42, Tab = 43, Space = 44, Minus = 45, Equal = 46, LeftBracket = 47,
        RightBracket = 48, Backslash = 49, Semicolon = 51, Quote = 52, Backquote = 53, Comma = 54,
        Period = 55, Slash = 56, CapsLock = 57, F1 = 58, F2 = 59, F3 = 60, F4 = 61, F5 = 62,
        F6 = 63, F7 = 64, F8 = 65, F9 = 66, F10 = 67, F11 = 68, F12 = 69, PrintScreen = 70,
        ScrollLock = 71, Pause = 72, Insert = 73, Home = 74, PageUp = 75, Delete = 76, End = 77,
        PageDown = 78, Right = 79, Left = 80, Down = 81, Up = 82, NumLock = 83, NumpadDivide = 84,
        NumpadMultiply = 85, NumpadSubtract = 86, NumpadAdd = 87, NumpadEnter = 88, Numpad1 = 89,
        Numpad2 = 90, Numpad3 = 91, Numpad4 = 92, Numpad5 = 93, Numpad6 = 94, Numpad7 = 95,
        Numpad8 = 96, Numpad9 = 97, Numpad0 = 98, NumpadDecimal = 99, IntlBackslash = 100,
        ContextMenu = 101, LeftControl = 224, LeftShift = 225, LeftAlt = 226, LeftSuper = 227,
        RightControl = 228, RightShift = 229, RightAlt = 230, RightSuper = 231,
    }
}

coded_enum! {
    /// A mouse button. The first finger on a touch screen also works `Left`.
    Mouse { Left = 0, Right = 1, Middle = 2, Back = 3, Forward = 4, }
}

coded_enum! {
    /// A gamepad's button, trigger, or one direction of a stick.
    /// Triggers and sticks count as pressed from half way.
    Pad {
        /// The lowest face button: A on an Xbox pad, the cross on a PlayStation's.
        South = 0,
        East = 1, West = 2, North = 3, LeftBumper = 4, RightBumper = 5, LeftTrigger = 6,
        RightTrigger = 7, Select = 8, Start = 9, LeftStickClick = 10, RightStickClick = 11,
        /// Left on the direction pad.
        Left = 12,
        Right = 13, Up = 14, Down = 15,
        LeftStickLeft = 16, LeftStickRight = 17, LeftStickUp = 18, LeftStickDown = 19,
        RightStickLeft = 20, RightStickRight = 21, RightStickUp = 22, RightStickDown = 23,
    }
}

coded_enum! {
    /// One of up to four people at one machine. Each has a gamepad and a set of named controls.
    PlayerId { One = 0, Two = 1, Three = 2, Four = 3, }
}

/// A key, a mouse button, or a button on one player's gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(Mouse),
    /// On a player's gamepad.
    Pad(PlayerId, Pad),
}

impl Button {
    /// The same button, on this player's gamepad if it is on one.
    pub(crate) fn of(self, player: PlayerId) -> Self {
        match self {
            Self::Pad(_, pad) => Self::Pad(player, pad),
            shared => shared,
        }
    }

    /// Every button, with gamepad ones on the first player's.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().map(|&key| key.into());
        let mouse = Mouse::ALL.iter().map(|&button| button.into());
        keys.chain(mouse).chain(Pad::ALL.iter().map(|&button| button.into()))
    }

    /// The device, then the button on it.
    pub(crate) fn code(self) -> [u8; 2] {
        match self {
            Self::Key(key) => [0, key as u8],
            Self::Mouse(button) => [1, button as u8],
            Self::Pad(player, button) => [2 + player as u8, button as u8],
        }
    }

    pub(crate) fn from_code([device, code]: [u8; 2]) -> Option<Self> {
        Some(match device {
            0 => Self::Key(Key::from_code(code)?),
            1 => Self::Mouse(Mouse::from_code(code)?),
            _ => Self::Pad(PlayerId::from_code(device - 2)?, Pad::from_code(code)?),
        })
    }
}

/// The name that input scripts use: `Space`, `MouseLeft`, `PadSouth`.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::Pad(_, button) => write!(f, "Pad{button:?}"),
        }
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Mouse> for Button {
    fn from(button: Mouse) -> Self {
        Self::Mouse(button)
    }
}

impl From<Pad> for Button {
    fn from(button: Pad) -> Self {
        Self::Pad(PlayerId::One, button)
    }
}
