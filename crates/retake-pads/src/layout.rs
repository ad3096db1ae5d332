//! A device's state, read through its mapping.

use crate::mapping::{Source, Span, TRIGGERS};
use crate::{Axis, Device, Mapping, PARTS, usual};
use std::ops::RangeInclusive;

/// The codes of joysticks' and gamepads' buttons. Mappings count from the first.
const BUTTONS: RangeInclusive<u16> = 0x120..=0x13f;
/// Each hat is two axes: across, and then down.
const HATS: RangeInclusive<u16> = 0x10..=0x17;
const FIRST_STICK_PART: usize = 16;

/// A gamepad that follows its device's events.
pub struct Layout {
    /// Keys and axes are in the order in which mappings count them.
    pub(crate) keys: Vec<(u16, bool)>,
    pub(crate) axes: Vec<Axis>,
    pub(crate) hats: Vec<[Axis; 2]>,
    mapping: Mapping,
}

impl Layout {
    /// `None` if the device is no gamepad. The user's `own` mappings come first, then SDL's, and
    /// last the layout that is usual for its codes.
    pub fn new(device: &Device, own: &[Mapping]) -> Option<Self> {
        device.keys.iter().find(|(code, _)| BUTTONS.contains(code))?;
        let (mut keys, mut axes, mut hats) = (device.keys.clone(), device.axes.clone(), Vec::new());
        keys.sort_by_key(|&(code, _)| (code < *BUTTONS.start(), code));
        for across in HATS.step_by(2) {
            let found = [across, across + 1].map(|code| axes.iter().find(|it| it.code == code));
            // Some drivers give these codes to triggers or touch pads.
            let is_hat = found.iter().flatten().all(|axis| axis.range == [-1, 1]);
            if is_hat && found.iter().any(Option::is_some) {
                let absent = Axis { code: u16::MAX, range: [-1, 1], value: 0 };
                hats.push(found.map(|axis| *axis.unwrap_or(&absent)));
                axes.retain(|axis| axis.code & !1 != across);
            }
        }
        let mut layout = Self { keys, axes, hats, mapping: Mapping::EMPTY };
        layout.mapping = device.mapping(own).or_else(|| usual::mapping(&layout, device.id[1]))?;
        Some(layout)
    }

    /// A key went down or came up.
    pub fn set_key(&mut self, code: u16, is_down: bool) {
        self.keys.iter_mut().filter(|key| key.0 == code).for_each(|key| key.1 = is_down);
    }

    /// An axis moved.
    pub fn set_axis(&mut self, code: u16, value: i32) {
        let all = self.axes.iter_mut().chain(self.hats.iter_mut().flatten());
        all.filter(|axis| axis.code == code).for_each(|axis| axis.value = value);
    }

    /// How far each part is pushed, from 0 to 1. Only triggers and sticks have values between.
    pub fn strengths(&self) -> [f32; PARTS] {
        let mut strengths = [0.0; PARTS];
        for (part, source) in self.mapping.sources().enumerate() {
            let strength = source.and_then(|source| self.read(source)).unwrap_or(0.0).max(0.0);
            let is_gradual = part >= FIRST_STICK_PART || TRIGGERS.contains(&part);
            strengths[part] = if is_gradual { strength } else { strength.round() };
        }
        strengths
    }

    fn read(&self, source: Source) -> Option<f32> {
        Some(match source {
            Source::Button(button) => self.keys.get(usize::from(button))?.1.into(),
            Source::Hat(hat, direction) => {
                let [across, down] = self.hats.get(usize::from(hat))?.map(|axis| axis.lean());
                [-down, across, down, -across][usize::from(direction)]
            }
            Source::Axis(axis, span) => {
                let lean = self.axes.get(usize::from(axis))?.lean();
                match span {
                    Span::MiddleToMost => lean,
                    Span::MiddleToLeast => -lean,
                    Span::LeastToMost => (1.0 + lean) / 2.0,
                    Span::MostToLeast => (1.0 - lean) / 2.0,
                }
            }
        })
    }
}
