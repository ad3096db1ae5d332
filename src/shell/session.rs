//! One run of a game: where each tick's input comes from, and where its effects go.

use super::replay::{Recording, Replay, header_of};
use super::{Sounds, sounds::Hearers, without_panic};
use crate::files::{self, AssetFolders, SaveFile};
use crate::options::Options;
use crate::{Error, Game, Result, Scene};
use retake_core::assets::Assets;
use retake_core::input::{Event, Script};
use retake_core::{Saves, Simulation, Workers};
use std::hash::{BuildHasher, RandomState};
use std::{path::Path, sync::Arc};

const MOST_SCRIPT_BYTES: u64 = 64 << 20;

pub(crate) struct Session {
    pub simulation: Simulation,
    pub assets: Arc<Assets>,
    pub workers: Workers,
    pub tick_rate: u32,
    last_tick: Option<u64>,
    script: Script,
    /// Whether nothing but the script could end the run.
    ends_with_script: bool,
    replay: Option<Replay>,
    recording: Option<Recording>,
    save_file: Option<SaveFile>,
    /// The saves as the last whole tick left them.
    saves: Saves,
    hearers: Hearers,
}

impl Session {
    /// Reads what the run needs and starts its first scene. No file is written until that is done.
    pub fn start(game: &Game, options: &Options, scene: impl Scene) -> Result<Self> {
        game.check()?;
        let mut setup = game.setup.clone();
        let given =
            |name: &str| options.own.iter().rfind(|flag| flag.0 == name).map(|flag| flag.1.clone());
        setup.flags =
            game.flags.iter().map(|flag| (flag.name.clone(), given(&flag.name))).collect();

        let replay = options
            .replay
            .as_ref()
            .map(|path| Replay::open(path, &game.name, &mut setup))
            .transpose()?;
        let usual = || SaveFile::usual_folder(&game.name).filter(|_| !options.headless);
        let folder = options.saves.clone().or_else(usual).filter(|_| replay.is_none());
        let save_file = folder.map(|folder| SaveFile::open(&folder, setup.saves.clone()));
        if let Some(file) = &save_file {
            setup.saves = file.saves().clone();
        }
        // Short, so that it can be typed back in.
        let fresh = || RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000;
        let seed =
            replay.as_ref().map(Replay::seed).or(options.seed).or(game.seed).unwrap_or_else(fresh);

        let (sounds, workers) = (Sounds::default(), Workers::new(options.threads()));
        let assets =
            Arc::new(Assets::new(AssetFolders::new(options.assets.as_deref(), sounds.clone())));
        let (header, saves, tick_rate) =
            (header_of(&game.name, &setup, seed), setup.saves.clone(), setup.tick_rate);
        let simulation =
            without_panic(|| Simulation::new(setup, scene, seed, assets.clone(), workers.clone()))?;
        let script =
            options.input.as_ref().map(|path| read_script(path, &simulation)).transpose()?;
        Ok(Self {
            simulation,
            assets,
            workers,
            tick_rate,
            last_tick: options.ticks,
            ends_with_script: options.headless && options.ticks.is_none() && script.is_some(),
            script: script.unwrap_or_default(),
            replay,
            hearers: sounds.hearers(options, tick_rate)?,
            recording: options.record.as_deref().map(|path| Recording::new(path, header)),
            save_file,
            saves,
        })
    }

    pub fn is_over(&self) -> bool {
        let tick = self.simulation.view().tick();
        self.simulation.is_over()
            || self.last_tick.is_some_and(|last| tick >= last)
            || self.replay.as_ref().is_some_and(|replay| replay.is_finished(tick))
            || (self.ends_with_script && self.script.is_finished())
    }

    /// Runs a tick on the player's events and the script's, or else on the replay's. It empties `events`.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> Result {
        let tick = self.simulation.view().tick();
        match &self.replay {
            Some(replay) => replay.events(tick).clone_into(events),
            None => self.script.play(tick, self.simulation.view().input(), events),
        }
        self.recording.iter_mut().try_for_each(|recording| recording.begin_tick(events))?;
        let ran = without_panic(|| self.simulation.tick(events));
        events.clear();
        ran.map_err(|error| Error::new(format!("in tick {tick}: {error}")))?;

        let read = self.assets.newly_read();
        if self.recording.is_some() || self.replay.is_some() {
            let checksum = self.simulation.checksum();
            self.recording
                .iter_mut()
                .try_for_each(|recording| recording.end_tick(checksum, &read))?;
            self.replay.iter().try_for_each(|replay| replay.check(tick, checksum, &read))?;
        }
        self.saves.clone_from(self.simulation.saves());
        // At most twice a second, in case a game saves in every tick.
        if let Some(file) = &mut self.save_file
            && tick.is_multiple_of(self.tick_rate.div_ceil(2).into())
        {
            file.store(&self.saves);
        }
        self.hearers.follow(self.simulation.audio())
    }

    /// Ends the scenes if the run went well, and closes every file however it went.
    pub fn finish<R>(&mut self, outcome: Result<R>) -> Result<R> {
        let outcome = outcome.and_then(|result| {
            self.replay.iter().try_for_each(|replay| replay.conclude(&self.simulation))?;
            without_panic(|| self.simulation.dispose())?;
            self.saves.clone_from(self.simulation.saves());
            Ok(result)
        });
        self.save_file.iter_mut().for_each(|file| file.store(&self.saves));
        let ran = outcome.is_ok();
        let recorded = self.recording.take().map_or(Ok(()), |recording| recording.finish(ran));
        let heard = self.hearers.finish();
        outcome.and_then(|result| recorded.and(heard).map(|()| result))
    }
}

fn read_script(path: &Path, simulation: &Simulation) -> Result<Script> {
    let text = files::read_text(path, MOST_SCRIPT_BYTES).map_err(files::cannot("read", path))?;
    if text.contains('\0') {
        let why = "it is not UTF-8 text; if it is a take, play it with `--replay`";
        return Err(files::cannot("read", path)(why));
    }
    Script::parse(&text, &path.display().to_string(), simulation.view().input())
}
