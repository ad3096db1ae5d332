//! Input scripts: text that plays a game. docs/formats.md describes them.

use super::{Button, Directions, Event, Input, Key, Mouse, PadKind, PlayerId};
use crate::error::{Error, Result, did_you_mean};
use crate::{Vec2, seldom, vec2};
use std::collections::VecDeque;

/// Each verb, with how it is written.
const VERBS: [(&str, &str); 17] = [
    ("press", "press BUTTON"),
    ("release", "release BUTTON"),
    ("tap", "tap BUTTON"),
    ("click", "click X Y [left|right|middle]"),
    ("move", "move X Y"),
    ("motion", "motion DX DY"),
    ("wheel", "wheel DX DY"),
    ("type", "type TEXT"),
    ("compose", "compose \"TEXT\""),
    ("touch", "touch FINGER X Y"),
    ("lift", "lift FINGER"),
    ("stick", "stick left|right X Y"),
    ("tilt", "tilt PAD_BUTTON STRENGTH"),
    ("connect", "connect"),
    ("identify", "identify xbox|playstation|nintendo|other"),
    ("disconnect", "disconnect"),
    ("unfocus", "unfocus"),
];

/// What people call some keys.
const NICKNAMES: [(&str, Key); 6] = [
    ("esc", Key::Escape),
    ("return", Key::Enter),
    ("shift", Key::LeftShift),
    ("ctrl", Key::LeftControl),
    ("control", Key::LeftControl),
    ("alt", Key::LeftAlt),
];

#[derive(Clone, Debug, PartialEq)]
enum Command {
    Event(Event),
    /// Which button this means is settled when it is played, as controls can be rebound.
    Control {
        player: PlayerId,
        name: String,
        down: bool,
    },
}

/// The events of an input script that have not been played yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    commands: VecDeque<(u64, Command)>,
    /// Named controls that are down, and the button that was pressed for each.
    holding: Vec<(PlayerId, String, Button)>,
}

impl Script {
    /// Reads a script. `file` is for messages; `input` supplies the names of the controls.
    pub fn parse(text: &str, file: &str, input: &Input) -> Result<Self> {
        let mut commands = Vec::new();
        for (index, text) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            parse_line(text, input, &mut commands)
                .map_err(|why| Error::new(format!("{file}:{}: {why}", index + 1)))?;
        }
        // The end of a tap comes before whatever else its tick holds, wherever the lines stand.
        seldom::sort_by_key(&mut commands, |&(tick, later, _)| (tick + u64::from(later), !later));
        let commands =
            commands.into_iter().map(|(tick, later, command)| (tick + u64::from(later), command));
        Ok(Self { commands: commands.collect(), holding: Vec::new() })
    }

    /// Whether every event has been played.
    pub fn is_finished(&self) -> bool {
        self.commands.is_empty()
    }

    /// How many ticks it lasts.
    pub fn length(&self) -> u64 {
        self.commands.back().map_or(0, |(tick, _)| tick + 1)
    }

    /// The part of the script that is still to come at `tick`.
    pub fn from_tick(&self, tick: u64, input: &Input) -> Self {
        let mut rest = self.clone();
        tick.checked_sub(1).into_iter().for_each(|last| rest.play(last, input, &mut Vec::new()));
        rest
    }

    /// Adds the events that are due by `tick` to `events`.
    pub fn play(&mut self, tick: u64, input: &Input, events: &mut Vec<Event>) {
        while let Some((_, command)) = self.commands.pop_front_if(|(due, _)| *due <= tick) {
            match command {
                Command::Event(event) => events.push(event),
                Command::Control { player, name, down: true } => {
                    let controls = &input.state.controls[player as usize];
                    if controls.names().any(|known| known == name) {
                        let button = controls.buttons(&name)[0].of(player);
                        events.push(Event::Press(button));
                        self.holding.push((player, name, button));
                    }
                }
                Command::Control { player, name, down: false } => {
                    let held =
                        self.holding.extract_if(.., |(p, n, _)| (*p, &*n) == (player, &name));
                    events.extend(held.map(|(.., button)| Event::Release(button)));
                }
            }
        }
    }
}

