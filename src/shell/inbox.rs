//! Gathers what the player does between ticks, so that the next tick gets each thing exactly once.

use super::controls::TOOL_KEYS;
use crate::Vec2;
use crate::input::{Button, Event, Input, Key, Pad, PlayerId};

/// In characters. The rest of a longer clipboard is left out.
const LONGEST_PASTE: usize = 4096;
/// Past this, clicks share a tick, so that a slow game does not fall ever further behind them.
const MOST_WAITING_CLICKS: usize = 3;

/// Keys that belong to the window and never reach the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Figures,
    Fullscreen,
}

#[derive(Default)]
pub(crate) struct Inbox {
    pub events: Vec<Event>,
    /// Presses of the tools' keys, each with whether it is a repeat.
    pub tool_keys: Vec<(Key, bool)>,
    has_tools: bool,
    pub pointer: Vec2,
    /// What the player holds down.
    held: Vec<Button>,
    /// Keys that the game is to hear nothing of until they have come up.
    ignored: Vec<Key>,
    /// The system's number for each finger, by the game's.
    fingers: Vec<Option<u64>>,
    /// What an input method is putting together.
    composing: String,
}

impl Inbox {
    pub fn new(has_tools: bool) -> Self {
        Self { has_tools, ..Self::default() }
    }

    /// A key went down or repeated, and typed this text. A `stale` one was down already when the
    /// window got the focus.
    pub fn key_down(&mut self, key: Option<Key>, text: &str, stale: bool) -> Option<Shortcut> {
        if let Some(key) = key {
            let repeat = self.is_withheld(key);
            if self.has_tools && TOOL_KEYS.contains(&key) && !stale {
                self.tool_keys.push((key, repeat));
                self.ignored.extend((!repeat).then_some(key));
            }
            if self.is_withheld(key) {
                return None;
            }
            let with_alt =
                [Key::LeftAlt, Key::RightAlt].iter().any(|&alt| self.held.contains(&alt.into()));
            let shortcut = match key {
                Key::F3 => Some(Shortcut::Figures),
                Key::F11 => Some(Shortcut::Fullscreen),
                Key::Enter | Key::NumpadEnter if with_alt => Some(Shortcut::Fullscreen),
                _ => None,
            };
            if stale || shortcut.is_some() {
                self.ignored.push(key);
                return shortcut.filter(|_| !stale);
            }
            self.press(key.into());
        }
        self.type_text(if stale { "" } else { text });
        None
    }

    pub fn type_text(&mut self, text: &str) {
        self.events.extend(text.chars().filter(|typed| !typed.is_control()).map(Event::Text));
    }

    /// Types the clipboard's text as one line. What copying picks up at its ends is left out.
    pub fn paste(&mut self, text: &str) {
        let parts = text.trim_start_matches('\u{feff}').split(['\r', '\n', '\t']);
        let parts = parts.filter(|part| !part.is_empty());
        let line = parts.flat_map(|part| [' '].into_iter().chain(part.chars())).skip(1);
        self.type_text(&String::from_iter(line.take(LONGEST_PASTE)));
    }

    /// An input method is now putting this text together.
    pub fn compose(&mut self, text: &str) {
        if self.composing != text {
            text.clone_into(&mut self.composing);
            self.events.extend(Event::composing(text));
        }
    }

    pub fn key_up(&mut self, key: Key) {
        self.ignored.retain(|&ignored| ignored != key);
        self.release(key.into());
    }

    pub fn press(&mut self, button: Button) {
        if !self.held.contains(&button) {
            self.held.push(button);
            self.events.push(Event::Press(button));
        }
    }

    pub fn release(&mut self, button: Button) {
        self.events.extend(self.held.extract_if(.., |held| *held == button).map(Event::Release));
    }

    /// Adds an event, merged with the last of its kind where nothing that matters lies between.
    /// A mouse can report a thousand times a second.
    pub fn push(&mut self, event: Event) {
        if let Event::Pointer(at) = event {
            self.pointer = at;
        }
        let is_flow = |event: &&mut Event| {
            matches!(event, Event::Pointer(_) | Event::Motion(_) | Event::Wheel(_))
        };
        for earlier in self.events.iter_mut().rev().take_while(is_flow) {
            match (earlier, event) {
                (Event::Pointer(at), Event::Pointer(now)) => return *at = now,
                (Event::Motion(sum), Event::Motion(more))
                | (Event::Wheel(sum), Event::Wheel(more)) => return *sum += more,
                _ => {}
            }
        }
        self.events.push(event);
    }

    pub fn touch(&mut self, id: u64, at: Vec2) {
        let place = |wanted: Option<u64>| self.fingers.iter().position(|&finger| finger == wanted);
        let place = place(Some(id)).or(place(None)).unwrap_or(self.fingers.len());
        if let Ok(finger) = u8::try_from(place) {
            self.fingers.resize(self.fingers.len().max(place + 1), None);
            self.fingers[place] = Some(id);
            self.events.push(Event::Touch(finger, at));
        }
    }

