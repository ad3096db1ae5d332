//! Gamepads: giving each to a player, taking out the dead zones, and shaking them.

#[cfg(not(target_family = "wasm"))]
mod mappings;
mod motor;

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux::Devices;
    }
    target_family = "wasm" => {
        mod browser;
        use browser::Devices;
    }
    _ => {
        mod other;
        use other::Devices;
    }
}

use crate::input::{Event, Pad, PadKind, PlayerId};
use crate::{Vec2, console};
use motor::Motor;
use retake_core::input::Rumbles;
use std::time::Duration;
use web_time::Instant;

/// A trigger that is pressed less than this counts as at rest.
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// Each stick's left, right, up and down.
const STICKS: [[Pad; 4]; 2] = [
    [Pad::LeftStickLeft, Pad::LeftStickRight, Pad::LeftStickUp, Pad::LeftStickDown],
    [Pad::RightStickLeft, Pad::RightStickRight, Pad::RightStickUp, Pad::RightStickDown],
];

/// What a device says, whatever the platform.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Report {
    Connected(PadKind),
    Disconnected,
    /// From 0 to 1.
    Button(Pad, f32),
    /// A stick (0 is the left) and how far it leans right, from -1 to 1.
    Across(usize, f32),
    /// The same, downward.
    Down(usize, f32),
}

#[derive(Clone, Copy, Default)]
struct Seat {
    device: usize,
    sticks: [Vec2; 2],
}

struct Seats {
    seats: [Option<Seat>; 4],
    dead_zone: f32,
}

pub(crate) struct Gamepads {
    devices: Devices,
    seats: Seats,
    motors: [Motor; 4],
}

impl Gamepads {
    pub fn new(dead_zone: f32) -> Self {
        Self {
            devices: Devices::new(),
            seats: Seats { seats: [None; 4], dead_zone },
            motors: Default::default(),
        }
    }

    /// Adds what has happened since the last call.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        self.devices.poll(|device, report| self.seats.apply(device, report, events));
    }

    /// Starts these shakes, and keeps the earlier ones going.
    pub fn rumble(&mut self, rumbles: Rumbles) {
        let now = Instant::now();
        for rumble in rumbles {
            let end = now + Duration::from_secs_f32(rumble.seconds);
            self.motors[rumble.player as usize].add(rumble.strength, end);
        }
        for (motor, seat) in self.motors.iter_mut().zip(self.seats.seats) {
            if let (Some((strength, time)), Some(seat)) = (motor.order(now), seat) {
                self.devices.rumble(seat.device, strength, time);
            }
        }
    }
}

/// By its maker's USB number, or else by its name: others make pads for these consoles too, and a
/// browser gives the number only within the name.
fn kind_of(vendor: u16, name: &str) -> PadKind {
    let name = format!("{vendor:04x} {}", name.to_lowercase());
    let words = Vec::from_iter(name.split(|letter: char| !letter.is_ascii_alphanumeric()));
    let has = |signs: &str| signs.split(' ').any(|sign| words.contains(&sign));
    if has("054c playstation dualshock dualsense ps3 ps4 ps5") {
        PadKind::PlayStation
    } else if has("057e nintendo switch") {
        PadKind::Nintendo
    } else if has("045e xbox xinput") || name.contains("x-box") {
        PadKind::Xbox
    } else {
        PadKind::Other
    }
}