type Parsed<T> = std::result::Result<T, String>;

/// Adds each command with its line's tick, and whether it comes one tick later.
fn parse_line(line: &str, input: &Input, commands: &mut Vec<(u64, bool, Command)>) -> Parsed<()> {
    let (line, quoted) = split_quotation(line)?;
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let player = take_player(&mut words, quoted.is_some())?;
    let (tick, verb, arguments) = match words[..] {
        [] if quoted.is_none() => return Ok(()),
        [tick, verb, ref arguments @ ..] => (tick, verb.to_lowercase(), arguments),
        _ => return Err("a line is `TICK VERB ARGUMENTS`, such as `45 tap Space`".into()),
    };
    let tick = tick.parse::<u32>().map_err(|_| {
        format!("`{tick}` is not a tick; a line starts with a whole number, as in `45 tap Space`")
    })?;
    let mut add = |later: bool, command: Command| commands.push((tick.into(), later, command));
    let mut now = |event: Event| add(false, Command::Event(event));

    match (verb.as_str(), arguments, quoted) {
        ("press" | "release" | "tap", [], Some(name))
        | ("press" | "release" | "tap", &[name], None) => {
            let command = |down: bool| button_cue(name, quoted.is_some(), player, down, input);
            add(false, command(verb != "release")?);
            if verb == "tap" {
                add(true, command(false)?);
            }
        }
        ("click", [x, y, which @ ..], None) if which.len() <= 1 => {
            let button = which.first().map_or(Ok(Mouse::Left), |name| mouse_button(name))?.into();
            now(Event::Pointer(point(x, y)?));
            now(Event::Press(button));
            add(true, Command::Event(Event::Release(button)));
        }
        ("move", [x, y], None) => now(Event::Pointer(point(x, y)?)),
        ("motion", [x, y], None) => now(Event::Motion(point(x, y)?)),
        ("wheel", [x, y], None) => now(Event::Wheel(point(x, y)?)),
        ("type", [], Some(text)) => text.chars().map(Event::Text).for_each(now),
        ("type", [_, ..], None) => arguments.join(" ").chars().map(Event::Text).for_each(now),
        ("compose", [], Some(text)) => Event::composing(text).for_each(now),
        ("touch", [id, x, y], None) => now(Event::Touch(finger(id)?, point(x, y)?)),
        ("lift", [id], None) => now(Event::Lift(finger(id)?)),
        ("stick", [side, x, y], None) => {
            let stick = match side.to_lowercase().as_str() {
                "left" => Directions::LEFT_STICK,
                "right" => Directions::RIGHT_STICK,
                _ => return Err(format!("a stick is `left` or `right`, not `{side}`")),
            };
            let (x, y) = (strength(x, -1.0)?, strength(y, -1.0)?);
            for (button, strength) in stick.0.into_iter().zip([-x, x, -y, y]) {
                now(tilt(button, player, strength.max(0.0))?);
            }
        }
        ("tilt", [name, amount], None) => {
            let button = button_named(name).ok_or_else(|| unknown_button(name, [].into_iter()))?;
            now(tilt(button, player, strength(amount, 0.0)?)?);
        }
        ("unfocus", [], None) => now(Event::Unfocus),
        ("connect", [], None) => now(Event::Connect(player)),
        ("identify", [name], None)
            if let Some(kind) = PadKind::ALL
                .into_iter()
                .find(|it| format!("{it:?}").eq_ignore_ascii_case(name)) =>
        {
            now(Event::Identify(player, kind))
        }
        ("disconnect", [], None) => now(Event::Disconnect(player)),
        _ => {
            return Err(match VERBS.iter().find(|(name, _)| *name == verb) {
                Some((_, usage)) => format!("`{verb}` is written `TICK {usage}`"),
                None => format!("unknown verb `{verb}`{}", did_you_mean(&verb, VERBS.map(|v| v.0))),
            });
        }
    }
    Ok(())
}

