//! From the page's input events to the game's.

use super::{page, screen::CanvasScreen};
use crate::input::{Event, Key, Mouse};
use crate::shell::{Driver, Inbox, Shortcut};
use crate::{Cursor, vec2};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, PointerEvent, WheelEvent};

/// In the order of their bits in an event's `buttons`.
const MOUSE_BUTTONS: [Mouse; 5] =
    [Mouse::Left, Mouse::Right, Mouse::Middle, Mouse::Back, Mouse::Forward];
/// What one notch of a wheel comes to in pixels, lines and pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

pub(super) fn translate(
    event: &web_sys::Event,
    driver: &mut Driver,
    screen: &CanvasScreen,
) -> Option<()> {
    match &*event.type_() {
        "keydown" => match key_down(event.dyn_ref()?, &mut driver.inbox)? {
            Shortcut::Figures => driver.shows_figures ^= true,
            Shortcut::Fullscreen => page::toggle_full_screen(),
        },
        "keyup" => match key_at(&event.dyn_ref::<KeyboardEvent>()?.code())? {
            // While Command is held, macOS reports no other key coming up.
            Key::LeftSuper | Key::RightSuper => driver.inbox.let_go(),
            key => driver.inbox.key_up(key),
        },
        "blur" => driver.inbox.lose_focus(),
        "wheel" => {
            let wheel: &WheelEvent = event.dyn_ref()?;
            let notch = NOTCH.get(wheel.delta_mode() as usize)?;
            let [x, y] = [wheel.delta_x(), wheel.delta_y()].map(|by| (by / notch) as f32);
            driver.inbox.push(Event::Wheel(vec2(x, y)));
        }
        _ => point(event.dyn_ref()?, driver, screen),
    }
    Some(())
}

/// Presses and releases a key that a phone's keyboard names only by what it does.
pub(super) fn tap(name: &str, inbox: &mut Inbox) {
    if let Some(key) = key_at(name) {
        inbox.press(key.into());
        inbox.release(key.into());
    }
}

fn key_down(event: &KeyboardEvent, inbox: &mut Inbox) -> Option<Shortcut> {
    // Other keys give their names, such as "Enter". AltGr comes as Control and Alt.
    let is_command = event.meta_key() || event.ctrl_key() && !event.alt_key();
    let text = Some(event.key()).filter(|text| text.chars().count() == 1 && !is_command);
    let code = event.code();
    if code.is_empty() && text.is_none() {
        tap(&event.key(), inbox);
    }
    inbox.key_down(key_at(&code), &text.unwrap_or_default(), false)
}

fn point(event: &PointerEvent, driver: &mut Driver, screen: &CanvasScreen) {
    let at = driver.to_screen(screen.point(event));
    if event.pointer_type() == "touch" {
        let finger = event.pointer_id().cast_unsigned().into();
        // A finger cannot be captured, so its drag stands for the mouse's motion.
        if driver.session.simulation.window().cursor == Cursor::Captured && event.is_primary() {
            let before = std::mem::replace(&mut driver.inbox.pointer, at);
            if event.type_() == "pointermove" {
                driver.inbox.push(Event::Motion(at - before));
            }
        }
        return match &*event.type_() {
            "pointerdown" | "pointermove" => driver.inbox.touch(finger, at),
            _ => driver.inbox.lift(finger),
        };
    }
    driver.inbox.push(Event::Pointer(at));
    driver.inbox.push(Event::Motion(vec2(event.movement_x() as f32, event.movement_y() as f32)));
    for (bit, button) in MOUSE_BUTTONS.into_iter().enumerate() {
        match event.buttons() >> bit & 1 {
            1 => driver.inbox.press(button.into()),
            _ => driver.inbox.release(button.into()),
        }
    }
}

/// The web's names for places on a keyboard are nearly [`Key`]'s: `KeyA`, `ArrowUp`, `ShiftLeft`.
fn key_at(code: &str) -> Option<Key> {
    let code = code.replace("Meta", "Super");
    let plain = ["Key", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix));
    let sided = ["Left", "Right"].iter().find_map(|side| Some([side, code.strip_suffix(side)?]));
    let name = plain.map(String::from).or(sided.map(|parts| parts.concat())).unwrap_or(code);
    Key::ALL.iter().copied().find(|key| format!("{key:?}") == name)
}
