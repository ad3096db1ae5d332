//! Gamepads on Windows and macOS, through gilrs.

use super::Report;
use crate::input::Pad;
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder};

pub(super) struct Devices {
    /// `None` if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    polled: bool,
}

impl Devices {
    pub fn new() -> Self {
        // Its filters would add a dead zone of their own.
        Self { gilrs: GilrsBuilder::new().with_default_filters(false).build().ok(), polled: false }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.polled, true) {
            gilrs.gamepads().for_each(|(id, _)| report(id.into(), Report::Connected));
        }
        while let Some(event) =
            gilrs.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)
        {
            translate(event.event).into_iter().for_each(|what| report(event.id.into(), what));
        }
    }
}

fn translate(event: EventType) -> Option<Report> {
    Some(match event {
        EventType::Connected => Report::Connected,
        EventType::Disconnected => Report::Disconnected,
        EventType::AxisChanged(Axis::LeftStickX, lean, _) => Report::Across(0, lean),
        EventType::AxisChanged(Axis::LeftStickY, lean, _) => Report::Down(0, -lean),
        EventType::AxisChanged(Axis::RightStickX, lean, _) => Report::Across(1, lean),
        EventType::AxisChanged(Axis::RightStickY, lean, _) => Report::Down(1, -lean),
        EventType::ButtonChanged(button, strength, _) => Report::Button(pad(button)?, strength),
        _ => return None,
    })
}

fn pad(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::LeftThumb => Pad::LeftStickClick,
        Button::RightThumb => Pad::RightStickClick,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        _ => return None,
    })
}
