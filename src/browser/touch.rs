//! On-screen buttons for the first player's named controls. Each presses a button that is bound to
//! its control, so neither the game nor its take can tell it from a keyboard.

use super::page::{self, Page};
use crate::input::{Button, Input, PlayerId};
use crate::shell::Driver;
use crate::{Vec2, vec2};
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

const WAYS: [(&str, Vec2); 4] =
    [(".left", Vec2::LEFT), (".right", Vec2::RIGHT), (".up", Vec2::UP), (".down", Vec2::DOWN)];
/// How far from a pad's centre a finger must be to count, as a share of its width.
const DEAD_ZONE: f32 = 0.1;
/// The cosine of the widest angle to a way that still counts. Diagonals get a third of the circle.
const WITHIN: f32 = 0.5;

/// A control's name and, for a part of a direction, its way.
type Control = (String, Option<Vec2>);

pub(super) struct TouchControls {
    /// Each element, and the controls that it works: one, or the four parts of a direction.
    widgets: Vec<(Element, Vec<Control>)>,
    /// What each finger holds down.
    held: Vec<(i32, Button)>,
}

impl TouchControls {
    pub fn new(page: &Page, input: &Input) -> Self {
        let player = input.player(PlayerId::One);
        let mut groups: Vec<(&str, Vec<Control>)> = Vec::new();
        for name in player.controls().names() {
            let part = WAYS.iter().find_map(|(end, way)| Some((name.strip_suffix(end)?, *way)));
            let (label, way) = part.map_or((name, None), |(label, way)| (label, Some(way)));
            let is_same = |group: &&mut (_, Vec<Control>)| {
                group.0 == label && group.1[0].1.is_some() == way.is_some()
            };
            match groups.iter_mut().find(is_same) {
                Some(group) => group.1.push((name.to_owned(), way)),
                None => groups.push((label, vec![(name.to_owned(), way)])),
            }
        }
        let [pads, buttons] = ["pads", "buttons"].map(page::part);
        [&pads, &buttons].iter().for_each(|row| row.set_text_content(None));
        page.controls.set_hidden(groups.is_empty());
        let widgets = groups.into_iter().map(|(label, controls)| {
            let element = page::add(if controls[0].1.is_some() { &pads } else { &buttons }, "div");
            element.set_text_content(Some(label));
            (element, controls)
        });
        Self { widgets: widgets.collect(), held: Vec::new() }
    }

    /// Presses and releases what a pointer's event calls for. False if it is on no button.
    pub fn follow(&mut self, event: &PointerEvent, driver: &mut Driver) -> bool {
        if event.pointer_type() == "touch" {
            _ = page::part("game").set_attribute("data-touched", "");
        }
        let target = event.target().map(JsCast::unchecked_into);
        let Some((element, controls)) = self.widgets.iter().find(|w| Some(&w.0) == target.as_ref())
        else {
            return false;
        };
        let (finger, is_down) = (event.pointer_id(), event.buttons() != 0);
        let lean = page::share_of(element, event) - vec2(0.5, 0.5);
        let leans = |way: Vec2| lean.length() > DEAD_ZONE && lean.normalized().dot(way) > WITHIN;
        let player = driver.session.simulation.view().input().player(PlayerId::One);
        // A game may have replaced its controls since it began.
        let wanted = controls
            .iter()
            .filter(|(name, _)| player.controls().names().any(|known| known == name))
            .filter(|(_, way)| is_down && way.is_none_or(leans))
            .filter_map(|(name, _)| stand_in(player.controls().buttons(name)));

        let before: Vec<_> = self.held.extract_if(.., |held| held.0 == finger).collect();
        self.held.extend(wanted.map(|button| (finger, button)));
        for (_, button) in before {
            if self.held.iter().all(|held| held.1 != button) {
                driver.inbox.release(button);
            }
        }
        self.held.iter().for_each(|held| driver.inbox.press(held.1));
        _ = element.toggle_attribute_with_force("data-down", is_down);
        true
    }
}

/// A key if there is one, since a mouse button would also click on whatever is under the pointer.
fn stand_in(buttons: &[Button]) -> Option<Button> {
    buttons.iter().find(|button| matches!(button, Button::Key(_))).or(buttons.first()).copied()
}
