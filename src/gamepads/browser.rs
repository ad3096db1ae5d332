//! Gamepads in a browser, which shows one to a page only once a button on it has been pressed.

use super::Report;
use crate::input::Pad::{self, *};
use std::collections::BTreeMap;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

/// In the order of the web's standard layout.
#[rustfmt::skip]
const BUTTONS: [Pad; 16] = [
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    Select, Start, LeftStickClick, RightStickClick, Up, Down, Left, Right,
];

pub(super) struct Devices {
    /// What each gamepad last said of its buttons and sticks.
    known: BTreeMap<usize, Vec<Report>>,
}

impl Devices {
    pub fn new() -> Self {
        Self { known: BTreeMap::new() }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        // A page inside another may be refused them.
        let slots = web_sys::window().and_then(|window| window.navigator().get_gamepads().ok());
        let slots = slots.iter().flat_map(|slots| slots.iter()).enumerate();
        let present = slots.filter(|(_, slot)| slot.is_truthy());
        let now = present.map(|(device, slot)| (device, state(slot.unchecked_ref()))).collect();
        let mut before = std::mem::replace(&mut self.known, now);
        for (&device, now) in &self.known {
            let before = before.remove(&device).unwrap_or_default();
            now.iter().filter(|part| !before.contains(part)).for_each(|&part| report(device, part));
        }
        before.into_keys().for_each(|device| report(device, Report::Disconnected));
    }
}

fn state(pad: &Gamepad) -> Vec<Report> {
    let buttons = BUTTONS.into_iter().zip(pad.buttons()).map(|(name, button)| {
        Report::Button(name, button.unchecked_ref::<GamepadButton>().value() as f32)
    });
    let axes = (0..4).zip(pad.axes()).map(|(axis, lean)| {
        [Report::Across, Report::Down][axis % 2](axis / 2, lean.as_f64().unwrap_or(0.0) as f32)
    });
    [Report::Connected].into_iter().chain(buttons).chain(axes).collect()
}
