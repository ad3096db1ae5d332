//! Gamepads in a browser, which shows one to a page only once a button on it has been pressed.

use super::{Report, kind_of};
use crate::input::Pad::{self, *};
use std::{collections::BTreeMap, time::Duration};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, JSON, Promise};
use web_sys::{Gamepad, GamepadButton};

/// In the order of the web's standard layout.
#[rustfmt::skip]
const BUTTONS: [Pad; 16] = [
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    Select, Start, LeftStickClick, RightStickClick, Up, Down, Left, Right,
];

// What a gamepad may lack. web-sys has its motors only among its unstable calls.
#[wasm_bindgen]
extern "C" {
    type Extras;
    type Actuator;

    #[wasm_bindgen(method, getter)]
    fn id(this: &Extras) -> Option<String>;

    #[wasm_bindgen(method, getter, js_name = vibrationActuator)]
    fn actuator(this: &Extras) -> Option<Actuator>;

    #[wasm_bindgen(method, catch, js_name = playEffect)]
    fn play(this: &Actuator, kind: &str, settings: &JsValue) -> Result<Promise, JsValue>;
}

pub(super) struct Devices {
    /// What each gamepad last said of its buttons and sticks.
    known: BTreeMap<usize, Vec<Report>>,
}

impl Devices {
    pub fn new() -> Self {
        Self { known: BTreeMap::new() }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        let slots = slots();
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

    pub fn rumble(&mut self, device: usize, strength: f32, time: Duration) {
        let pad = slots().map(|slots| slots.get(device as u32)).filter(JsValue::is_truthy);
        let settings = JSON::parse(&format!(
            r#"{{"duration":{},"strongMagnitude":{strength},"weakMagnitude":{strength}}}"#,
            time.as_millis()
        ));
        if let Some(actuator) = pad.and_then(|pad| pad.unchecked_into::<Extras>().actuator())
            && let Ok(playing) =
                settings.and_then(|settings| actuator.play("dual-rumble", &settings))
        {
            // Awaited, so that a pad with no motor is no error in the console.
            let playing = wasm_bindgen_futures::JsFuture::from(playing);
            wasm_bindgen_futures::spawn_local(async { _ = playing.await });
        }
    }
}

/// A page inside another may be refused them.
fn slots() -> Option<Array> {
    web_sys::window()?.navigator().get_gamepads().ok()
}

fn state(pad: &Gamepad) -> Vec<Report> {
    let buttons = BUTTONS.into_iter().zip(pad.buttons()).map(|(name, button)| {
        Report::Button(name, button.unchecked_ref::<GamepadButton>().value() as f32)
    });
    let axes = (0..4).zip(pad.axes()).map(|(axis, lean)| {
        [Report::Across, Report::Down][axis % 2](axis / 2, lean.as_f64().unwrap_or(0.0) as f32)
    });
    let name = pad.unchecked_ref::<Extras>().id().unwrap_or_default();
    [Report::Connected(kind_of(0, &name))].into_iter().chain(buttons).chain(axes).collect()
}
