//! Which keys type, and which paste.

use crate::console;
use crate::input::Key;
use crate::shell::{Driver, Shortcut};

/// As `Inbox::key_down`. The clipboard is read only while the game accepts text, so that nothing
/// private finds its way into a take.
pub(super) fn key_down(
    key: Option<Key>,
    text: &str,
    stale: bool,
    driver: &mut Driver,
) -> Option<Shortcut> {
    let held = |keys: [Key; 2]| keys.iter().any(|&key| driver.inbox.is_held(key.into()));
    // On Windows, AltGr comes as Control and Alt.
    let is_command = held([Key::LeftSuper, Key::RightSuper])
        || held([Key::LeftControl, Key::RightControl]) && !held([Key::LeftAlt, Key::RightAlt]);
    // A layout with no Latin letters keeps the shortcut in its usual place.
    let is_v = text.eq_ignore_ascii_case("v")
        || key == Some(Key::V) && !text.starts_with(|it: char| it.is_ascii_graphic());
    let pastes =
        is_command && is_v || key == Some(Key::Insert) && held([Key::LeftShift, Key::RightShift]);
    let is_repeat = key.is_some_and(|key| driver.inbox.is_held(key.into()));
    if pastes && !stale && !is_repeat && driver.caret().is_some() {
        match arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
            Ok(text) => driver.inbox.paste(&text),
            Err(arboard::Error::ContentNotAvailable) => {}
            Err(why) => console::warn(&format!("cannot paste: {why}")),
        }
    }
    driver.inbox.key_down(key, if is_command { "" } else { text }, stale)
}
