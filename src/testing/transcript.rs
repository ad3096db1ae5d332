//! Input, written as the lines of a script.

use crate::input::{Button, Event, PlayerId};

/// A button as a script names it.
pub(super) fn name_of(button: Button) -> String {
    match button {
        Button::Pad(player, _) => format!("{button} {}", suffix(player)),
        _ => button.to_string(),
    }
}

fn suffix(player: PlayerId) -> String {
    format!("player {}", player as u8 + 1)
}

/// An event that a script cannot hold becomes a comment.
pub(super) fn line(tick: u64, event: Event) -> String {
    let command = match event {
        Event::Press(button) => format!("press {}", name_of(button)),
        Event::Release(button) => format!("release {}", name_of(button)),
        Event::Text(letter) if letter != '"' && !letter.is_control() => {
            format!("type \"{letter}\"")
        }
        Event::Pointer(at) => format!("move {} {}", at.x, at.y),
        Event::Motion(by) => format!("motion {} {}", by.x, by.y),
        Event::Wheel(by) => format!("wheel {} {}", by.x, by.y),
        Event::Touch(finger, at) => format!("touch {finger} {} {}", at.x, at.y),
        Event::Lift(finger) => format!("lift {finger}"),
        Event::Tilt(player, pad, strength) => {
            format!("tilt {} {strength} {}", Button::Pad(player, pad), suffix(player))
        }
        Event::Connect(player) => format!("connect {}", suffix(player)),
        Event::Identify(player, kind) => format!("identify {kind:?} {}", suffix(player)),
        Event::Disconnect(player) => format!("disconnect {}", suffix(player)),
        Event::Unfocus => "unfocus".into(),
        other => return format!("# {tick} {other:?}\n"),
    };
    format!("{tick} {command}\n")
}

#[test]
fn each_line_reads_back_as_its_event() {
    use crate::input::{Key, Mouse, Pad};
    use crate::{Game, Scene, vec2};

    #[derive(Clone, Debug)]
    struct Empty;
    impl Scene for Empty {}

    let (two, at) = (PlayerId::Two, vec2(1.5, -2.0));
    let events = [
        Event::Press(Key::Space.into()),
        Event::Release(Mouse::Left.into()),
        Event::Press(Button::Pad(two, Pad::South)),
        Event::Text('#'),
        Event::Text(' '),
        Event::Pointer(at),
        Event::Motion(at),
        Event::Wheel(at),
        Event::Touch(1, at),
        Event::Lift(1),
        Event::Unfocus,
        Event::Tilt(two, Pad::South, 0.5),
        Event::Connect(two),
        Event::Identify(two, crate::input::PadKind::PlayStation),
        Event::Disconnect(two),
    ];
    let text: String = events.iter().map(|&event| line(7, event)).collect();
    let (input, mut read) = (Game::new("").test(Empty).input(), Vec::new());
    retake_core::input::Script::parse(&text, "", &input).unwrap().play(7, &input, &mut read);
    assert_eq!(read, events);
}
