//! One run of a game: where each tick's input comes from, and where its effects go.

use super::launcher::Launcher;
use super::recording::Recording;
use super::replay::{Replay, header_of};
use super::{Painter, Sounds, sounds::Hearers, without_panic};
use crate::files::{self, AssetFolders, SaveFile};
use crate::options::Options;
use crate::tools::{History, Verifier, Video};
use crate::{Error, Game, Result, Scene};
use retake_core::assets::Assets;
use retake_core::input::{Event, Script};
use retake_core::{Saves, Simulation, Workers};
use std::hash::{BuildHasher, RandomState};
use std::{path::Path, sync::Arc};

mod second_process;
mod travel;

const MOST_SCRIPT_BYTES: u64 = 64 << 20;

pub(crate) struct Session {
    pub simulation: Simulation,
    pub assets: Arc<Assets>,
    pub workers: Workers,
    pub tick_rate: u32,
    launcher: Launcher,
    last_tick: Option<u64>,
    /// The input script, and what is left of it.
    whole_script: Option<Script>,
    script: Script,
    /// Whether nothing but the script could end the run.
    ends_with_script: bool,
    replay: Option<Replay>,
    recording: Recording,
    history: Option<History>,
    verifier: Option<Verifier>,
    /// The options again, if `--verify` came from the real command line and so the program can be run anew.
    second_process: Option<Options>,
    save_file: Option<SaveFile>,
    /// The saves as the last whole tick left them.
    saves: Saves,
    hearers: Hearers,
    video: Option<Video>,
    /// Whether the game has jumped in time since the driver last asked.
    jumped: bool,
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

        let take = options.replay.as_ref().or(options.resume.as_ref());
        // A take brings its own saves, which must not replace newer ones.
        let usual = || SaveFile::usual_folder(&game.name).filter(|_| !options.headless);
        let folder = options.saves.clone().or_else(usual).filter(|_| take.is_none());
        let save_file = folder.map(|folder| SaveFile::open(&folder, setup.saves.clone()));
        if let Some(file) = &save_file {
            setup.saves = file.saves().clone();
        }
        let saves = setup.saves.clone();
        let take = take.map(|path| Replay::open(path, &game.name, &mut setup)).transpose()?;
        // Short, so that it can be typed back in.
        let fresh = || RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000;
        let seed =
            take.as_ref().map(Replay::seed).or(options.seed).or(game.seed).unwrap_or_else(fresh);
        let (replay, resumed) = if options.replay.is_some() { (take, None) } else { (None, take) };

        let (sounds, workers, tick_rate) =
            (Sounds::default(), Workers::new(options.threads()), setup.tick_rate);
        let recording =
            Recording::new(options.record.as_deref(), header_of(&game.name, &setup, seed));
        let folders = AssetFolders::new(options.assets.as_deref(), sounds.clone());
        let launcher =
            Launcher::new(setup, scene, seed, folders, workers.clone(), game.history_budget);
        let (simulation, assets) = launcher.launch()?;
        let whole_script =
            options.input.as_ref().map(|path| read_script(path, &simulation)).transpose()?;
        let verifier =
            options.verify.then(|| Verifier::new(&simulation, launcher.launch()?.0)).transpose()?;
        let has_tools = !options.headless && !options.verify && (options.dev || game.dev_tools);
        let length = options.ticks.or(replay.as_ref().map(Replay::ticks));
        let film = |path| Video::new(path, Painter::new(game, workers.clone()), tick_rate, length);

        let mut session = Self {
            history: has_tools.then(|| History::new(&simulation, game.history_budget)),
            video: options.video.as_deref().map(film).transpose()?,
            hearers: sounds.hearers(options, tick_rate)?,
            last_tick: options.ticks,
            ends_with_script: options.headless && options.ticks.is_none() && whole_script.is_some(),
            script: whole_script.clone().unwrap_or_default(),
            second_process: (options.verify && game.args.is_none()).then(|| options.clone()),
            jumped: false,
            simulation,
            assets,
            workers,
            tick_rate,
            launcher,
            whole_script,
            replay,
            recording,
            verifier,
            save_file,
            saves,
        };
        resumed.into_iter().try_for_each(|take| session.resume(&take))?;
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        let tick = self.simulation.view().tick();
        self.simulation.is_over()
            || self.last_tick.is_some_and(|last| tick >= last)
            || self.replay.as_ref().is_some_and(|replay| tick >= replay.ticks())
            || (self.ends_with_script && self.script.is_finished())
    }

    /// Runs a tick on the player's events and the script's, or else on the replay's. It empties `events`.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> Result {
        let tick = self.simulation.view().tick();
        self.tick_silently(events)?;
        self.saves.clone_from(self.simulation.saves());
        // At most twice a second, in case a game saves in every tick.
        if let Some(file) = &mut self.save_file
            && tick.is_multiple_of(self.tick_rate.div_ceil(2).into())
        {
            file.store(&self.saves);
        }
        self.video
            .iter_mut()
            .try_for_each(|video| without_panic(|| video.follow(&mut self.simulation)))?;
        self.hearers.follow(self.simulation.audio())
    }

    /// Ends the scenes if the run went well, and closes every file however it went.
    pub fn finish<R>(&mut self, outcome: Result<R>) -> Result<R> {
        let outcome = outcome.and_then(|result| {
            self.replay.iter().try_for_each(|replay| replay.conclude(&self.simulation))?;
            without_panic(|| self.simulation.dispose())?;
            self.saves.clone_from(self.simulation.saves());
            if let Some(options) = &self.second_process
                && let Some(take) = self.recording.contents()?
            {
                self.verify_in_new_process(&take, options.assets.as_deref())?;
            }
            Ok(result)
        });
        self.save_file.iter_mut().for_each(|file| file.store(&self.saves));
        let others = [self.hearers.finish(), self.video.take().map_or(Ok(()), Video::finish)];
        match outcome {
            Ok(result) => {
                self.recording.finish().and(others.into_iter().collect()).map(|()| result)
            }
            Err(error) => Err(self.recording.finish_after(
                error,
                self.replay.is_none(),
                self.verifier.is_some(),
            )),
        }
    }

    /// A tick with its take and its history, but no sound or saving.
    fn tick_silently(&mut self, events: &mut Vec<Event>) -> Result {
        let tick = self.simulation.view().tick();
        self.branch()?;
        match &self.replay {
            Some(replay) => replay.events(tick).clone_into(events),
            None => self.script.play(tick, self.simulation.view().input(), events),
        }
        self.recording.begin_tick(events)?;
        let ran = without_panic(|| match &mut self.verifier {
            Some(verifier) => verifier.tick(&mut self.simulation, events),
            None => self.simulation.tick(events),
        });
        ran.map_err(|error| Error::new(format!("in tick {tick}: {error}")))?;

        let (checksum, read) = (self.simulation.checksum(), self.assets.newly_read());
        self.history
            .iter_mut()
            .for_each(|history| history.note(events, checksum, &self.simulation));
        events.clear();
        self.recording.end_tick(checksum, &read)?;
        let checked = self.replay.iter().try_for_each(|replay| replay.check(tick, checksum, &read));
        checked.or_else(|error| self.report(tick).and(Err(error)))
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
