//! Pads as their Linux drivers present them, each played through a list of the kernel's events.

use retake_pads::{Axis, Device, Layout, Mapping, read_mappings};

const NAMES: &str = "South East West North LB RB LT RT Select Start LS RS Left Right Up Down \
    L-left L-right L-up L-down R-left R-right R-up R-down";
const HAT: [(u16, [i32; 3]); 2] = [(16, [-1, 0, 1]), (17, [-1, 0, 1])];
const BYTE: [i32; 3] = [0, 127, 255];
const WORD: [i32; 3] = [-32768, 0, 32767];
const PULL: [i32; 3] = [0, 0, 255];

/// Each axis is its code, and its least, resting and greatest value.
fn device(
    name: &str,
    id: [u16; 4],
    keys: impl IntoIterator<Item = u16>,
    axes: &[&[(u16, [i32; 3])]],
) -> Device {
    let axis =
        |(code, [least, value, most]): (_, [_; 3])| Axis { code, range: [least, most], value };
    let (keys, axes) = (keys.into_iter().map(|code| (code, false)), axes.concat().into_iter());
    Device { name: name.into(), id, keys: keys.collect(), axes: axes.map(axis).collect() }
}

fn pushed(layout: &Layout) -> String {
    let parts = NAMES.split_whitespace().zip(layout.strengths());
    Vec::from_iter(parts.filter(|part| part.1 > 0.02).map(|part| part.0)).join(" ")
}

/// Each step is an event's code and value, and the one part that it pushes. Then it is undone.
#[track_caller]
fn play(device: &Device, own: &[Mapping], steps: &[(u16, i32, &str)]) {
    let mut layout = Layout::new(device, own).unwrap();
    for &(code, value, wanted) in steps {
        assert_eq!(pushed(&layout), "", "{} at rest", device.name);
        let rest = device.axes.iter().find(|axis| axis.code == code).map(|axis| axis.value);
        let send = |layout: &mut Layout, value| match rest {
            Some(_) => layout.set_axis(code, value),
            None => layout.set_key(code, value != 0),
        };
        send(&mut layout, value);
        assert_eq!(pushed(&layout), wanted, "{}, code {code}", device.name);
        send(&mut layout, rest.unwrap_or(0));
    }
}

fn xbox(name: &str, id: [u16; 4]) -> Device {
    let axes = [(0, WORD), (1, WORD), (2, PULL), (3, WORD), (4, WORD), (5, PULL)];
    device(name, id, [304, 305, 307, 308, 310, 311, 314, 315, 316, 317, 318], &[&axes, &HAT])
}

fn snes(name: &str) -> Device {
    device(name, [3, 0x79, 0x11, 0x110], 288..298, &[&[(0, BYTE), (1, BYTE)]])
}

#[test]
#[rustfmt::skip]
fn xbox_pads_by_cable_and_by_bluetooth() {
    for pad in [xbox("Microsoft X-Box 360 pad", [3, 0x45e, 0x28e, 0x114]), xbox("Wired", [3, 0x1234, 1, 1])] {
        play(&pad, &[], &[
            (304, 1, "South"), (305, 1, "East"), (307, 1, "West"), (308, 1, "North"), (310, 1, "LB"),
            (314, 1, "Select"), (315, 1, "Start"), (316, 1, ""), (318, 1, "RS"), (2, 90, "LT"), (5, 255, "RT"),
            (1, -32768, "L-up"), (3, 20000, "R-right"), (16, -1, "Left"), (17, 1, "Down"),
        ]);
    }
    let (stick, pull) = ([0, 32768, 65535], [0, 0, 1023]);
    let axes = [(0, stick), (1, stick), (2, stick), (5, stick), (9, pull), (10, pull)];
    let series = device("Xbox Wireless Controller", [5, 0x45e, 0xb13, 0x517], (304..319).chain([167]), &[&axes, &HAT]);
    play(&series, &[], &[
        (304, 1, "South"), (307, 1, "West"), (308, 1, "North"), (315, 1, "Start"), (167, 1, ""),
        (10, 1023, "LT"), (9, 500, "RT"), (2, 0, "R-left"), (5, 65535, "R-down"), (17, -1, "Up"),
    ]);
}

#[test]
#[rustfmt::skip]
fn playstation_pads_with_their_own_driver_and_without() {
    let axes = [(0, BYTE), (1, BYTE), (2, PULL), (3, BYTE), (4, BYTE), (5, PULL)];
    for (name, product) in [("DualShock 4", 0x9cc), ("DualSense", 0xce6), ("One yet to come", 0xfff)] {
        let keys = [304, 305, 307, 308].into_iter().chain(310..319);
        play(&device(name, [3, 0x54c, product, 0x8111], keys, &[&axes, &HAT]), &[], &[
            (304, 1, "South"), (305, 1, "East"), (307, 1, "North"), (308, 1, "West"), (311, 1, "RB"),
            (312, 1, ""), (2, 200, "LT"), (315, 1, "Start"), (4, 0, "R-up"), (16, 1, "Right"),
        ]);
    }
    // Its codes say nothing of where its buttons are, so only the database can.
    let axes = [(0, BYTE), (1, BYTE), (2, BYTE), (3, PULL), (4, PULL), (5, BYTE)];
    play(&device("Wireless Controller", [3, 0x54c, 0x9cc, 0x111], 304..318, &[&axes, &HAT]), &[], &[
        (304, 1, "West"), (305, 1, "South"), (306, 1, "East"), (307, 1, "North"), (308, 1, "LB"),
        (313, 1, "Start"), (3, 255, "LT"), (2, 255, "R-right"), (5, 0, "R-up"),
    ]);
}

