//! Playing as on a phone, where there are only fingers and the buttons that show.

use super::Playtest;
use crate::Vec2;
use crate::input::{Button, Controls, Event, Mouse};
use retake_core::input::TouchButton;

#[derive(Clone, Default)]
pub(super) struct Phone {
    finger: Vec2,
    is_finger_down: bool,
    /// What its buttons press. They are noted in each tick, as all the copies of a game share what it has asked about.
    buttons: Vec<Button>,
}

impl Playtest {
    /// Plays from now on as on a phone, to show that the game needs nothing else. Clicks and drags
    /// are a finger's, and so nothing hovers. Pressing what has no [button](Self::touch_buttons)
    /// does nothing, and says so in the test's output. A script, a take and `send` are not changed.
    #[doc(alias("phone", "mobile"))]
    pub fn by_touch(&mut self) -> &mut Self {
        self.phone.get_or_insert_default();
        self.note_touch_buttons();
        self
    }

    /// The label of each button and pad that a touch screen would show now.
    pub fn touch_buttons(&self) -> Vec<String> {
        let all = self.input().touch_buttons().into_iter();
        all.filter(|it| shown_parts(it).next().is_some()).map(|it| it.label).collect()
    }

    pub(super) fn note_touch_buttons(&mut self) {
        if let Some(phone) = &mut self.phone {
            let all = self.simulation.view().input().touch_buttons();
            phone.buttons = all.iter().flat_map(shown_parts).collect();
        }
    }

    /// Sends a press, a release or a move of the pointer, as the player's device would.
    pub(super) fn gesture(&mut self, event: Event) -> &mut Self {
        let input = self.input();
        let Some(phone) = &mut self.phone else { return self.send(event) };
        match event {
            Event::Pointer(to) => phone.finger = to,
            Event::Press(Button::Mouse(Mouse::Left)) => phone.is_finger_down = true,
            Event::Release(Button::Mouse(Mouse::Left)) => {
                phone.is_finger_down = false;
                return self.send(Event::Lift(0));
            }
            Event::Press(button) if !phone.stands_in_for(button, input.controls()) => {
                eprintln!("In tick {}, a touch screen has no button for {button}.", self.tick());
                return self;
            }
            _ => return self.send(event),
        }
        let touch = Event::Touch(0, phone.finger);
        if phone.is_finger_down { self.send(touch) } else { self }
    }
}

fn shown_parts(button: &TouchButton) -> impl Iterator<Item = Button> {
    button.parts.iter().filter_map(|&(presses, is_asked)| is_asked.then_some(presses))
}

impl Phone {
    /// Whether a button shows for it, or for a control that it is bound to.
    fn stands_in_for(&self, wanted: Button, controls: &Controls) -> bool {
        let bindings = controls.names().map(|name| controls.buttons(name));
        let alike = bindings.filter(|all| all.contains(&wanted)).flatten();
        alike.chain([&wanted]).any(|button| self.buttons.contains(button))
    }
}
