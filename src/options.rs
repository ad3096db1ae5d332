//! The command line that every game gets.

use crate::{Error, Result};
use retake_core::did_you_mean;
use retake_loop::Rate;
use std::fmt::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::{ffi::OsString, path::PathBuf, str::FromStr, time::Duration};

const FLAGS: &[(&str, &str)] = &[
    ("headless", "no window or sound device; run as fast as possible"),
    ("ticks N", "stop after N ticks"),
    ("seed N", "the generator's seed"),
    ("input FILE", "play an input script"),
    ("record FILE", "write a take"),
    ("replay FILE", "play a take to its end, and check it"),
    ("resume FILE", "run through a take at once, and play on from its end"),
    ("verify", "check in each tick that the game is deterministic"),
    ("dev", "time travel, the inspector and reloading, as in a debug build"),
    ("video FILE.gif", "save the run's picture"),
    ("screenshot FILE.png", "save the last frame, at the game's own size"),
    ("sound FILE.wav", "save the run's sound"),
    ("renderer auto|gpu|cpu", "auto takes a real GPU, and otherwise the CPU"),
    ("timer display|sleep|interval|idle", "what drives the loop"),
    ("fps N|max", "the frame rate limit; the game's own, or the display's rate, if not given"),
    ("threads N", "worker threads; changes speed only"),
    ("fullscreen", "start in full screen"),
    ("mute", "play no sound"),
    ("assets DIR", "where the assets are"),
    ("saves DIR", "where saved data is kept"),
    ("host PORT", "wait for other players, over a network"),
    ("join ADDRESS:PORT", "join a game that is waiting"),
    ("relay ADDRESS", "play through a relay"),
    ("seats N", "host a match for N players"),
    ("name NAME", "what other players see you as"),
    ("code CODE", "the match's code; a host with none makes one up, and shows it"),
    ("delay N", "over a network, hold this side's input back by N ticks"),
    ("stats", "at exit, print the run's figures as a line of JSON"),
    ("help", "show this"),
];
const MOST_THREADS: usize = 256;
/// In ticks.
const LONGEST_DELAY: u32 = 30;

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub name: String,
    /// What its value is called; empty if it takes none.
    value: String,
    help: String,
}

impl Flag {
    pub fn new(usage: &str, help: &str) -> Self {
        let usage = usage.trim().trim_start_matches('-');
        let (name, value) = usage.split_once(' ').unwrap_or((usage, ""));
        Self { name: name.into(), value: value.into(), help: help.into() }
    }

    /// The value, unless the flag lists its choices and this is not one.
    fn accept(&self, given: &str) -> Result<String> {
        let Self { name, value, .. } = self;
        if value.contains('|') && value.split('|').all(|choice| choice != given) {
            return Err(Error::new(format!("`--{name}`: it takes {value}, not `{given}`")));
        }
        Ok(given.into())
    }

