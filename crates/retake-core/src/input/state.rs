//! The state of every device, worked out from events.

use super::on_screen::Asked;
use super::seats::{SHARED, Seats};
use super::{Audience, Button, Controls, Event, Mouse, Pad, PadKind, PlayerId};
use crate::{Checksum, Vec2};
use std::sync::Arc;

/// A trigger or stick is pressed from here, and released again a little lower so as not to chatter.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.4;
/// In seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.07;

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// A number that stays the same until the finger is lifted.
    pub finger: u8,
    /// Where it is on the screen.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PadState {
    pub connected: bool,
    pub kind: PadKind,
    /// Whether its player has used it since they last used their keys.
    pub is_in_use: bool,
    strengths: [f32; Pad::ALL.len()],
}

/// What the players are doing in this tick. The keyboard and mouse are everyone's; named controls
/// and the gamepad are the first player's, unless you ask for [another](Self::player). In a match,
/// the pointer is the first player's too.
///
/// It does not borrow the world, so it can be kept while the world is changed.
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) state: Arc<State>,
    pub(super) player: PlayerId,
    /// In a match, which of the seats' states it answers for.
    pub(super) place: u8,
    pub(crate) audience: Audience,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    /// In the order they went down.
    pub(super) down: Vec<Button>,
    /// For each of those, the ticks since it did.
    pub(super) held_ticks: Vec<u32>,
    pub(super) pressed: Vec<Button>,
    pub(super) released: Vec<Button>,
    pub(super) pads: [PadState; 4],
    pub(super) controls: Arc<[Controls; 4]>,
    /// As the game began with them.
    first_controls: Arc<[Controls; 4]>,
    events: Vec<Event>,
    typed: String,
    composing: String,
    /// `None` until it is first reported.
    pub(super) pointer: Option<Vec2>,
    pointer_moved: bool,
    motion: Vec2,
    wheel: Vec2,
    pub(super) touches: Vec<Touch>,
    /// The finger that is standing in for the mouse.
    leading_finger: Option<u8>,
    /// The last button to go down, while it is held.
    newest: Option<Button>,
    /// Whether the last tick's events are to count in the next as well.
    pub(super) carried: bool,
    pub(super) tick_rate: u32,
    pub(super) gone: [bool; 4],
    pub(super) seats: Option<Box<Seats>>,
    pub(super) ticks: u32,
    pub(super) asked: Arc<Asked>,
    /// Whether a finger was the last thing to be used.
    pub(super) is_touched: bool,
}

impl Input {
    pub(crate) fn new(controls: [Controls; 4], tick_rate: u32) -> Self {
        let controls = Arc::new(controls);
        let state =
            State { first_controls: controls.clone(), controls, tick_rate, ..State::default() };
        Self {
            state: Arc::new(state),
            player: PlayerId::One,
            place: SHARED,
            audience: Audience::Tick,
        }
    }

    /// The buttons that went down in this tick, in order.
    pub fn presses(&self) -> &[Button] {
        &self.devices().pressed
    }

    /// The buttons that are down now, in the order they went down.
    #[doc(hidden)]
    pub fn all_held(&self) -> &[Button] {
        &self.devices().down
    }

    /// The text typed or pasted in this tick, as the player's keyboard layout has it.
    pub fn typed(&self) -> &str {
        &self.devices().typed
    }

    /// What the player is putting together in an input method, as for Japanese. Once they have
    /// chosen its final form, that is [`typed`](Self::typed).
    pub fn composing(&self) -> &str {
        &self.devices().composing
    }

    /// Where the mouse, or the first finger, is on the screen.
    pub fn pointer(&self) -> Vec2 {
        self.devices().pointer.unwrap_or(Vec2::ZERO)
    }

    /// Whether the pointer moved in this tick. The first report of where it is does not count, as
    /// a window may open under a pointer that is at rest.
    pub fn pointer_moved(&self) -> bool {
        self.devices().pointer_moved
    }

    /// How far the mouse or trackball moved in this tick, in its own units.
    /// Unlike the pointer, it does not stop at the edge of the screen.
    pub fn motion(&self) -> Vec2 {
        self.devices().motion
    }

    /// How many notches the wheel turned in this tick; y is positive toward the player.
    pub fn wheel(&self) -> Vec2 {
        self.devices().wheel
    }

    /// The fingers on the screen, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.devices().touches
    }

    /// Everything that happened in this tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.devices().events
    }

    pub(crate) fn controls_mut(&mut self, player: PlayerId) -> &mut Controls {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.state).controls)[player as usize]
    }

    pub(crate) fn first_controls(&self, player: PlayerId) -> &Controls {
        &self.state.first_controls[player as usize]
    }

    /// The held button that repeats in this tick, as in a menu.
    pub(crate) fn repeating(&self) -> Option<Button> {
        let state = self.devices();
        state.newest.filter(|&button| state.repeats(button, REPEAT_DELAY, REPEAT_PERIOD))
    }

    /// Moves on to a tick in which these things happened.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        Arc::make_mut(&mut self.state).advance(events);
    }

    /// Keeps this tick's events for the next, as the game has not seen them.
    pub(crate) fn carry_over(&mut self) {
        Arc::make_mut(&mut self.state).carried = true;
    }

    /// The pointer is left out: a window reports it as it opens, to games that never ask.
    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let players = self.state.seats.iter().flat_map(|seats| &seats.states[..seats.players]);
        for state in std::iter::once(&*self.state).chain(players) {
            sum.add(state.down.len() as u64);
            for button in &state.down {
                sum.add(button.code());
            }
        }
    }
}

