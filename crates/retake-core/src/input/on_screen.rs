//! The buttons that stand in for keys on a touch screen: one for whatever the game asks about.

use super::controls::SUFFIXES;
use super::{Button, Controls, Directions, Input, Key, Mouse, Pad};
use crate::Vec2;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// How long a button stays after the game last asked about it, in seconds. Many ask only now and then.
const LINGER: f32 = 0.6;
/// Of keys that no control names. A game that asks about more wants a keyboard.
const MOST_KEYS: usize = 8;
const SLOTS: usize = 240 + Pad::ALL.len();

/// Where a control's button goes on a touch screen. See [`Controls::on_screen`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OnScreen {
    /// Under the left thumb, where the first direction goes.
    Left,
    /// Under the right thumb, where the rest go.
    Right,
    /// Small, and out of the way beside the page's menu, where `pause` goes.
    Top,
    /// Over the picture, centred on this point of the game's screen.
    At(Vec2),
    /// For a direction: a stick in place of a pad. It leans by degrees if a gamepad's stick is bound too.
    Stick,
    /// Nowhere, as when touching the picture does the same.
    Hidden,
}

/// A button or, with four parts, a pad.
#[derive(Clone, Debug, PartialEq)]
pub struct TouchButton {
    /// The name of its control, or of its key.
    pub label: String,
    /// Where it goes, which is never `Stick` or `Hidden`.
    pub place: OnScreen,
    /// Whether a pad is shown as a stick.
    pub is_stick: bool,
    /// What each part presses, and whether the game is asking about that.
    pub parts: Vec<(Button, bool)>,
}

/// When each button was last asked about. All the copies of a game share it, and no tick can read it.
pub(super) struct Asked([AtomicU32; SLOTS]);

impl Default for Asked {
    fn default() -> Self {
        Self(std::array::from_fn(|_| AtomicU32::new(u32::MAX / 2)))
    }
}

impl fmt::Debug for Asked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl Asked {
    pub fn note(&self, button: Button, tick: u32) {
        // Threads that only read do not fight over it.
        if self.slot(button).load(Relaxed) != tick {
            self.slot(button).store(tick, Relaxed);
        }
    }

    fn slot(&self, button: Button) -> &AtomicU32 {
        &self.0[match button {
            Button::Key(key) => key as usize,
            Button::Mouse(button) => 232 + button as usize,
            Button::Pad(_, button) => 240 + button as usize,
        }]
    }
}

impl Input {
    /// The first player's named controls, and then the other keys that the game is asking about.
    #[doc(hidden)]
    pub fn touch_buttons(&self) -> Vec<TouchButton> {
        let controls = &self.state.controls[0];
        let is_asked = |name: &str| controls.buttons(name).iter().all(|&it| self.is_asked(it));
        let (mut all, mut covered) = (Vec::<TouchButton>::new(), vec![Mouse::Left.into()]);
        for name in controls.names() {
            covered.extend(controls.buttons(name).iter().filter(|_| is_asked(name)));
            let (label, names) = match controls.direction_of(name) {
                Some(_) if !name.ends_with(SUFFIXES[0]) => continue,
                Some(whole) => (whole, SUFFIXES.map(|suffix| format!("{whole}{suffix}")).into()),
                None => (name, vec![name.to_owned()]),
            };
            let chosen = controls.place_of(label);
            let is_stick = chosen == Some(OnScreen::Stick) && names.len() > 1;
            let part = |name: &String| (controls.stand_in(name, is_stick), is_asked(name));
            let parts: Vec<_> = names.iter().map(part).collect();
            let place = match chosen {
                Some(OnScreen::Hidden) => continue,
                None if parts[0].0 == Mouse::Left.into() => continue,
                None | Some(OnScreen::Stick) => usual_place(label, parts.len(), &all),
                Some(place) => place,
            };
            all.push(TouchButton { label: capitalised(label).to_string(), place, is_stick, parts });
        }

        let is_loose = |button: &Button| self.is_asked(*button) && !covered.contains(button);
        let is_pad = |keys: &Directions| keys.0.chunks(2).any(|pair| pair.iter().all(is_loose));
        // A game that takes both sets of keys needs only one pad.
        let pads =
            Vec::from_iter([Directions::ARROWS, Directions::WASD].into_iter().filter(is_pad));
        let mut add = |label: String, parts: Vec<(Button, bool)>| {
            let place = usual_place(&label, parts.len(), &all);
            all.push(TouchButton { label, place, is_stick: false, parts });
        };
        if let Some(keys) = pads.first() {
            add("Move".into(), keys.0.map(|key| (key, is_loose(&key))).into());
        }
        let keys = Button::all().filter(|it| !it.is_on_pad() && is_loose(it));
        let keys = keys.filter(|key| pads.iter().all(|keys| !keys.0.contains(key)));
        keys.take(MOST_KEYS).for_each(|key| add(key.in_words().to_string(), vec![(key, true)]));
        all
    }

    fn is_asked(&self, button: Button) -> bool {
        let ago = self.state.asked.slot(button).load(Relaxed).abs_diff(self.state.ticks);
        ago as f32 <= (LINGER * self.state.tick_rate as f32).max(1.0)
    }
}

impl Controls {
    /// The name of the direction that a control is one of the four parts of.
    pub(super) fn direction_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let whole = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix))?;
        SUFFIXES.iter().all(|suffix| self.position(whole, suffix).is_some()).then_some(whole)
    }

    /// What to press for a control. A mouse button would also click on whatever is under the
    /// pointer, and a key that is shared would work another control.
    fn stand_in(&self, name: &str, is_stick: bool) -> Button {
        let is_shared = |button| {
            self.names().any(|other| other != name && self.buttons(other).contains(button))
        };
        let best = self.buttons(name).iter().min_by_key(|&button| match button {
            Button::Pad(_, pad) if is_stick && *pad >= Pad::LeftStickLeft => 0,
            Button::Key(_) => 1 + u8::from(is_shared(button)),
            Button::Mouse(Mouse::Left) => 4,
            _ => 3,
        });
        best.copied().unwrap_or(Key::Pause.into())
    }
}

fn usual_place(label: &str, parts: usize, others: &[TouchButton]) -> OnScreen {
    let is_left_pad = |other: &TouchButton| other.parts.len() > 1 && other.place == OnScreen::Left;
    match label {
        _ if parts > 1 && !others.iter().any(is_left_pad) => OnScreen::Left,
        "pause" | "Escape" => OnScreen::Top,
        _ => OnScreen::Right,
    }
}

pub(super) fn capitalised(name: &str) -> impl fmt::Display {
    let (first, rest) = name.split_at(usize::from(name.starts_with(|it: char| it.is_ascii())));
    let first = first.chars().next().map(|letter| letter.to_ascii_uppercase());
    fmt::from_fn(move |f| first.iter().try_for_each(|it| write!(f, "{it}")).and(f.write_str(rest)))
}