    pub fn lift(&mut self, id: u64) {
        if let Some(place) = self.fingers.iter().position(|&finger| finger == Some(id)) {
            self.fingers[place] = None;
            self.events.push(Event::Lift(place as u8));
        }
    }

    /// Takes out what the pointer has done since it moved on from a press or a release. That waits for
    /// the next tick, so that in this one the pointer is where the click was.
    pub fn take_moves_after_click(&mut self, input: &Input) -> Vec<Event> {
        let is_untouched = input.touches().is_empty();
        let is_click = |event: &Event| match event {
            Event::Press(Button::Mouse(_)) | Event::Release(Button::Mouse(_)) => true,
            Event::Touch(..) => is_untouched,
            _ => false,
        };
        let Some(click) = self.events.iter().position(is_click) else { return Vec::new() };
        let leader =
            if let Event::Touch(finger, _) = self.events[click] { Some(finger) } else { None };
        let is_pointers = |event: &Event| match *event {
            Event::Touch(finger, _) | Event::Lift(finger) => Some(finger) == leader,
            Event::Pointer(_)
            | Event::Press(Button::Mouse(_))
            | Event::Release(Button::Mouse(_)) => true,
            _ => false,
        };
        let is_move =
            |it: &Event| matches!(it, Event::Pointer(_) | Event::Touch(..)) && is_pointers(it);
        let is_end =
            |it: &&Event| matches!(it, Event::Release(_) | Event::Lift(_)) && is_pointers(it);
        match self.events[click + 1..].iter().position(is_move) {
            Some(after) if self.events.iter().filter(is_end).count() <= MOST_WAITING_CLICKS => {
                self.events.extract_if(click + 1 + after.., |event| is_pointers(event)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    /// Whether a key is down that the game hears nothing of.
    pub fn is_withheld(&self, key: Key) -> bool {
        self.ignored.contains(&key)
    }

    /// Drops what has been gathered while no tick is to come, but for gamepads coming and going,
    /// and the loss of the focus.
    pub fn discard(&mut self) {
        self.events.retain(|event| {
            matches!(
                event,
                Event::Connect(_) | Event::Identify(..) | Event::Disconnect(_) | Event::Unfocus
            )
        });
    }

    /// Puts first the events that take a game from the `input` of some other time to the player's
    /// now. A gamepad is let go until it next moves.
    pub fn rejoin(&mut self, input: &Input) {
        let lifted = input.touches().iter().map(|touch| Event::Lift(touch.finger));
        let pads = PlayerId::ALL
            .iter()
            .flat_map(|&player| Pad::ALL.iter().map(move |&pad| Button::Pad(player, pad)));
        let tilted = pads.filter(|&button| input.strength(button) > 0.0);
        let let_go = input
            .all_held()
            .iter()
            .copied()
            .filter(|&button| !self.held.contains(&button))
            .chain(tilted);
        let newly_held = self.held.iter().copied().filter(|&button| !input.held(button));
        let mut first: Vec<_> =
            lifted.chain(let_go.map(Event::Release)).chain(newly_held.map(Event::Press)).collect();
        if input.composing() != self.composing {
            first.extend(Event::composing(&self.composing));
        }
        self.events.splice(..0, first);
    }

    pub fn lose_focus(&mut self) {
        self.let_go();
        self.events.push(Event::Unfocus);
    }

    /// Lets go of everything, since the window will not hear when the player does.
    pub fn let_go(&mut self) {
        self.ignored.clear();
        self.compose("");
        self.events.extend(self.held.drain(..).map(Event::Release));
        std::mem::take(&mut self.fingers).into_iter().zip(0..=u8::MAX).for_each(|(id, finger)| {
            self.events.extend(id.map(|_| Event::Lift(finger)));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_one_line_of_limited_length() {
        let mut inbox = Inbox::default();
        inbox.paste("\u{feff}Ada\r\n\r\nKing\tZ\u{7}\r\n");
        assert_eq!(inbox.events, Vec::from_iter("Ada King Z".chars().map(Event::Text)));
        inbox.discard();
        inbox.paste(&"é".repeat(100_000));
        assert_eq!(inbox.events.len(), LONGEST_PASTE);
    }

    #[test]
    fn losing_the_focus_ends_what_was_being_composed() {
        let mut inbox = Inbox::default();
        inbox.compose("ね");
        inbox.lose_focus();
        assert_eq!(inbox.events.pop(), Some(Event::Unfocus));
        assert_eq!(inbox.events, [None, Some('ね'), None].map(Event::Compose));
    }
}