impl State {
    pub fn strength_of(&self, button: Button) -> f32 {
        match button {
            Button::Pad(player, pad) => self.pads[player as usize].strengths[pad as usize],
            _ => f32::from(self.down.contains(&button)),
        }
    }

    pub fn ticks_held(&self, button: Button) -> Option<u32> {
        Some(self.held_ticks[self.down.iter().position(|&down| down == button)?])
    }

    /// Whether a held button repeats in this tick. The times are seconds.
    pub fn repeats(&self, button: Button, delay: f32, period: f32) -> bool {
        let ticks = |seconds: f32| ((seconds * self.tick_rate as f32).round() as u32).max(1);
        let since_delay = self.ticks_held(button).and_then(|held| held.checked_sub(ticks(delay)));
        since_delay.is_some_and(|since| since.is_multiple_of(ticks(period)))
    }

    fn advance(&mut self, events: &[Event]) {
        if let Some(seats) = &self.seats {
            return (seats.advance)(self, events);
        }
        if !std::mem::take(&mut self.carried) {
            self.begin_tick();
        }
        for event in events {
            self.apply(event.quantized());
        }
    }

    pub fn begin_tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.pressed.clear();
        self.released.clear();
        self.events.clear();
        self.typed.clear();
        (self.motion, self.wheel, self.pointer_moved) = (Vec2::ZERO, Vec2::ZERO, false);
        self.held_ticks.iter_mut().for_each(|held| *held = held.wrapping_add(1));
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Press(button) => return self.push(button, 1.0),
            Event::Release(button) => return self.push(button, 0.0),
            _ => self.events.push(event),
        }
        match event {
            Event::Press(_) | Event::Release(_) => {}
            Event::From(_) | Event::DropOut(_) | Event::Unfocus => {}
            Event::Leave(player) => self.gone[player as usize] = true,
            Event::Text(character) => self.typed.push(character),
            Event::Compose(Some(character)) => self.composing.push(character),
            Event::Compose(None) => self.composing.clear(),
            Event::Pointer(at) => self.point(at),
            Event::Motion(by) => self.motion += by,
            Event::Wheel(by) => self.wheel += by,
            Event::Touch(finger, at) => self.touch(finger, at),
            Event::Lift(finger) => {
                self.touches.retain(|touch| touch.finger != finger);
                if self.leading_finger.take_if(|leading| *leading == finger).is_some() {
                    self.push(Mouse::Left.into(), 0.0);
                }
            }
            Event::Tilt(player, pad, strength) => self.push(Button::Pad(player, pad), strength),
            Event::Connect(player) => self.pads[player as usize].connected = true,
            Event::Identify(player, kind) => self.pads[player as usize].kind = kind,
            Event::Disconnect(player) => {
                Pad::ALL.iter().for_each(|&pad| self.push(Button::Pad(player, pad), 0.0));
                self.pads[player as usize] = PadState::default();
            }
        }
    }

    /// Sets how far a button is pushed, and reports a press or release only if that is a change.
    fn push(&mut self, button: Button, strength: f32) {
        if let Button::Pad(player, pad) = button {
            let state = &mut self.pads[player as usize];
            state.strengths[pad as usize] = strength;
            state.connected |= strength > 0.0;
        }
        let place = self.down.iter().position(|&down| down == button);
        if place.is_none() && strength >= PRESS_AT {
            self.down.push(button);
            self.pressed.push(button);
            self.events.push(Event::Press(button));
            self.held_ticks.push(0);
            self.newest = Some(button);
            self.note_device(button);
        } else if let Some(place) = place
            && strength < RELEASE_AT
        {
            self.down.remove(place);
            self.held_ticks.remove(place);
            self.released.push(button);
            self.events.push(Event::Release(button));
            self.newest.take_if(|newest| *newest == button);
        }
    }

    fn note_device(&mut self, pressed: Button) {
        self.is_touched = !self.touches.is_empty();
        for (player, pad) in self.pads.iter_mut().enumerate() {
            let controls = &self.controls[player];
            match pressed {
                Button::Pad(owner, _) => pad.is_in_use |= owner as usize == player,
                _ if pad.is_in_use => {
                    pad.is_in_use =
                        !controls.names().any(|it| controls.buttons(it).contains(&pressed))
                }
                _ => {}
            }
        }
    }

    fn point(&mut self, at: Vec2) {
        self.pointer_moved |= self.pointer.replace(at).is_some_and(|before| before != at);
    }

    fn touch(&mut self, finger: u8, position: Vec2) {
        if self.touches.is_empty() {
            self.leading_finger = Some(finger);
        }
        match self.touches.iter_mut().find(|touch| touch.finger == finger) {
            Some(touch) => touch.position = position,
            None => self.touches.push(Touch { finger, position, start: position }),
        }
        if self.leading_finger == Some(finger) {
            self.point(position);
            self.push(Mouse::Left.into(), 1.0);
        }
    }
}
