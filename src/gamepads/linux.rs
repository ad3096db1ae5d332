//! Gamepads on Linux, read straight from the kernel's event devices so that no library is needed.

use super::Report;
use crate::input::Pad;
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Weak, mpsc};
use std::{collections::BTreeMap, fs, io, thread, time::Duration};

const SCAN_PERIOD: Duration = Duration::from_secs(1);
const MICROSOFT: u16 = 0x045e;

/// What a device's codes mean.
struct Layout {
    /// Each axis, with its least and greatest value.
    ranges: Vec<(Axis, i32, i32)>,
    /// Xbox pads give X and Y the codes of north and west, though X is on the west.
    swaps_north_and_west: bool,
}

pub(super) struct Devices {
    found: mpsc::Receiver<(Device, Layout)>,
    open: Vec<(usize, Device, Layout)>,
    opened: usize,
    /// The scanning thread ends when this is dropped.
    _alive: Arc<()>,
}

impl Devices {
    pub fn new() -> Self {
        let ((sender, found), alive) = (mpsc::channel(), Arc::new(()));
        let watched = Arc::downgrade(&alive);
        // Opening and closing devices can take many frames. With no thread there are just no pads.
        _ = thread::Builder::new().name("gamepads".into()).spawn(move || scan(&sender, &watched));
        Self { found, open: Vec::new(), opened: 0, _alive: alive }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        for (device, layout) in self.found.try_iter() {
            self.opened += 1;
            self.open.push((self.opened, device, layout));
            report(self.opened, Report::Connected);
        }
        self.open.retain_mut(|(number, device, layout)| match device.fetch_events() {
            Ok(events) => {
                events.for_each(|event| {
                    layout.translate(event.destructure(), &mut |what| report(*number, what))
                });
                true
            }
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                ) =>
            {
                true
            }
            Err(_) => {
                report(*number, Report::Disconnected);
                false
            }
        });
    }
}

fn scan(found: &mpsc::Sender<(Device, Layout)>, alive: &Weak<()>) {
    // A device file that is made anew has another inode. One that cannot be opened is tried again,
    // since its permissions come a moment after it does.
    let mut seen = BTreeMap::new();
    while alive.strong_count() > 0 {
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            let (path, inode) = (entry.path(), entry.metadata().map_or(0, |file| file.ino()));
            if entry.file_name().as_encoded_bytes().starts_with(b"event")
                && seen.get(&path) != Some(&inode)
                && let Ok(device) = Device::open(&path)
            {
                seen.insert(path, inode);
                if let Some(layout) = Layout::of(&device)
                    && device.set_nonblocking(true).is_ok()
                {
                    _ = found.send((device, layout));
                }
            }
        }
        thread::sleep(SCAN_PERIOD);
    }
}

impl Layout {
    /// `None` if the device is no gamepad.
    fn of(device: &Device) -> Option<Self> {
        let keys = device.supported_keys()?;
        (keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)).then(|| {
            let axes = device.get_absinfo().into_iter().flatten();
            let is_xbox = device
                .name()
                .is_some_and(|name| name.to_lowercase().replace('-', "").contains("xbox"));
            Self {
                ranges: axes.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect(),
                swaps_north_and_west: is_xbox || device.input_id().vendor() == MICROSOFT,
            }
        })
    }

    fn translate(&self, event: EventSummary, report: &mut dyn FnMut(Report)) {
        match event {
            EventSummary::Key(_, code, value) => {
                self.button(code)
                    .into_iter()
                    .for_each(|pad| report(Report::Button(pad, f32::from(value != 0))));
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let Some(&(_, least, most)) =
                    self.ranges.iter().find(|range| range.0 == axis && range.1 < range.2)
                else {
                    return;
                };
                let share =
                    ((value as f32 - least as f32) / (most as f32 - least as f32)).clamp(0.0, 1.0);
                let lean = 2.0 * share - 1.0;
                let mut hat = |back: Pad, forward: Pad| {
                    report(Report::Button(back, f32::from(lean < -0.5)));
                    report(Report::Button(forward, f32::from(lean > 0.5)));
                };
                // A pad with no RX axis has its right stick where others have their triggers.
                let has_rx = self.ranges.iter().any(|range| range.0 == Axis::ABS_RX);
                match (axis, has_rx) {
                    (Axis::ABS_HAT0X, _) => hat(Pad::Left, Pad::Right),
                    (Axis::ABS_HAT0Y, _) => hat(Pad::Up, Pad::Down),
                    (Axis::ABS_X, _) => report(Report::Across(0, lean)),
                    (Axis::ABS_Y, _) => report(Report::Down(0, lean)),
                    (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => report(Report::Across(1, lean)),
                    (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => report(Report::Down(1, lean)),
                    (Axis::ABS_Z | Axis::ABS_BRAKE, _) => {
                        report(Report::Button(Pad::LeftTrigger, share))
                    }
                    (Axis::ABS_RZ | Axis::ABS_GAS, _) => {
                        report(Report::Button(Pad::RightTrigger, share))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Cheap pads call themselves joysticks, and use the second code of each pair.
    fn button(&self, code: KeyCode) -> Option<Pad> {
        Some(match code {
            KeyCode::BTN_NORTH if self.swaps_north_and_west => Pad::West,
            KeyCode::BTN_WEST if self.swaps_north_and_west => Pad::North,
            KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => Pad::North,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => Pad::East,
            KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => Pad::South,
            KeyCode::BTN_WEST | KeyCode::BTN_TOP => Pad::West,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => Pad::LeftBumper,
            KeyCode::BTN_TR | KeyCode::BTN_PINKIE => Pad::RightBumper,
            KeyCode::BTN_TL2 | KeyCode::BTN_BASE => Pad::LeftTrigger,
            KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => Pad::RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => Pad::Select,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => Pad::Start,
            KeyCode::BTN_THUMBL | KeyCode::BTN_BASE5 => Pad::LeftStickClick,
            KeyCode::BTN_THUMBR | KeyCode::BTN_BASE6 => Pad::RightStickClick,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => Pad::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => Pad::Right,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => Pad::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => Pad::Down,
            _ => return None,
        })
    }
}

#[test]
fn kernel_events_of_an_xbox_pad_become_buttons_sticks_and_triggers() {
    let ranges = vec![
        (Axis::ABS_Y, -32768, 32767),
        (Axis::ABS_RX, -32768, 32767),
        (Axis::ABS_Z, 0, 255),
        (Axis::ABS_HAT0X, -1, 1),
    ];
    let (layout, mut reports) = (Layout { ranges, swaps_north_and_west: true }, Vec::new());
    let (key, axis) = (evdev::EventType::KEY.0, evdev::EventType::ABSOLUTE.0);
    for (kind, code, value) in [
        (key, KeyCode::BTN_NORTH.0, 1),
        (axis, Axis::ABS_Y.0, -32768),
        (axis, Axis::ABS_Z.0, 255),
        (axis, Axis::ABS_HAT0X.0, 1),
    ] {
        layout.translate(evdev::InputEvent::new(kind, code, value).destructure(), &mut |report| {
            reports.push(report)
        });
    }
    let button = Report::Button;
    let hat = [button(Pad::Left, 0.0), button(Pad::Right, 1.0)];
    assert_eq!(
        reports,
        [
            button(Pad::West, 1.0),
            Report::Down(0, -1.0),
            button(Pad::LeftTrigger, 1.0),
            hat[0],
            hat[1]
        ]
    );
}
