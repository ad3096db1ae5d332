//! On-screen buttons. Each presses a button that the game asks about, so neither the game nor its
//! take can tell it from a keyboard or a gamepad.

use super::page;
use crate::input::{Button, Event, Input, OnScreen, PlayerId};
use crate::{Vec2, shell::Inbox};
use retake_core::input::TouchButton;

/// How far a stick must lean one way to press a key. Diagonals get half of the circle.
const PRESSES_FROM: f32 = 0.38;

#[derive(Default)]
pub(super) struct TouchButtons {
    shown: Vec<TouchButton>,
    /// Each button that has been shown, by the number that the page knows it by.
    known: Vec<Button>,
}

impl TouchButtons {
    pub fn follow(&mut self, input: &Input) {
        let wanted = input.touch_buttons();
        if wanted == self.shown {
            return;
        }
        for TouchButton { label, place, is_stick, parts } in &wanted {
            let numbers = Vec::from_iter(parts.iter().map(|part| self.number_of(part.0)));
            let asked = parts.iter().rfold(0, |bits, part| bits << 1 | u32::from(part.1));
            let (place, at) = match *place {
                OnScreen::At(at) => ("at", at),
                OnScreen::Left => ("left", Vec2::ZERO),
                OnScreen::Top => ("top", Vec2::ZERO),
                _ => ("right", Vec2::ZERO),
            };
            page::add_button(label, place, at.x, at.y, *is_stick, &numbers, asked);
        }
        page::show_buttons();
        self.shown = wanted;
    }

    pub fn push(&self, number: usize, strength: f32, inbox: &mut Inbox) {
        match self.known.get(number) {
            Some(&Button::Pad(_, pad)) => inbox.push(Event::Tilt(PlayerId::One, pad, strength)),
            Some(&button) if strength >= PRESSES_FROM => inbox.press(button),
            Some(&button) => inbox.release(button),
            None => {}
        }
    }

    fn number_of(&mut self, button: Button) -> u32 {
        let place = self.known.iter().position(|&known| known == button);
        let number = place.unwrap_or(self.known.len());
        self.known.extend(place.is_none().then_some(button));
        number as u32
    }
}
