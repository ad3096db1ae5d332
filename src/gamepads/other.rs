//! Gamepads on Windows and macOS, through gilrs.

use super::{Report, kind_of, mappings};
use crate::input::Pad;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Filter, Gamepad, Gilrs, GilrsBuilder};
use std::{collections::BTreeMap, time::Duration};

pub(super) struct Devices {
    /// `None` if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    polled: bool,
    /// Each device's, which stops if it is dropped.
    shakes: BTreeMap<usize, Effect>,
}

impl Devices {
    pub fn new() -> Self {
        // gilrs reads them too, but says nothing of a malformed one.
        mappings::given(if cfg!(windows) { "Windows" } else { "Mac OS X" });
        // Its filters would add a dead zone of their own.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self { gilrs: builder.build().ok(), polled: false, shakes: BTreeMap::new() }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.polled, true) {
            gilrs.gamepads().for_each(|(id, pad)| report(id.into(), connected(pad)));
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The filter lets go of only the directions that this has noted as pressed.
            gilrs.update(&event);
            let what = match event.event {
                EventType::Connected => Some(connected(gilrs.gamepad(event.id))),
                other => translate(other),
            };
            what.into_iter().for_each(|what| report(event.id.into(), what));
        }
    }

    pub fn rumble(&mut self, device: usize, strength: f32, time: Duration) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs.gamepads().find(|(id, _)| usize::from(*id) == device) else {
            return;
        };
        let (magnitude, length) = (
            (strength * f32::from(u16::MAX)) as u16,
            Ticks::from_ms(time.as_millis().max(1) as u32),
        );
        let (mut builder, scheduling) =
            (EffectBuilder::new(), Replay { play_for: length, ..Replay::default() });
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
        }
        // It fails for a pad with no motor, which then just lies still.
        if let Ok(effect) = builder.gamepads(&[id]).repeat(Repeat::For(length)).finish(gilrs) {
            _ = effect.play();
            self.shakes.insert(device, effect);
        }
    }
}

fn connected(pad: Gamepad) -> Report {
    Report::Connected(kind_of(pad.vendor_id().unwrap_or(0), pad.name()))
}

fn translate(event: EventType) -> Option<Report> {
    Some(match event {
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
