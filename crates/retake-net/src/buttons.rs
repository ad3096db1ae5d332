//! What travels of a player's input, and how the two sides' become one tick's events.

use retake_core::input::{Button, Event, Key, Mouse, Pad, PlayerId};
use retake_core::{Input, vec2};
use serde::{Deserialize, Serialize};

/// As finely as a take stores them.
const STRENGTH_STEPS: f32 = 128.0;
const POSITION_STEPS: f32 = 16.0;

/// One machine's devices in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buttons {
    /// A bit for each key's code.
    keys: [u8; 32],
    mouse: u8,
    pad: [u8; Pad::ALL.len()],
    pointer: [i32; 2],
}

impl Buttons {
    /// Every gamepad is taken for the same one.
    fn strength(&self, button: Button) -> f32 {
        match button {
            Button::Key(key) => f32::from(self.keys[key as usize / 8] >> (key as u8 % 8) & 1),
            Button::Mouse(button) => f32::from(self.mouse >> button as u8 & 1),
            Button::Pad(_, pad) => (f32::from(self.pad[pad as usize]) / STRENGTH_STEPS).min(1.0),
            _ => 0.0,
        }
    }

    fn set(&mut self, button: Button, strength: f32) {
        let set = |byte: &mut u8, bit: u8| *byte = *byte & !(1 << bit) | (strength as u8) << bit;
        match button {
            Button::Key(key) => set(&mut self.keys[key as usize / 8], key as u8 % 8),
            Button::Mouse(button) => set(&mut self.mouse, button as u8),
            Button::Pad(_, pad) => {
                self.pad[pad as usize] = (strength * STRENGTH_STEPS).round() as u8
            }
            _ => {}
        }
    }

    /// Moves on by a tick. A button goes up or down only once in a tick, so a quick tap takes two:
    /// the events that must wait are left in `waiting`.
    pub fn follow(&mut self, waiting: &mut Vec<Event>) {
        let before = *self;
        waiting.retain(|&event| {
            let (button, strength) = match event {
                Event::Press(button) => (button, 1.0),
                Event::Release(button) => (button, 0.0),
                Event::Tilt(player, pad, strength) => {
                    self.set(Button::Pad(player, pad), strength);
                    return false;
                }
                Event::Pointer(at) => {
                    self.pointer = [at.x, at.y].map(|part| (part * POSITION_STEPS).round() as i32);
                    return false;
                }
                Event::Disconnect(_) => {
                    self.pad = Default::default();
                    return false;
                }
                _ => return false,
            };
            let has_changed = self.strength(button) != before.strength(button);
            if !has_changed {
                self.set(button, strength);
            }
            has_changed
        });
    }
}

fn keys_and_mouse() -> impl Iterator<Item = Button> {
    let keys = Key::ALL.iter().map(|&key| key.into());
    keys.chain(Mouse::ALL.iter().map(|&button| button.into()))
}

fn pad_of(player: PlayerId) -> impl Iterator<Item = Button> {
    Pad::ALL.iter().map(move |&pad| Button::Pad(player, pad))
}

/// The buttons of the shared game that a key or mouse button on `player`'s machine works.
/// Each side uses the first player's keys, and never works the other's controls.
fn worked_by(button: Button, player: PlayerId, input: &Input) -> Vec<Button> {
    let (first, second) = (input.player(PlayerId::One), input.player(PlayerId::Two));
    let (first, second) = (first.controls(), second.controls());
    let [is_firsts, is_seconds] = [first, second]
        .map(|controls| controls.names().any(|name| controls.buttons(name).contains(&button)));
    let own = if player == PlayerId::One { is_firsts } else { is_seconds };
    if player == PlayerId::Two && is_firsts {
        let names = first.names().filter(|name| first.buttons(name).contains(&button));
        let shared = names.filter(|&name| second.names().any(|known| known == name));
        let seconds = shared.filter_map(|name| second.buttons(name).first().copied());
        seconds
            .map(|own| if let Button::Pad(_, pad) = own { Button::Pad(player, pad) } else { own })
            .collect()
    } else {
        // There is one pointer, and it is the host's.
        let is_free = !is_seconds && (player == PlayerId::One || matches!(button, Button::Key(_)));
        Vec::from_iter((own || is_free).then_some(button))
    }
}

/// The events that take a game from its `input` to these, the host's and the guest's.
pub fn events_toward(sides: [Buttons; 2], input: &Input) -> Vec<Event> {
    let players = [PlayerId::One, PlayerId::Two];
    let mut down = Vec::new();
    for (side, player) in sides.iter().zip(players) {
        let held = keys_and_mouse().filter(|&button| side.strength(button) > 0.0);
        down.extend(held.flat_map(|button| worked_by(button, player, input)));
    }

    let [x, y] = sides[0].pointer.map(|part| part as f32 / POSITION_STEPS);
    let mut events =
        Vec::from_iter((vec2(x, y) != input.pointer()).then_some(Event::Pointer(vec2(x, y))));
    for button in keys_and_mouse().chain(players.into_iter().flat_map(pad_of)) {
        let wanted = match button {
            _ if down.contains(&button) => 1.0,
            Button::Pad(player, _) => sides[player as usize].strength(button),
            _ => 0.0,
        };
        events.extend((wanted != input.strength(button)).then_some(match button {
            Button::Pad(player, pad) => Event::Tilt(player, pad, wanted),
            _ if wanted > 0.0 => Event::Press(button),
            _ => Event::Release(button),
        }));
    }
    events
}
