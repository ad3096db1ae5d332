//! Gamepads on Linux, read straight from the kernel's event devices so that no library is needed.

use super::{Report, kind_of, mappings};
use crate::input::{Pad, PadKind};
use evdev::{Device, EventSummary, FFEffect, FFEffectData, FFEffectKind, FFReplay, InputEvent};
use retake_pads::{Axis, Layout, Mapping, PARTS};
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Weak, mpsc};
use std::{collections::BTreeMap, fs, io, thread, time::Duration};

const SCAN_PERIOD: Duration = Duration::from_secs(1);
/// The parts before this are buttons, and the rest are the directions of sticks.
const FIRST_STICK_PART: usize = Pad::LeftStickLeft as usize;

pub(super) struct Devices {
    found: mpsc::Receiver<Open>,
    open: BTreeMap<usize, Open>,
    opened: usize,
    /// The scanning thread ends when this is dropped.
    _alive: Arc<()>,
}

struct Open {
    device: Device,
    kind: PadKind,
    reader: Reader,
    shake: Option<FFEffect>,
}

/// Turns a device's events into reports of what has changed.
struct Reader {
    layout: Layout,
    reported: [f32; PARTS],
}

impl Devices {
    pub fn new() -> Self {
        let ((sender, found), alive) = (mpsc::channel(), Arc::new(()));
        let (watched, own) =
            (Arc::downgrade(&alive), [mappings::in_file(), mappings::given("Linux")]);
        // Opening and closing devices can take many frames. With no thread there are just no pads.
        let scanner = thread::Builder::new().name("gamepads".into());
        _ = scanner.spawn(move || scan(&sender, &watched, &own.concat()));
        Self { found, open: BTreeMap::new(), opened: 0, _alive: alive }
    }

    pub fn poll(&mut self, mut report: impl FnMut(usize, Report)) {
        for mut pad in self.found.try_iter() {
            self.opened += 1;
            report(self.opened, Report::Connected(pad.kind));
            pad.reader.report_changes(&mut |what| report(self.opened, what));
            self.open.insert(self.opened, pad);
        }
        self.open.retain(|&number, pad| {
            pad.reader.read(pad.device.fetch_events(), &mut |what| report(number, what))
        });
    }

    pub fn rumble(&mut self, device: usize, strength: f32, time: Duration) {
        let Some(pad) = self.open.get_mut(&device) else { return };
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let data = FFEffectData {
            direction: 0,
            trigger: Default::default(),
            // A length of 0 would mean for ever.
            replay: FFReplay { length: (time.as_millis() as u16).max(1), delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: magnitude, weak_magnitude: magnitude },
        };
        // These fail for a pad with no motor, which then just lies still.
        match &mut pad.shake {
            Some(effect) => _ = effect.update(data),
            None => pad.shake = pad.device.upload_ff_effect(data).ok(),
        }
        pad.shake.iter_mut().for_each(|effect| _ = effect.play(1));
    }
}

fn scan(found: &mpsc::Sender<Open>, alive: &Weak<()>, own: &[Mapping]) {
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
                Open::new(device, own).into_iter().for_each(|pad| _ = found.send(pad));
            }
        }
        thread::sleep(SCAN_PERIOD);
    }
}

impl Open {
    /// `None` if the device is no gamepad. It starts from the state that the device is in.
    fn new(device: Device, own: &[Mapping]) -> Option<Self> {
        let (id, down) = (device.input_id(), device.get_key_state().ok()?);
        let axes = device.get_absinfo().into_iter().flatten().map(|(axis, info)| Axis {
            code: axis.0,
            range: [info.minimum(), info.maximum()],
            value: info.value(),
        });
        let facts = retake_pads::Device {
            name: device.name().unwrap_or_default().into(),
            id: [id.bus_type().0, id.vendor(), id.product(), id.version()],
            keys: device.supported_keys()?.iter().map(|key| (key.0, down.contains(key))).collect(),
            axes: axes.collect(),
        };
        let reader = Reader::new(&facts, own)?;
        device.set_nonblocking(true).ok()?;
        Some(Self { device, kind: kind_of(id.vendor(), &facts.name), reader, shake: None })
    }
}

impl Reader {
    fn new(device: &retake_pads::Device, own: &[Mapping]) -> Option<Self> {
        Some(Self { layout: Layout::new(device, own)?, reported: [0.0; _] })
    }

    /// False once the device has gone.
    fn read(
        &mut self,
        events: io::Result<impl Iterator<Item = InputEvent>>,
        report: &mut dyn FnMut(Report),
    ) -> bool {
        match events.map_err(|why| why.kind()) {
            Ok(events) => events.for_each(|event| {
                match event.destructure() {
                    EventSummary::Key(_, key, value) => self.layout.set_key(key.0, value != 0),
                    EventSummary::AbsoluteAxis(_, axis, value) => {
                        self.layout.set_axis(axis.0, value)
                    }
                    _ => return,
                }
                self.report_changes(report);
            }),
            Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            Err(_) => {
                report(Report::Disconnected);
                return false;
            }
        }
        true
    }

    fn report_changes(&mut self, report: &mut dyn FnMut(Report)) {
        let now = self.layout.strengths();
        let before = std::mem::replace(&mut self.reported, now);
        for part in (0..PARTS).filter(|&part| now[part] != before[part]) {
            report(match part.checked_sub(FIRST_STICK_PART).map(|direction| direction / 2) {
                None => Report::Button(Pad::ALL[part], now[part]),
                Some(axis) => [Report::Across, Report::Down][axis % 2](
                    axis / 2,
                    now[part | 1] - now[part & !1],
                ),
            });
        }
    }
}

#[test]
fn a_pad_reports_how_it_was_found_then_its_events_and_then_that_it_has_gone() {
    let axis = |code, range, value| Axis { code, range, value };
    let xbox = retake_pads::Device {
        name: "Microsoft X-Box 360 pad".into(),
        id: [3, 0x45e, 0x28e, 0x114],
        keys: vec![(304, true), (305, false), (307, false), (308, false)],
        axes: vec![axis(0, [-100, 100], 0), axis(1, [-100, 100], 50), axis(16, [-1, 1], 0)],
    };
    let (mut reader, mut reports) = (Reader::new(&xbox, &[]).unwrap(), Vec::new());
    let report = &mut |what| reports.push(what);
    reader.report_changes(report);
    let events = [(1, 307, 1), (0, 0, 0), (3, 0, -100), (3, 16, 1), (3, 16, -1)].into_iter();
    let events = events.map(|(kind, code, value)| InputEvent::new(kind, code, value));
    let failure = |code| Err::<std::iter::Empty<_>, _>(io::Error::from_raw_os_error(code));
    assert!(reader.read(Ok(events), report) && reader.read(failure(libc::EAGAIN), report));
    assert!(!reader.read(failure(libc::ENODEV), report));

    use Report::*;
    let found = [Button(Pad::South, 1.0), Down(0, 0.5)];
    let moved = [Button(Pad::West, 1.0), Across(0, -1.0), Button(Pad::Right, 1.0)];
    let flipped = [Button(Pad::Left, 1.0), Button(Pad::Right, 0.0), Disconnected];
    assert_eq!(reports, [&found[..], &moved, &flipped].concat());
}