impl Seats {
    /// A new device goes to the first player who has none.
    fn apply(&mut self, device: usize, report: Report, events: &mut Vec<Event>) {
        let taken =
            self.seats.iter().position(|seat| seat.is_some_and(|seat| seat.device == device));
        let free = || {
            self.seats.iter().position(Option::is_none).filter(|_| report != Report::Disconnected)
        };
        let Some(place) = taken.or_else(free) else { return };
        let player = PlayerId::ALL[place];
        events.extend(taken.is_none().then_some(Event::Connect(player)));
        let seat = self.seats[place].get_or_insert(Seat { device, ..Seat::default() });

        let before = seat.sticks;
        match report {
            Report::Connected(PadKind::Other) => {}
            Report::Connected(kind) => events.push(Event::Identify(player, kind)),
            Report::Disconnected => {
                self.seats[place] = None;
                let number = place + 1;
                console::warn(&format!(
                    "player {number}'s gamepad has gone; it can be plugged in again"
                ));
                return events.push(Event::Disconnect(player));
            }
            Report::Button(pad, strength) => {
                events.push(Event::Tilt(player, pad, beyond(strength, TRIGGER_DEAD_ZONE)))
            }
            Report::Across(stick, lean) => seat.sticks[stick].x = lean,
            Report::Down(stick, lean) => seat.sticks[stick].y = lean,
        }
        // The dead zone is round, so that a diagonal is not pulled toward an axis.
        let strengths = |stick: Vec2| {
            let [x, y]: [f32; 2] =
                (stick.normalized() * beyond(stick.length(), self.dead_zone)).into();
            [-x, x, -y, y].map(|strength| strength.max(0.0))
        };
        for ((pads, before), now) in STICKS.iter().zip(before).zip(seat.sticks) {
            let parts = pads.iter().zip(strengths(before)).zip(strengths(now));
            events.extend(
                parts
                    .filter(|((_, was), is)| was != is)
                    .map(|((&pad, _), is)| Event::Tilt(player, pad, is)),
            );
        }
    }
}

/// From 0 at the edge of the dead zone to 1 at full lean.
fn beyond(lean: f32, dead_zone: f32) -> f32 {
    ((lean - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[derive(Clone, Debug)]
    struct Empty;

    impl Scene for Empty {}

    fn feed(seats: &mut Seats, game: &mut crate::testing::Playtest, reports: &[(usize, Report)]) {
        let mut events = Vec::new();
        reports.iter().for_each(|&(device, report)| seats.apply(device, report, &mut events));
        events.into_iter().fold(game, |game, event| game.send(event)).run(1);
    }

    #[test]
    fn sticks_have_a_round_dead_zone_and_reach_full_strength() {
        let (seats, game) =
            (&mut Seats { seats: [None; 4], dead_zone: 0.2 }, &mut Game::new("").test(Empty));
        feed(seats, game, &[(7, Report::Across(0, 0.13)), (7, Report::Down(0, -0.13))]);
        assert_eq!(game.input().direction(Directions::LEFT_STICK), Vec2::ZERO);
        feed(seats, game, &[(7, Report::Across(0, 0.6)), (7, Report::Down(0, 0.0))]);
        assert_eq!(game.input().direction(Directions::LEFT_STICK), vec2(0.5, 0.0));
        feed(seats, game, &[(7, Report::Across(0, 0.0)), (7, Report::Down(0, -1.0))]);
        assert_eq!(game.input().direction(Directions::LEFT_STICK), Vec2::UP);
    }

    #[test]
    fn a_pads_kind_is_told_from_what_each_system_says_of_it() {
        for (vendor, name, kind) in [
            (0x054c, "Wireless Controller", PadKind::PlayStation),
            (0x24c6, "Generic X-Box pad", PadKind::Xbox),
            (0, "Xbox 360 Controller (XInput STANDARD GAMEPAD)", PadKind::Xbox),
            (0, "Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)", PadKind::Nintendo),
            (0, "054c-09cc-Wireless Controller", PadKind::PlayStation),
            (0x0079, "USB Gamepad", PadKind::Other),
        ] {
            assert_eq!(kind_of(vendor, name), kind, "{name}");
        }
    }

    #[test]
    fn a_pad_pulled_out_releases_its_buttons_and_frees_its_player() {
        let (seats, game) =
            (&mut Seats { seats: [None; 4], dead_zone: 0.2 }, &mut Game::new("").test(Empty));
        let jump = Report::Button(Pad::South, 1.0);
        feed(seats, game, &[(7, jump), (7, Report::Across(0, 1.0)), (9, jump)]);
        feed(seats, game, &[(7, Report::Disconnected)]);
        let (one, two) = (game.input().player(PlayerId::One), game.input().player(PlayerId::Two));
        assert!(one.released(Pad::South) && !one.held(Pad::LeftStickRight) && !one.has_pad());
        assert!(two.held(Pad::South) && two.has_pad());

        feed(seats, game, &[(11, Report::Connected(PadKind::Nintendo))]);
        assert_eq!(game.input().name_of(Pad::South).to_string(), "B");
        assert!(game.input().player(PlayerId::One).has_pad() && !game.input().held(Pad::South));
    }
}
