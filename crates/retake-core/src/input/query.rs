//! Questions about buttons and named controls.

use super::controls::SUFFIXES;
use super::{Button, Controls, Directions, Event, Input, Key, Mouse, Pad, PlayerId};
use crate::{Vec2, vec2};
use smallvec::{SmallVec, smallvec};

type Buttons = SmallVec<[Button; 8]>;

/// Something to ask about: a [`Key`], [`Mouse`] or [`Pad`] button, a [`Button`], or the name of
/// one of the player's [`Controls`]. A name that was never bound panics.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key, a button or the name of a control",
    note = "write a key as `Key::A` or `Key::Space`, and a named control as \"jump\""
)]
pub trait Control: Copy {
    #[doc(hidden)]
    #[track_caller]
    fn buttons(self, controls: &Controls, player: PlayerId) -> Buttons;
}

macro_rules! device_controls {
    ($($type:ty),+) => {$(
        impl Control for $type {
            fn buttons(self, _: &Controls, player: PlayerId) -> Buttons {
                smallvec![Button::from(self).of(player)]
            }
        }
    )+};
}

device_controls!(Key, Mouse, Pad);

impl Control for Button {
    fn buttons(self, _: &Controls, _: PlayerId) -> Buttons {
        smallvec![self]
    }
}

impl Control for &str {
    fn buttons(self, controls: &Controls, player: PlayerId) -> Buttons {
        controls.buttons(self).iter().map(|button| button.of(player)).collect()
    }
}

/// Something that gives a direction: [`Directions`], or a name from
/// [`Controls::bind_directions`].
pub trait Directional: Copy {
    #[doc(hidden)]
    #[track_caller]
    fn part(self, controls: &Controls, index: usize) -> Buttons;
}

impl Directional for Directions {
    fn part(self, _: &Controls, index: usize) -> Buttons {
        smallvec![self.0[index]]
    }
}

impl Directional for &str {
    fn part(self, controls: &Controls, index: usize) -> Buttons {
        controls.part(self, SUFFIXES[index]).into()
    }
}

impl Input {
    /// The same input, with another player's named controls and gamepad. In a match it is all that
    /// player's own: their keys, pointer, touches and typed text too.
    pub fn player(&self, player: PlayerId) -> Self {
        Self { state: self.state.clone(), player, place: player as u8, audience: self.audience }
    }

    /// Whether it is down now.
    #[track_caller]
    #[doc(alias("is_down", "is_key_down"))]
    pub fn held(&self, control: impl Control) -> bool {
        self.any_in(&self.devices().down, control)
    }

    /// Whether it went down in this tick, however briefly.
    #[track_caller]
    #[doc(alias("just_pressed", "is_key_pressed"))]
    pub fn pressed(&self, control: impl Control) -> bool {
        self.any_in(&self.devices().pressed, control)
    }

    /// Whether it came up in this tick.
    #[track_caller]
    pub fn released(&self, control: impl Control) -> bool {
        self.any_in(&self.devices().released, control)
    }

    /// Like [`pressed`](Self::pressed), and then as a key repeats in a menu: after 0.4 s, every
    /// 0.07 s, until another button goes down.
    #[track_caller]
    pub fn repeated(&self, control: impl Control) -> bool {
        self.pressed(control) || self.any_in(self.repeating().as_slice(), control)
    }

    /// Like [`pressed`](Self::pressed), and then after `delay` seconds, every `period` seconds,
    /// whatever else is held.
    #[track_caller]
    pub fn repeated_every(&self, control: impl Control, delay: f32, period: f32) -> bool {
        let buttons = self.ask(control);
        self.pressed(control)
            || buttons.iter().any(|&held| self.devices().repeats(held, delay, period))
    }

    /// The seconds since it went down; 0 in that tick, and while it is up.
    #[track_caller]
    pub fn held_for(&self, control: impl Control) -> f32 {
        let buttons = self.ask(control);
        let ticks = buttons.iter().filter_map(|&button| self.devices().ticks_held(button)).max();
        ticks.unwrap_or(0) as f32 / self.devices().tick_rate as f32
    }

    /// How far it is pushed, from 0 to 1. A key gives 0 or 1.
    #[track_caller]
    pub fn strength(&self, control: impl Control) -> f32 {
        self.strongest(self.ask(control))
    }

    /// From -1 to 1: the strength of `positive` less that of `negative`.
    #[track_caller]
    pub fn axis(&self, negative: impl Control, positive: impl Control) -> f32 {
        self.strength(positive) - self.strength(negative)
    }

    /// The way that four buttons or a stick point. It is never longer than 1, even on a diagonal.
    #[track_caller]
    pub fn direction(&self, control: impl Directional) -> Vec2 {
        let mut strengths = [0.0; 4];
        for (index, strength) in strengths.iter_mut().enumerate() {
            let buttons = control.part(self.controls(), index);
            self.note_asked(&buttons);
            *strength = self.strongest(buttons.iter().map(|button| button.of(self.player)));
        }
        let [left, right, up, down] = strengths;
        vec2(right - left, down - up).limited(1.0)
    }

    /// Whether the player has a gamepad plugged in.
    pub fn has_pad(&self) -> bool {
        self.devices().pads[self.player as usize].connected
    }

    /// Whether the window lost the focus in this tick, which is a good time to pause. In a match,
    /// only [a player's own](Self::player) input says so.
    #[doc(alias("has_focus", "is_focused", "blur"))]
    pub fn lost_focus(&self) -> bool {
        self.events().contains(&Event::Unfocus)
    }

    /// Whether the player was at another machine, and has left for good in this tick.
    pub fn has_left(&self) -> bool {
        self.events().contains(&Event::Leave(self.player))
    }

    /// Whether they have left, in this tick or an earlier one.
    pub fn is_gone(&self) -> bool {
        self.state.gone[self.player as usize]
    }

    /// The player's named controls.
    pub fn controls(&self) -> &Controls {
        &self.devices().controls[self.player as usize]
    }

    #[track_caller]
    fn any_in(&self, list: &[Button], control: impl Control) -> bool {
        self.ask(control).iter().any(|button| list.contains(button))
    }

    #[track_caller]
    fn ask(&self, control: impl Control) -> Buttons {
        let buttons = control.buttons(self.controls(), self.player);
        self.note_asked(&buttons);
        buttons
    }

    /// A touch screen shows buttons for what is asked about.
    fn note_asked(&self, buttons: &[Button]) {
        if self.player == PlayerId::One || self.state.seats.is_some() {
            buttons.iter().for_each(|&button| self.state.asked.note(button, self.state.ticks));
        }
    }

    fn strongest(&self, buttons: impl IntoIterator<Item = Button>) -> f32 {
        buttons.into_iter().map(|button| self.devices().strength_of(button)).fold(0.0, f32::max)
    }
}
