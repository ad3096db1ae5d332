//! From winit's physical keys to the game's.

use crate::input::Key;
use winit::keyboard::{KeyCode, PhysicalKey};

macro_rules! key_table {
    ($($same:ident)+; $($theirs:ident => $ours:ident,)+) => {
        pub(super) fn key_at(place: PhysicalKey) -> Option<Key> {
            match place {
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)+
                $(PhysicalKey::Code(KeyCode::$theirs) => Some(Key::$ours),)+
                _ => None,
            }
        }

        #[test]
        fn every_key_has_exactly_one_place() {
            let places = [$(KeyCode::$same,)+ $(KeyCode::$theirs,)+];
            let mut keys = places.map(|code| key_at(code.into()).unwrap());
            keys.sort();
            assert_eq!(keys, Key::ALL);
        }
    };
}

key_table! {
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Enter Escape Backspace Tab
    Space Minus Equal Backslash Semicolon Quote Backquote Comma Period Slash CapsLock
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete
    End PageDown NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadDecimal
    IntlBackslash ContextMenu;

    KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
    KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
    KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
    KeyY => Y, KeyZ => Z, BracketLeft => LeftBracket, BracketRight => RightBracket,
    ArrowLeft => Left, ArrowRight => Right, ArrowUp => Up, ArrowDown => Down,
    ControlLeft => LeftControl, ShiftLeft => LeftShift, AltLeft => LeftAlt, SuperLeft => LeftSuper,
    ControlRight => RightControl, ShiftRight => RightShift, AltRight => RightAlt,
    SuperRight => RightSuper,
}