/// The line without its comment and its quotation, and what stood between the quotes.
fn split_quotation(line: &str) -> Parsed<(String, Option<&str>)> {
    let uncommented = |text: &str| text.split('#').next().unwrap_or_default().to_owned();
    match line.split_once('"') {
        Some((before, rest)) if !before.contains('#') => {
            let (quoted, after) = rest.split_once('"').ok_or("a quotation is not closed")?;
            Ok((format!("{before} {}", uncommented(after)), Some(quoted)))
        }
        _ => Ok((uncommented(line), None)),
    }
}

/// Removes a closing `player N`, unless it is text to be typed.
fn take_player(words: &mut Vec<&str>, has_quotation: bool) -> Parsed<PlayerId> {
    match words[..] {
        [_, verb, .., word, number]
            if word.eq_ignore_ascii_case("player")
                && (has_quotation || !verb.eq_ignore_ascii_case("type")) =>
        {
            words.truncate(words.len() - 2);
            let player =
                number.parse::<u8>().ok().and_then(|n| PlayerId::from_code(n.checked_sub(1)?));
            player.ok_or_else(|| format!("players are numbered 1 to 4, not `{number}`"))
        }
        _ => Ok(PlayerId::One),
    }
}

/// A name is a button's if it can be; in quotes it is always a control's.
fn button_cue(
    name: &str,
    quoted: bool,
    player: PlayerId,
    down: bool,
    input: &Input,
) -> Parsed<Command> {
    if !quoted && let Some(button) = button_named(name) {
        let event = if down { Event::Press } else { Event::Release };
        return Ok(Command::Event(event(button.of(player))));
    }
    let controls = &input.state.controls[player as usize];
    match controls.names().find(|known| known.to_lowercase() == name.to_lowercase()) {
        Some(name) => Ok(Command::Control { player, name: name.into(), down }),
        None if quoted => {
            Err(format!("unknown control `{name}`{}", did_you_mean(name, controls.names())))
        }
        None => Err(unknown_button(name, controls.names())),
    }
}

fn button_named(name: &str) -> Option<Button> {
    let nickname = NICKNAMES.iter().find(|(nickname, _)| nickname.eq_ignore_ascii_case(name));
    let is_named = |button: &Button| {
        let own = button.to_string();
        own.eq_ignore_ascii_case(name) || own.strip_prefix("Digit") == Some(name)
    };
    nickname.map(|&(_, key)| key.into()).or_else(|| Button::all().find(is_named))
}

fn unknown_button<'a>(name: &str, controls: impl Iterator<Item = &'a str>) -> String {
    let known = Button::all().map(|button| button.to_string()).chain(controls.map(String::from));
    format!("unknown key or button `{name}`{}", did_you_mean(name, known))
}

fn mouse_button(name: &str) -> Parsed<Mouse> {
    match button_named(&format!("Mouse{name}")).or_else(|| button_named(name)) {
        Some(Button::Mouse(button)) => Ok(button),
        _ => Err(format!("a mouse button is `left`, `right` or `middle`, not `{name}`")),
    }
}

fn tilt(button: Button, player: PlayerId, strength: f32) -> Parsed<Event> {
    match button {
        Button::Pad(_, pad) => Ok(Event::Tilt(player, pad, strength)),
        _ => Err(format!("`{button}` is not on a gamepad, so it cannot tilt")),
    }
}

fn number(word: &str) -> Parsed<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("`{word}` is not a number; write it like 320 or 0.5"))
}

fn strength(word: &str, least: f32) -> Parsed<f32> {
    let strength = Some(number(word)?).filter(|number| (least..=1.0).contains(number));
    strength.ok_or_else(|| format!("`{word}` should be from {least} to 1"))
}

fn point(x: &str, y: &str) -> Parsed<Vec2> {
    Ok(vec2(number(x)?, number(y)?))
}

fn finger(word: &str) -> Parsed<u8> {
    word.parse().map_err(|_| format!("a finger is a number from 0 to 255, not `{word}`"))
}
