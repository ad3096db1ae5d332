//! From the window's input events to the game's.

use super::{keys, typing};
use crate::input::{Event, Mouse};
use crate::shell::{Driver, Shortcut};
use crate::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

pub(super) fn translate(event: WindowEvent, driver: &mut Driver) -> Option<Shortcut> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            let key = keys::key_at(event.physical_key);
            if event.state.is_pressed() {
                let text = event.text.as_deref().unwrap_or_default();
                return typing::key_down(key, text, is_synthetic, driver);
            }
            driver.inbox.key_up(key?);
        }
        WindowEvent::Ime(Ime::Preedit(text, _)) => driver.inbox.compose(&text),
        WindowEvent::Ime(Ime::Commit(text)) => driver.inbox.type_text(&text),
        WindowEvent::Ime(Ime::Disabled) => driver.inbox.compose(""),
        WindowEvent::CursorMoved { position, .. } => {
            let at = driver.to_screen(point(position));
            driver.inbox.push(Event::Pointer(at));
        }
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                MouseButton::Left => Mouse::Left,
                MouseButton::Right => Mouse::Right,
                MouseButton::Middle => Mouse::Middle,
                MouseButton::Back => Mouse::Back,
                MouseButton::Forward => Mouse::Forward,
                MouseButton::Other(_) => return None,
            };
            if state.is_pressed() {
                driver.inbox.press(button.into())
            } else {
                driver.inbox.release(button.into())
            }
        }
        WindowEvent::MouseWheel { delta, .. } => driver.inbox.push(Event::Wheel(-match delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => point(pixels) / PIXELS_PER_NOTCH,
        })),
        WindowEvent::Touch(Touch {
            id,
            phase: TouchPhase::Started | TouchPhase::Moved,
            location,
            ..
        }) => {
            let at = driver.to_screen(point(location));
            driver.inbox.touch(id, at);
        }
        WindowEvent::Touch(Touch { id, .. }) => driver.inbox.lift(id),
        _ => {}
    }
    None
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
