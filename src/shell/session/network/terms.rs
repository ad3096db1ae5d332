//! What all the sides of a match must have alike, and starting the game once they have gathered.

use crate::files::AssetFiles;
use crate::options::Options;
use crate::shell::launcher::Launcher;
use crate::shell::recording::Recording;
use crate::shell::replay::{Replay, header_of};
use crate::shell::{Session, watchdog};
use crate::{Error, Game, Result};
use retake_core::saves::{self, Values};
use retake_core::take::{Header, RULES_VERSION, Take, TakeWriter};
use retake_core::{FirstScene, Saves, Setup, assets::fingerprint};
use std::path::PathBuf;

/// The name of start data that stands for the game's size and controls.
const BUILD: &str = "build";

/// What it takes to start the game afresh.
pub(super) struct Terms {
    name: String,
    /// With this side's own flags and saves.
    own: Setup,
    given_seed: Option<u64>,
    /// With the host's flags, and its seed.
    agreed: (Setup, u64),
    scene: FirstScene,
    files: AssetFiles,
    pub match_saves: Vec<String>,
    record: Option<PathBuf>,
}

impl Terms {
    pub fn new(
        game: &Game,
        options: &Options,
        setup: &Setup,
        scene: &FirstScene,
        files: &AssetFiles,
        seed: u64,
    ) -> Self {
        Self {
            name: game.name.clone(),
            own: setup.clone(),
            given_seed: options.seed,
            agreed: (setup.clone(), seed),
            scene: scene.clone(),
            files: files.clone(),
            match_saves: game.match_saves.clone(),
            record: options.record.clone(),
        }
    }

    /// They are written as a take with no ticks, which lists every asset.
    pub fn offer(&self) -> Result<Vec<u8>> {
        let mut header = header_of(&self.name, &self.own, self.agreed.1);
        header.start_data.push(self.build());
        let mut offer = TakeWriter::new(Vec::new(), &header)?;
        self.files.fingerprints().iter().try_for_each(|(name, print)| offer.asset(name, *print))?;
        Ok(offer.finish()?)
    }

    /// The error completes a sentence about the host's game.
    pub fn agree(&mut self, offer: &[u8]) -> Result {
        let (offer, mut setup) = (Take::read(offer)?, self.own.clone());
        let Header { game: theirs, seed, start_data, .. } = &offer.header;
        if *theirs != self.name {
            return Err(Error::new(format!("is {theirs:?}, not {:?}", self.name)));
        }
        Replay::apply(&offer.header, &mut setup)?;
        let differs = |(name, own): &(String, u32)| {
            offer.assets.iter().any(|(theirs, print)| theirs == name && print != own)
        };
        let mut flags = self.own.flags.iter().zip(&setup.flags);
        Err(Error::new(if offer.rules != RULES_VERSION {
            "has another version of Retake".into()
        } else if !start_data.contains(&self.build()) {
            "is another build, whose size or controls differ".into()
        } else if let Some((name, _)) = self.files.fingerprints().into_iter().find(differs) {
            format!("has another `{name}`")
        } else if let Some(own) = self.given_seed.filter(|own| own != seed) {
            format!("has the seed {seed}, not {own}")
        } else if let Some(((name, _), _)) =
            flags.find(|(own, theirs)| own.1.is_some() && own != theirs)
        {
            format!("was not started with the same `--{name}`")
        } else {
            self.agreed = (setup, *seed);
            return Ok(());
        }))
    }

    pub fn own_saves(&self) -> Values {
        (**self.own.saves.values()).clone()
    }

    fn build(&self) -> (String, Vec<u8>) {
        let mut text = format!("{} {}", self.own.screen.x as u32, self.own.screen.y as u32);
        for controls in &self.own.controls {
            for name in controls.names() {
                text.extend(
                    controls.buttons(name).iter().map(|button| format!(" {name} {button}")),
                );
            }
        }
        (BUILD.into(), fingerprint(text.as_bytes()).to_le_bytes().into())
    }
}

pub(super) fn shared_saves(data: &[u8]) -> Result<Values> {
    saves::parse(&String::from_utf8_lossy(data))
        .map_err(|problem| Error::new(format!("the host's game has saved data that {problem}")))
}

impl Session {
    /// Puts the match's game in place of the one that stood behind the waiting room.
    pub(super) fn start_afresh(&mut self, players: usize, values: Values) -> Result {
        let Some(terms) = self.network.as_ref().map(|network| &network.terms) else {
            return Ok(());
        };
        let (mut setup, seed) = terms.agreed.clone();
        setup.seat(players);
        setup.saves = Saves::new(values);
        self.saves = setup.saves.clone();
        let header = header_of(&terms.name, &setup, seed);
        self.recording = Recording::new(terms.record.as_deref(), header, self.saves.clone());
        watchdog::give_take(&setup.activity, self.recording.so_far());
        let (scene, files) = (terms.scene.clone(), terms.files.clone());
        // A match has no history.
        self.launcher = Launcher::new(setup, scene, seed, files, self.workers.clone(), 0);
        (self.simulation, self.assets) = self.launcher.launch()?;
        Ok(())
    }
}
