//! Reading a take, and checking a run against it.

use crate::{Error, Result, console, files};
use retake_core::input::Event;
use retake_core::take::{Ending, Header, Moment, Take};
use retake_core::{Saves, Setup, Simulation};
use std::path::Path;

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
    let saves =
        (!setup.saves.is_empty()).then(|| (SAVES.to_owned(), setup.saves.to_text().into_bytes()));
    let networked = setup.networked.then(|| (NETWORKED.to_owned(), Vec::new()));
    Header {
        game: game.into(),
        tick_rate: setup.tick_rate,
        seed,
        start_data: flags.chain(saves).chain(networked).collect(),
    }
}

/// A take that is being played.
pub(super) struct Replay {
    /// The file's name, in quotes.
    name: String,
    take: Take,
}

impl Replay {
    /// Reads a take, and gives `setup` the flags and saves that it began with.
    pub fn open(path: &Path, game: &str, setup: &mut Setup) -> Result<Self> {
        let name = format!("`{}`", path.display());
        let refuse = |problem: String| Error::new(format!("{name} {problem}"));
        let bytes = files::read(path, MOST_TAKE_BYTES).map_err(files::cannot("read", path))?;
        let take = Take::read(&bytes).map_err(|problem| refuse(problem.to_string()))?;
        let theirs = &take.header.game;
        if theirs != game {
            return Err(refuse(format!("is a take of another game: {theirs:?}, not {game:?}")));
        }
        Self::apply(&take.header, setup).map_err(|problem| refuse(problem.to_string()))?;
        if take.ending == Ending::CutOff {
            console::warn(&format!(
                "{name} is cut off; its first {} ticks are whole, and will be played",
                take.ticks()
            ));
        }
        Ok(Self { name, take })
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
        setup.networked = data(NETWORKED).is_some();
        let saves = data(SAVES).map(|text| Saves::parse(&text)).transpose();
        let saves =
            saves.map_err(|problem| Error::new(format!("has saved data that {problem}")))?;
        setup.saves = saves.unwrap_or_default();
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.take.header.seed
    }

    pub fn ticks(&self) -> u64 {
        self.take.ticks()
    }

    pub fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        (0..).map_while(|tick| self.take.moment(tick))
    }

    pub fn events(&self, tick: u64) -> &[Event] {
        self.take.moment(tick).map_or(&[], |moment| moment.events)
    }

    /// Compares a tick's outcome, and the assets that it read, with the recording's.
    pub fn check(&self, tick: u64, checksum: u64, read: &[(String, u32)]) -> Result {
        for (asset, now) in read {
            if self.take.assets.iter().any(|(name, then)| name == asset && then != now) {
                console::warn(&format!("`{asset}` has changed since {} was recorded", self.name));
            }
        }
        match self.take.moment(tick) {
            Some(moment) if !moment.agrees_with(checksum) => Err(Error::new(format!(
                "the replay of {} went astray in tick {tick}: the game has changed since it was recorded, or \
                 depends on something other than its input and its seed, which `--verify` can find",
                self.name
            ))),
            _ => Ok(()),
        }
    }

    /// Fails if the game ended by itself before the take did.
    pub fn conclude(&self, simulation: &Simulation) -> Result {
        let (tick, all) = (simulation.view().tick(), self.take.ticks());
        match simulation.is_over() && tick < all {
            true => Err(Error::new(format!(
                "the replay of {} went astray: the game ended after {tick} of its {all} ticks",
                self.name
            ))),
            false => Ok(()),
        }
    }
}
