//! Reading a take, and checking a run against it.

use crate::{Error, Result, console, files};
use retake_core::input::Event;
use retake_core::saves::{self, Saves, Values};
use retake_core::take::{Ending, Header, RecordedTick, Take};
use retake_core::{Setup, Simulation};
use std::{path::Path, sync::Arc};

/// Some weeks of play.
const MOST_TAKE_BYTES: u64 = 256 << 20;
/// The names of start data. A flag's is the flag itself, dashes and all.
const SAVES: &str = "saves";
const NETWORKED: &str = "networked";

pub(super) fn header_of(game: &str, setup: &Setup, seed: u64) -> Header {
    let flags = setup
        .flags
        .iter()
        .filter_map(|(name, value)| Some((format!("--{name}"), value.clone()?.into_bytes())));
    let seats = || Vec::from_iter(setup.seats().map(|seats| seats as u8));
    let networked = setup.networked.then(|| (NETWORKED.to_owned(), seats()));
    Header {
        game: game.into(),
        tick_rate: setup.tick_rate,
        seed,
        start_data: flags.chain(networked).collect(),
    }
}

/// A take that is being played.
#[derive(Clone)]
pub(crate) struct Replay {
    /// The file's name, in quotes.
    name: String,
    take: Arc<Take>,
    /// The first tick that has turned out differently.
    differs_from: Option<u64>,
}

impl Replay {
    /// Reads a take, and gives `setup` the flags and saves that it began with. Under the keys that it
    /// never read, the saves are the `others`.
    pub fn open(path: &Path, game: &str, setup: &mut Setup, others: Values) -> Result<Self> {
        let name = format!("`{}`", path.display());
        let refuse = |problem: String| Error::new(format!("{name} {problem}"));
        let bytes = files::read(path, MOST_TAKE_BYTES).map_err(files::cannot("read", path))?;
        let take = Take::read(&bytes).map_err(|problem| refuse(problem.to_string()))?;
        let theirs = &take.header.game;
        if theirs != game {
            return Err(refuse(format!("is a take of another game: {theirs:?}, not {game:?}")));
        }
        Self::apply(&take.header, setup).map_err(|problem| refuse(problem.to_string()))?;
        if let Some(reads) = &take.saved {
            let values = with_reads(others, reads);
            let damaged = |why| refuse(format!("has saved data that is damaged ({why})"));
            setup.saves = Saves::new(values.map_err(damaged)?);
        }
        if take.ending == Ending::CutOff {
            console::warn(&format!(
                "{name} is cut off; its first {} ticks are whole, and will be played",
                take.ticks()
            ));
        }
        Ok(Self { name, take: Arc::new(take), differs_from: None })
    }

    /// Gives `setup` what a run began with. The error completes a sentence about that run.
    pub fn apply(Header { tick_rate, start_data, .. }: &Header, setup: &mut Setup) -> Result {
        if *tick_rate != setup.tick_rate {
            let own = setup.tick_rate;
            return Err(Error::new(format!(
                "has {tick_rate} ticks a second, and this game has {own}"
            )));
        }
        let data = |key: &str| {
            let found = start_data.iter().find(|data| data.0 == key);
            found.map(|data| String::from_utf8_lossy(&data.1))
        };
        for (flag, value) in &mut setup.flags {
            *value = data(&format!("--{flag}")).map(String::from);
        }
        // A match from before each player had devices of their own gives no number of seats.
        match data(NETWORKED).as_deref().map(str::as_bytes) {
            Some(&[seats @ 2..=4]) if cfg!(feature = "net") => setup.seat(seats.into()),
            Some([_, ..]) => {
                return Err(Error::new("is of a match, and needs Retake's feature `net`"));
            }
            networked => setup.networked = networked.is_some(),
        }
        let saves = data(SAVES).map(|text| saves::parse(&text)).transpose();
        let saves =
            saves.map_err(|problem| Error::new(format!("has saved data that {problem}")))?;
        setup.saves = Saves::new(saves.unwrap_or_default());
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.take.header.seed
    }

    pub fn ticks(&self) -> u64 {
        self.take.ticks()
    }

    pub fn recorded_ticks(&self) -> impl Iterator<Item = RecordedTick<'_>> {
        (0..).map_while(|tick| self.take.tick(tick))
    }

    pub fn events(&self, tick: u64) -> &[Event] {
        self.take.tick(tick).map_or(&[], |recorded| recorded.events)
    }

    /// Compares a tick's outcome, and the assets that it read, with the recording's. False for the
    /// first tick that differs.
    pub fn check(&mut self, tick: u64, checksum: u64, read: &[(String, u32)]) -> bool {
        for (asset, now) in read {
            if self.take.assets.iter().any(|(name, then)| name == asset && then != now) {
                console::warn(&format!("`{asset}` has changed since {} was recorded", self.name));
            }
        }
        let agrees = self.take.tick(tick).is_none_or(|recorded| recorded.agrees_with(checksum));
        if agrees || self.differs_from.is_some() {
            return true;
        }
        self.differs_from = Some(tick);
        console::warn(&format!(
            "from tick {tick} the game differs from {}; it plays on",
            self.name
        ));
        false
    }

    /// Fails if a tick has differed, or the game ended by itself before the take did.
    /// `rewritten` is where the run has been recorded.
    pub fn verdict(&self, simulation: &Simulation, rewritten: Option<&Path>) -> Result {
        let (last, all) = (simulation.view().tick(), self.take.ticks());
        let when = self.differs_from.map(|tick| format!(" in tick {tick}")).unwrap_or_default();
        let cause = match self.take.corrections_since() {
            _ if when.is_empty() && !(simulation.is_over() && last < all) => return Ok(()),
            [] => String::new(),
            corrections => format!(
                "it was recorded under version {} of Retake's rules, which have since been \
                 corrected so that {}. If that is not the cause, ",
                self.take.rules,
                corrections.join(", and ")
            ),
        };
        let ending = match simulation.is_over() && last < all {
            true => format!(", and the game ended after {last} of its {all} ticks"),
            false => String::new(),
        };
        let remedy = match rewritten {
            Some(path) => format!("The take has been written anew, as {}", path.display()),
            None => "With `--record FILE`, the take is written anew".into(),
        };
        Err(Error::new(format!(
            "the replay of {} went astray{when}{ending}: {cause}the game has changed since it was \
             recorded, or depends on something other than its input and its seed, which `--verify` \
             can find. {remedy}",
            self.name
        )))
    }
}

fn with_reads(mut values: Values, reads: &[(String, String)]) -> serde_json::Result<Values> {
    for (key, json) in reads {
        match json.is_empty() {
            true => values.remove(key),
            false => values.insert(key.clone(), Arc::new(serde_json::from_str(json)?)),
        };
    }
    Ok(values)
}
