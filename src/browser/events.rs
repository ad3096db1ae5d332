//! From the page's input events to the game's.

use super::{page, screen::CanvasScreen, touch::TouchControls, typing};
use crate::input::{Event, Key, Mouse};
use crate::shell::{Driver, Inbox, Shortcut};
use crate::vec2;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, PointerEvent, WheelEvent};

/// In the order of their bits in an event's `buttons`.
const MOUSE_BUTTONS: [Mouse; 5] =
    [Mouse::Left, Mouse::Right, Mouse::Middle, Mouse::Back, Mouse::Forward];
/// What one notch of a wheel comes to in pixels, lines and pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

/// Whether an event is for the game. If so, the browser is kept from scrolling and the like.
pub(super) fn claim(event: &web_sys::Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else {
        if let (Some(pointer), Some(target)) = (event.dyn_ref::<PointerEvent>(), target)
            && event.type_() == "pointerdown"
        {
            _ = target.set_pointer_capture(pointer.pointer_id());
        }
        event.prevent_default();
        return true;
    };
    if event.type_() == "keyup" {
        return true;
    }
    let in_menu = target.is_some_and(|target| target.closest("#menu").is_ok_and(|m| m.is_some()));
    if in_menu || page::shows_notice() || typing::needs(key) {
        return false;
    }
    let is_browsers = match &*key.code() {
        "F5" => !page::part("stage").has_attribute("data-tools"),
        "F12" => true,
        "Tab" => key.shift_key() || key.ctrl_key(),
        "Space" | "ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown" => false,
        _ => key.ctrl_key() || key.meta_key(),
    };
    if !is_browsers {
        event.prevent_default();
    }
    true
}

pub(super) fn translate(
    event: &web_sys::Event,
    driver: &mut Driver,
    screen: &CanvasScreen,
    touch: &mut TouchControls,
) -> Option<Shortcut> {
    match &*event.type_() {
        "keydown" => return key_down(event.dyn_ref()?, &mut driver.inbox),
        "keyup" => match key_at(&event.dyn_ref::<KeyboardEvent>()?.code())? {
            // While Command is held, macOS reports no other key coming up.
            Key::LeftSuper | Key::RightSuper => driver.inbox.lose_focus(),
            key => driver.inbox.key_up(key),
        },
        "blur" => driver.inbox.lose_focus(),
        "wheel" => {
            let wheel: &WheelEvent = event.dyn_ref()?;
            let notch = NOTCH.get(wheel.delta_mode() as usize)?;
            let [x, y] = [wheel.delta_x(), wheel.delta_y()].map(|by| (by / notch) as f32);
            driver.inbox.push(Event::Wheel(vec2(x, y)));
        }
        "contextmenu" => {}
        _ => {
            let event = event.dyn_ref()?;
            if !touch.follow(event, driver) {
                point(event, driver, screen);
            }
        }
    }
    None
}

fn key_down(event: &KeyboardEvent, inbox: &mut Inbox) -> Option<Shortcut> {
    // Other keys give their names, such as "Enter". AltGr comes as Control and Alt.
    let is_command = event.meta_key() || event.ctrl_key() && !event.alt_key();
    let text = Some(event.key()).filter(|text| text.chars().count() == 1 && !is_command);
    // A phone's keyboard has no places, and names Backspace and Enter only by what they do.
    let code = Some(event.code()).filter(|code| !code.is_empty());
    if code.is_none()
        && let Some(key) = key_at(&event.key()).filter(|_| text.is_none())
    {
        inbox.press(key.into());
        inbox.release(key.into());
    }
    inbox.key_down(key_at(&code.unwrap_or_default()), &text.unwrap_or_default(), false)
}

fn point(event: &PointerEvent, driver: &mut Driver, screen: &CanvasScreen) {
    let at = driver.to_screen(screen.point(event));
    if event.pointer_type() == "touch" {
        let finger = event.pointer_id().cast_unsigned().into();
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