#[test]
#[rustfmt::skip]
fn switch_pads_go_by_place_and_not_by_label() {
    let (keys, axes) = ([304, 305].into_iter().chain(307..319), [(0, WORD), (1, WORD), (3, WORD), (4, WORD)]);
    play(&device("Pro Controller", [3, 0x57e, 0x2009, 0x8111], keys, &[&axes, &HAT]), &[], &[
        (304, 1, "South"), (305, 1, "East"), (307, 1, "North"), (308, 1, "West"), (309, 1, ""),
        (312, 1, "LT"), (313, 1, "RT"), (314, 1, "Select"), (3, -32767, "R-left"), (17, 1, "Down"),
    ]);
    // Held sideways, so its stick is turned. The database knows it by the CRC of its name.
    let keys = [309, 310, 311, 312, 313, 314, 317, 544, 545, 546, 547];
    play(&device("Joy-Con (L)", [5, 0x57e, 0x2006, 0x8001], keys, &[&axes[..2]]), &[], &[
        (546, 1, "South"), (545, 1, "East"), (1, -32767, "L-left"), (0, 32767, "L-up"),
    ]);
}

#[test]
#[rustfmt::skip]
fn cheap_pads_have_a_direction_pad_and_no_trigger_that_is_stuck_half_way() {
    play(&snes("USB Gamepad "), &[], &[
        (290, 1, "South"), (289, 1, "East"), (288, 1, "North"), (297, 1, "Start"), (0, 0, "Left"), (1, 255, "Down"),
    ]);
    let axes = [(0, BYTE), (1, BYTE), (2, BYTE), (3, BYTE), (5, BYTE)];
    play(&device("DragonRise Inc.   Generic   USB  Joystick  ", [3, 0x79, 6, 0x110], 288..300, &[&axes, &HAT]), &[], &[
        (290, 1, "South"), (291, 1, "West"), (294, 1, "LT"), (297, 1, "Start"), (0, 255, "L-right"),
        (3, 0, "R-left"), (5, 255, "R-down"), (16, -1, "Left"),
    ]);
}

#[test]
fn what_is_held_as_a_pad_is_opened_counts() {
    let mut pad = xbox("", [3, 0x45e, 0x28e, 0x114]);
    (pad.keys[0].1, pad.axes[0].value, pad.axes[7].value) = (true, -30000, -1);
    assert_eq!(pushed(&Layout::new(&pad, &[]).unwrap()), "South Up L-left");
}

#[test]
fn a_keyboard_and_a_pads_motion_sensor_are_no_gamepads() {
    let sensor =
        device("Motion Sensors", [3, 0x54c, 0x9cc, 0x8111], [], &[&[(0, WORD), (1, WORD)]]);
    assert!(Layout::new(&sensor, &[]).is_none());
    assert!(Layout::new(&device("Keyboard", [3, 1, 1, 1], 1..120, &[]), &[]).is_none());
}

#[test]
fn the_users_mapping_comes_first_however_it_was_saved_and_a_bad_line_spoils_no_other() {
    let good = "03000000790000001100000010010000,Mine,a:b0,lefty:a1~,-rightx:b4,righttrigger:-a0,";
    let other = "03000000790000001100000010010000,Mine,a:b5,platform:Windows,";
    let saved = format!("\u{feff}# Pads\r\n\r\n {} \r\n{other}\r\n", good.to_uppercase());
    assert_eq!(read_mappings(&saved, "Linux"), read_mappings(good, "Linux"));

    let guid = &good[..32];
    for (line, cause) in [
        ("0300,Short,a:b0".into(), "32 hex digits"),
        (format!("{guid},Pad,a:q7"), "`a:q7`"),
        (format!("{guid},Pad,a:b0,strat:b9"), "`strat:b9`"),
        (format!("{guid},Pad,dpup:h0.3"), "`dpup:h0.3`"),
        (format!("{guid},Pad,a:é"), "`a:é`"),
        (format!("{guid},Pad,a"), "`a`"),
        (format!("{guid},Pad"), "maps no button"),
    ] {
        let (own, complaint) = read_mappings(&format!("{good}\n{line}"), "Linux");
        let complaint = complaint.unwrap();
        assert!(complaint.starts_with("line 2") && complaint.contains(cause), "{complaint}");
        let steps = [(288, 1, "South"), (1, 0, "L-down"), (292, 1, "R-left"), (0, 0, "RT")];
        play(&snes("USB Gamepad "), &own, &steps);
    }
}