    /// A game's own flags, and then the standard ones that they do not hide.
    fn all(own: &[Self]) -> Vec<Self> {
        let standard = FLAGS.iter().map(|(usage, help)| Self::new(usage, help));
        own.iter()
            .cloned()
            .chain(standard.filter(|flag| own.iter().all(|own| own.name != flag.name)))
            .collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RendererChoice {
    #[default]
    Auto,
    Gpu,
    Cpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimerChoice {
    Display,
    Sleep,
    Interval,
    Idle,
}

/// This machine's part in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Host(SocketAddr),
    Join(String),
    Relay(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub headless: bool,
    pub ticks: Option<u64>,
    pub seed: Option<u64>,
    pub input: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub verify: bool,
    pub dev: bool,
    pub video: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub sound: Option<PathBuf>,
    pub renderer: RendererChoice,
    pub timer: Option<TimerChoice>,
    pub frame_period: Option<Duration>,
    pub threads: Option<usize>,
    pub fullscreen: bool,
    pub mute: bool,
    pub assets: Option<PathBuf>,
    pub saves: Option<PathBuf>,
    pub side: Option<Side>,
    pub code: Option<String>,
    pub seats: Option<u8>,
    pub name: String,
    pub delay: Option<u32>,
    pub stats: bool,
    /// Those of the game's own flags that were given, with their values.
    pub own: Vec<(String, String)>,
}

pub(crate) enum Invocation {
    Run(Box<Options>),
    Help,
}

impl Options {
    pub fn parse(args: Vec<OsString>, own: &[Flag]) -> Result<Invocation> {
        let (mut parser, mut options, flags) =
            (lexopt::Parser::from_args(args), Self::default(), Flag::all(own));
        while let Some(arg) = parser.next().map_err(Error::new)? {
            let name = match arg {
                lexopt::Arg::Long(name) => name,
                lexopt::Arg::Short('h') => "help",
                other => {
                    return Err(Error::new(format!(
                        "{}; `--help` lists the flags",
                        other.unexpected()
                    )));
                }
            };
            let Some(place) = flags.iter().position(|flag| flag.name.eq_ignore_ascii_case(name))
            else {
                let known = flags.iter().map(|flag| format!("--{}", flag.name));
                return Err(Error::new(format!(
                    "unknown flag `--{name}`{}",
                    did_you_mean(&format!("--{name}"), known)
                )));
            };
            let Flag { name, value: usage, .. } = &flags[place];
            let value = if usage.is_empty() { Some(OsString::new()) } else { parser.value().ok() };
            let value = value.filter(|value| !value.as_encoded_bytes().starts_with(b"--"));
            let value = value.ok_or_else(|| {
                Error::new(format!("`--{name}` needs a value: `--{name} {usage}`"))
            })?;
            if place < own.len() {
                options.own.push((name.clone(), flags[place].accept(&value.to_string_lossy())?));
            } else if name == "help" {
                return Ok(Invocation::Help);
            } else if name == "code" {
                // Its spaces may have been typed without quotes.
                let words = [value].into_iter().chain(parser.values().into_iter().flatten());
                options.code =
                    Some(words.collect::<Vec<_>>().join(" ".as_ref()).display().to_string());
            } else {
                options.set(name, value).map_err(|why| Error::new(format!("`--{name}`: {why}")))?;
            }
        }
        options.check()?;
        Ok(Invocation::Run(Box::new(options)))
    }

    pub fn help(game: &str, own: &[Flag]) -> String {
        let mut text = format!("{game}\n\nFlags:\n");
        for Flag { name, value, help } in Flag::all(own) {
            writeln!(text, "  {:<37}{help}", format!("--{name} {value} "))
                .expect("a String takes any write");
        }
        text + "\nKeys: F3 shows the frame rate. F11 or Alt+Enter toggles full screen.\n\
            With `--dev`: F2 inspects, F5 freezes, F6 rewinds, F7 and F8 step, and F9 slows down."
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| {
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
        })
    }

    fn set(&mut self, name: &str, value: OsString) -> Result {
        use {RendererChoice::*, TimerChoice::*};
        let text = value.to_string_lossy().to_lowercase();
        match name {
            "headless" => self.headless = true,
            "ticks" => self.ticks = Some(number(&text, "a whole number")?),
            "seed" => self.seed = Some(number(&text, "a whole number")?),
            "input" => self.input = Some(value.into()),
            "record" => self.record = Some(value.into()),
            "replay" => self.replay = Some(value.into()),
            "resume" => self.resume = Some(value.into()),
            "verify" => self.verify = true,
            "dev" => self.dev = true,
            "video" => self.video = Some(value.into()),
            "screenshot" => self.screenshot = Some(value.into()),
            "sound" => self.sound = Some(value.into()),
            "renderer" => {
                self.renderer = choice(&text, &[("auto", Auto), ("gpu", Gpu), ("cpu", Cpu)])?
            }
            "timer" => {
                let timers = [
                    ("display", Display),
                    ("sleep", Sleep),
                    ("interval", Interval),
                    ("idle", Idle),
                ];
                self.timer = Some(choice(&text, &timers)?);
            }
            "fps" if text == "max" => self.frame_period = Some(Duration::ZERO),
            "fps" => {
                let rate =
                    Rate::per_second(number(&text, "a number or `max`")?).map_err(Error::new)?;
                self.frame_period = Some(rate.period());
            }
            "threads" => match number(&text, "a whole number")? {
                threads @ 1..=MOST_THREADS => self.threads = Some(threads),
                threads => {
                    return Err(Error::new(format!(
                        "it is from 1 to {MOST_THREADS}, not {threads}"
                    )));
                }
            },
            "fullscreen" => self.fullscreen = true,
            "mute" => self.mute = true,
            "assets" => self.assets = Some(value.into()),
            "saves" => self.saves = Some(value.into()),
            "stats" => self.stats = true,
            _ if cfg!(feature = "net") => {
                return self.set_for_match(name, &value.to_string_lossy());
            }
            _ => return Err(Error::new("this game was built without Retake's feature `net`")),
        }
        Ok(())
    }

    fn set_for_match(&mut self, name: &str, text: &str) -> Result {
        match name {
            "host" | "join" | "relay" if self.side.is_some() => {
                return Err(Error::new("give only one of `--host`, `--join` and `--relay`"));
            }
            "relay" => self.side = Some(Side::Relay(text.into())),
            "seats" => match number(text, "a whole number")? {
                seats @ 2..=4u32 => self.seats = Some(seats as u8),
                seats => return Err(Error::new(format!("it is from 2 to 4, not {seats}"))),
            },
            "name" => self.name = text.into(),
            "host" => {
                let any = text.parse().map(|port| (Ipv4Addr::UNSPECIFIED, port).into());
                let address =
                    any.ok().or(text.parse().ok()).filter(|at: &SocketAddr| at.port() > 0);
                let what =
                    format!("it takes a port from 1 to 65535, or ADDRESS:PORT, not `{text}`");
                self.side = Some(Side::Host(address.ok_or(Error::new(what))?));
            }
            "join" => match text.rsplit_once(':').map(|(name, port)| (name, port.parse::<u16>())) {
                Some((name, Ok(1..))) if !name.is_empty() => {
                    self.side = Some(Side::Join(text.into()))
                }
                _ => return Err(Error::new(format!("it takes ADDRESS:PORT, not `{text}`"))),
            },
            "delay" => match number(text, "a whole number")? {
                delay @ ..=LONGEST_DELAY => self.delay = Some(delay),
                delay => {
                    return Err(Error::new(format!("it is at most {LONGEST_DELAY}, not {delay}")));
                }
            },
            _ => unreachable!("each of FLAGS is dealt with"),
        }
        Ok(())
    }

    fn check(&self) -> Result {
        let in_a_take = [("input", self.input.is_some()), ("seed", self.seed.is_some())];
        let given = in_a_take.iter().filter(|flag| flag.1).map(|flag| flag.0);
        if let Some(name) = given.chain(self.own.iter().map(|flag| flag.0.as_str())).next()
            && self.replay.is_some()
        {
            return Err(Error::new(format!(
                "`--{name}` cannot go with `--replay`: the take has its own"
            )));
        }
        if self.resume.is_some() && (self.replay.is_some() || self.verify) {
            return Err(Error::new("`--resume` cannot go with `--replay` or `--verify`"));
        }
        if self.side.is_some() && (self.replay.is_some() || self.resume.is_some() || self.verify) {
            return Err(Error::new("a match cannot go with `--replay`, `--resume` or `--verify`"));
        }
        if self.code.is_some() && self.side.is_none() {
            return Err(Error::new("`--code` goes with `--host`, `--join` or `--relay`"));
        }
        if cfg!(feature = "net")
            && self.seats.is_some()
            && matches!(self.side, None | Some(Side::Join(_)))
        {
            return Err(Error::new("`--seats` goes with `--host` or `--relay`"));
        }
        let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        for written in
            [&self.record, &self.screenshot, &self.sound, &self.video].into_iter().filter_map(real)
        {
            if [&self.input, &self.replay].into_iter().filter_map(real).any(|read| read == written)
            {
                return Err(Error::new(format!(
                    "`{}` would be written over while it is being played",
                    written.display()
                )));
            }
        }
        Ok(())
    }
}

fn number<T: FromStr>(text: &str, what: &str) -> Result<T> {
    text.parse().map_err(|_| Error::new(format!("it takes {what}, not `{text}`")))
}

fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1);
    found.ok_or_else(|| {
        Error::new(format!(
            "unknown choice `{text}`{}",
            did_you_mean(text, choices.iter().map(|c| c.0))
        ))
    })
}
