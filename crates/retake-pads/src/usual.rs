//! The layout of a device that no mapping names. SDL's database leaves out the many pads that keep
//! to the kernel's own convention, Xbox's among them.

use crate::mapping::{Source, Span};
use crate::{Layout, Mapping};

/// For each button, its code on a gamepad. The kernel's X and Y are west and north.
const GAMEPAD: [u16; 16] = [
    0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13d, 0x13e, 0x222,
    0x223, 0x220, 0x221,
];
/// Cheap pads call themselves joysticks, and most count their face buttons clockwise from north.
const JOYSTICK: [u16; 12] =
    [0x122, 0x121, 0x123, 0x120, 0x124, 0x125, 0x126, 0x127, 0x128, 0x129, 0x12a, 0x12b];
/// The direction pad of a wireless Xbox 360 pad: left, right, up and down.
const SPARE: [u16; 4] = [0x2c0, 0x2c1, 0x2c2, 0x2c3];
/// Sony's and Nintendo's drivers go by those two codes' other names, which are north and west.
const GO_BY_COMPASS: [u16; 2] = [0x054c, 0x057e];

const LEFT_STICK: [u16; 2] = [0, 1];
const Z_AND_RZ: [u16; 2] = [2, 5];
const RX_AND_RY: [u16; 2] = [3, 4];
const BRAKE_AND_GAS: [u16; 2] = [10, 9];
const THIRD_HAT: [u16; 2] = [0x15, 0x14];

/// `None` if it has no button to start from.
pub fn mapping(layout: &Layout, vendor: u16) -> Option<Mapping> {
    let key = |code| Some(Source::Button(layout.keys.iter().position(|key| key.0 == code)? as u8));
    let axis = |code| layout.axes.iter().position(|axis| axis.code == code);
    let pair = |[one, other]: [u16; 2]| Some([axis(one)?, axis(other)?]);
    let whole = |axis: usize| Source::Axis(axis as u8, Span::LeastToMost);

    let (mut mapping, mut gamepad) = (Mapping::EMPTY, GAMEPAD);
    if GO_BY_COMPASS.contains(&vendor) {
        gamepad.swap(2, 3);
    }
    let (buttons, right_stick, triggers): (&[_], _, _) = if key(GAMEPAD[0]).is_some() {
        let shoulders = pair(RX_AND_RY).and(pair(Z_AND_RZ));
        let triggers = pair(BRAKE_AND_GAS).or(pair(THIRD_HAT)).or(shoulders);
        (&gamepad, pair(RX_AND_RY).or(pair(Z_AND_RZ)), triggers)
    } else {
        key(JOYSTICK[3])?;
        let count = layout.axes.iter().filter(|axis| axis.code <= Z_AND_RZ[1]).count();
        (&JOYSTICK, (count >= 4).then(|| [count - 2, count - 1]), None)
    };
    buttons.iter().enumerate().for_each(|(part, &code)| mapping.set(part, key(code)));
    for (part, trigger) in (6..).zip(triggers.into_iter().flatten()) {
        mapping.set(part, Some(whole(trigger)));
    }
    for (way, direction) in [3, 1, 0, 2].into_iter().enumerate() {
        let hat = layout.hats.first().map(|_| Source::Hat(0, direction));
        mapping.set(12 + way, hat.or(key(GAMEPAD[12 + way])).or(key(SPARE[way])));
    }
    for (first, stick) in [(16, pair(LEFT_STICK)), (20, right_stick)] {
        for (part, axis) in (first..).step_by(2).zip(stick.into_iter().flatten()) {
            mapping.set(part, whole(axis).other_half());
            mapping.set(part + 1, Some(whole(axis).half()));
        }
    }
    Some(mapping)
}
