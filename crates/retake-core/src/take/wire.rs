//! Numbers, text and events as bytes. A reader gives `None` for anything malformed.

use crate::input::{Button, Event, POSITION_STEPS, PadKind, PlayerId, STRENGTH_STEPS};
use crate::{Vec2, vec2};

pub(super) fn put_number(out: &mut Vec<u8>, number: u64) {
    leb128::write::unsigned(out, number).expect("a Vec takes any write");
}

pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend(bytes);
}

fn put_point(out: &mut Vec<u8>, lead: &[u8], point: Vec2) {
    out.extend(lead);
    for part in [point.x, point.y] {
        leb128::write::signed(out, (part * POSITION_STEPS) as i64).expect("a Vec takes any write");
    }
}

pub(super) fn put_events(out: &mut Vec<u8>, events: &[Event]) {
    put_number(out, events.len() as u64);
    for event in events {
        match event.quantized() {
            Event::Press(button) => out.extend([0].into_iter().chain(button.code())),
            Event::Release(button) => out.extend([1].into_iter().chain(button.code())),
            Event::Text(character) => {
                out.push(2);
                put_number(out, character.into());
            }
            Event::Pointer(at) => put_point(out, &[3], at),
            Event::Motion(by) => put_point(out, &[4], by),
            Event::Wheel(by) => put_point(out, &[5], by),
            Event::Touch(finger, at) => put_point(out, &[6, finger], at),
            Event::Lift(finger) => out.extend([7, finger]),
            Event::Tilt(player, pad, strength) => {
                let [device, button] = Button::Pad(player, pad).code();
                out.extend([8, device, button, (strength * STRENGTH_STEPS) as u8]);
            }
            Event::Connect(player) => out.extend([9, player as u8]),
            Event::Disconnect(player) => out.extend([10, player as u8]),
            Event::Leave(player) => out.extend([11, player as u8]),
            Event::From(player) => out.extend([15, player as u8]),
            Event::DropOut(player) => out.extend([16, player as u8]),
            Event::Unfocus => out.push(17),
            Event::Compose(None) => out.push(12),
            Event::Compose(Some(character)) => {
                out.push(13);
                put_number(out, character.into());
            }
            Event::Identify(player, kind) => out.extend([14, player as u8, kind as u8]),
        }
    }
}

/// One tick's events, as a take has them.
pub fn events_to_bytes(events: &[Event]) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_events(&mut bytes, events);
    bytes
}

/// The other way. `None` if they are malformed.
pub fn events_from_bytes(bytes: &[u8]) -> Option<Vec<Event>> {
    let mut events = Vec::new();
    Reader(bytes).events(&mut events)?;
    Some(events.into_iter().map(Event::quantized).collect())
}

/// The bytes not yet read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn number(&mut self) -> Option<u64> {
        leb128::read::unsigned(&mut self.0).ok()
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.0.split_off(..length)
    }

    pub fn text(&mut self) -> Option<String> {
        str::from_utf8(self.bytes()?).ok().map(String::from)
    }

    /// Adds one tick's events. The count is not trusted: memory grows only as events are read.
    pub fn events(&mut self, events: &mut Vec<Event>) -> Option<()> {
        for _ in 0..self.number()? {
            events.push(self.event()?);
        }
        Some(())
    }

    fn character(&mut self) -> Option<char> {
        char::from_u32(self.number()?.try_into().ok()?)
    }

    fn point(&mut self) -> Option<Vec2> {
        let mut part = || leb128::read::signed(&mut self.0).ok();
        Some(vec2(part()? as f32, part()? as f32) / POSITION_STEPS)
    }

    fn event(&mut self) -> Option<Event> {
        Some(match self.byte()? {
            0 => Event::Press(Button::from_code(self.array()?)?),
            1 => Event::Release(Button::from_code(self.array()?)?),
            2 => Event::Text(self.character()?),
            3 => Event::Pointer(self.point()?),
            4 => Event::Motion(self.point()?),
            5 => Event::Wheel(self.point()?),
            6 => Event::Touch(self.byte()?, self.point()?),
            7 => Event::Lift(self.byte()?),
            8 => {
                let Button::Pad(player, pad) = Button::from_code(self.array()?)? else {
                    return None;
                };
                Event::Tilt(player, pad, f32::from(self.byte()?) / STRENGTH_STEPS)
            }
            9 => Event::Connect(PlayerId::from_code(self.byte()?)?),
            10 => Event::Disconnect(PlayerId::from_code(self.byte()?)?),
            11 => Event::Leave(PlayerId::from_code(self.byte()?)?),
            12 => Event::Compose(None),
            13 => Event::Compose(Some(self.character()?)),
            14 => {
                let [player, kind] = self.array()?;
                Event::Identify(PlayerId::from_code(player)?, *PadKind::ALL.get(usize::from(kind))?)
            }
            15 => Event::From(PlayerId::from_code(self.byte()?)?),
            16 => Event::DropOut(PlayerId::from_code(self.byte()?)?),
            17 => Event::Unfocus,
            _ => return None,
        })
    }
}
