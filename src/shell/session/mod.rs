//! One run of a game: where each tick's input comes from, and where its effects go.

use super::launcher::Launcher;
use super::recording::Recording;
use super::replay::{Replay, header_of};
use super::{Warnings, sound_outputs::SoundOutputs, watchdog, without_panic};
use crate::files::Sounds;
use crate::files::{self, AssetFiles, SaveFile};
use crate::options::Options;
use crate::painter::Painter;
use crate::tools::{History, Verifier, Video};
use crate::{Error, Game, Result};
use network::Network;
use retake_core::assets::Assets;
use retake_core::input::{Event, PlayerId, Rumbles, Script};
use retake_core::sound::{Cues, Sound};
use retake_core::{FirstScene, Saves, Simulation, Workers};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg_attr(not(feature = "net"), path = "no_network.rs")]
mod network;
mod second_process;
mod travel;

const MOST_SCRIPT_BYTES: u64 = 64 << 20;
/// Summing so many actors takes some microseconds, which buys a take that names the very tick.
const FEW_ACTORS: usize = 1000;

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
    pub replay: Option<Replay>,
    pub network: Option<Network>,
    recording: Recording,
    history: Option<History>,
    verifier: Option<Verifier>,
    /// The options again, if `--verify` came from the real command line and so the program can be run anew.
    second_process: Option<Options>,
    expected: Option<second_process::Expected>,
    save_file: Option<SaveFile>,
    /// The saves as the last whole tick left them.
    saves: Saves,
    ticks_unstored: u32,
    sound_outputs: SoundOutputs,
    /// Those that no gamepad has been given yet.
    rumbles: Rumbles,
    warnings: Warnings,
    video: Option<Video>,
    /// Whether the game has jumped in time since the driver last asked.
    jumped: bool,
}

impl Session {
    /// Reads what the run needs and starts its first scene. No file is written until that is done.
    pub fn start(game: &Game, options: &Options, scene: FirstScene) -> Result<Self> {
        game.check()?;
        let (mut setup, activity) = (game.setup.clone(), Arc::default());
        (setup.activity, setup.warns_of_mistakes) =
            (Arc::clone(&activity), options.dev || game.dev_tools);
        watchdog::watch(&activity);
        let given =
            |name: &str| options.own.iter().rfind(|flag| flag.0 == name).map(|flag| flag.1.clone());
        setup.flags =
            game.flags.iter().map(|flag| (flag.name.clone(), given(&flag.name))).collect();

        let take = options.replay.as_ref().or(options.resume.as_ref());
        // A replay or a host brings its own saves, which must not replace this machine's.
        let own_saves = options.replay.is_none() && !network::only_joins(options);
        let usual = || SaveFile::usual_folder(&game.id).filter(|_| !options.headless);
        let folder = options.saves.clone().or_else(usual).filter(|_| own_saves);
        let save_file = folder.map(|folder| SaveFile::open(&folder, setup.saves.values()));
        let values = save_file.as_ref().map_or(&**setup.saves.values(), SaveFile::values).clone();
        setup.saves = Saves::new(values.clone());
        let sounds = Sounds::default();
        let files = AssetFiles::new(options.assets.as_deref(), sounds.clone())?;
        let open = |path: &PathBuf| Replay::open(path, &game.name, &mut setup, values);
        let take = take.map(open).transpose()?;
        // Short, so that it can be typed back in.
        let fresh = || RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000_000;
        let theirs = take.as_ref().map(Replay::seed);
        let seed = theirs.or(options.seed).or(game.seed).unwrap_or_else(fresh);
        let (replay, resumed) = if options.replay.is_some() { (take, None) } else { (None, take) };

        let network = Network::open(game, options, &mut setup, &scene, &files, seed)?;
        let (workers, tick_rate) = (Workers::new(options.threads()), setup.tick_rate);
        let (header, saves) = (header_of(&game.name, &setup, seed), setup.saves.clone());
        let launcher =
            Launcher::new(setup, scene, seed, files, workers.clone(), game.history_budget);
        let (simulation, assets) = launcher.launch()?;
        let recording = Recording::new(options.record.as_deref(), header, saves.clone());
        watchdog::give_take(&activity, recording.so_far());
        let painter = || Painter::new(game, workers.clone());
        let whole_script =
            options.input.as_ref().map(|path| read_script(path, &simulation)).transpose()?;
        let verifier = options
            .verify
            .then(|| Verifier::new(&simulation, launcher.launch()?.0, painter()))
            .transpose()?;
        let can_travel = !options.headless && !options.verify && network.is_none();
        let has_tools = can_travel && (options.dev || game.dev_tools);
        let film = |path| Video::new(path, painter(), tick_rate);
        let can_run_anew = game.args.is_none() && cfg!(not(target_family = "wasm"));

        let mut session = Self {
            history: has_tools.then(|| History::new(&simulation, game.history_budget)),
            video: options.video.as_deref().map(film).transpose()?,
            sound_outputs: SoundOutputs::new(sounds, options, tick_rate)?,
            last_tick: options.ticks,
            ends_with_script: options.headless && options.ticks.is_none() && whole_script.is_some(),
            script: whole_script.clone().unwrap_or_default(),
            second_process: (options.verify && can_run_anew).then(|| options.clone()),
            expected: second_process::Expected::if_asked(painter)?,
            rumbles: Rumbles::default(),
            warnings: Warnings::default(),
            jumped: false,
            ticks_unstored: 0,
            simulation,
            assets,
            workers,
            tick_rate,
            launcher,
            whole_script,
            replay,
            network,
            recording,
            verifier,
            save_file,
            saves,
        };
        resumed.into_iter().try_for_each(|take| session.resume(&take))?;
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        if let Some(network) = &self.network {
            return network.is_over();
        }
        let tick = self.simulation.view().tick();
        self.simulation.is_over()
            || self.last_tick.is_some_and(|last| tick >= last)
            || self.replay.as_ref().is_some_and(|replay| tick >= replay.ticks())
            || (self.ends_with_script && self.script.is_finished())
    }

    /// The tick at which the run will end, if that is known.
    pub fn length(&self) -> Option<u64> {
        let script = self.whole_script.as_ref().filter(|_| self.ends_with_script);
        self.last_tick.or(self.replay.as_ref().map(Replay::ticks)).or(script.map(Script::length))
    }

    /// In a match, the player at this machine.
    pub fn local_player(&self) -> Option<PlayerId> {
        self.network.as_ref().map(Network::local_player)
    }

    /// Whether a match is holding the game still.
    pub fn is_held(&self) -> bool {
        self.network.as_ref().is_some_and(|network| !network.is_moving())
    }

    /// Game time for each unit of real time.
    pub fn speed(&self) -> f64 {
        f64::from(self.simulation.window().speed)
            * self.network.as_ref().map_or(1.0, Network::speed)
    }

    /// Runs a tick on the player's events and the script's, or else on the replay's. It takes the
    /// events that it uses out of `events`.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> Result {
        if self.network.is_some() { self.tick_match(events) } else { self.tick_alone(events) }
    }

    fn tick_alone(&mut self, events: &mut Vec<Event>) -> Result {
        self.tick_silently(events)?;
        self.note_saves(&self.simulation.saves().clone());
        self.film()?;
        self.rumbles.extend(self.simulation.rumbles());
        self.sound(None)
    }

    /// The shakes that have been asked for since the last call. Going through time asks for none.
    #[cfg(any(test, feature = "gamepad"))]
    pub fn take_rumbles(&mut self) -> Rumbles {
        std::mem::take(&mut self.rumbles)
    }

    /// Hands on the last tick's sound, with other effects in place of its own if they are given.
    fn sound(&mut self, cues: Option<&[Sound]>) -> Result {
        self.warnings.show_new(&self.simulation);
        let audio = self.simulation.audio();
        self.sound_outputs.follow(audio, cues.unwrap_or(audio.cues()))
    }

    /// Says at what share of the game's own speed it is being run. At 0, it is silent.
    pub fn set_sound_speed(&mut self, speed: f64) {
        self.sound_outputs.set_speed(speed, self.simulation.audio());
    }

    /// Stores them at most twice a second, in case a game saves in every tick.
    fn note_saves(&mut self, saves: &Saves) {
        self.saves.clone_from(saves);
        if self.ticks_unstored == 0 {
            self.store_saves();
        }
        self.ticks_unstored = (self.ticks_unstored + 1) % self.tick_rate.div_ceil(2);
    }

    fn film(&mut self) -> Result {
        let mut videos = self.video.iter_mut();
        videos.try_for_each(|video| without_panic(|| video.follow(&mut self.simulation)))
    }

    pub fn store_saves(&mut self) {
        self.save_file.iter_mut().for_each(|file| file.store(&self.saves));
    }

    #[cfg(target_family = "wasm")]
    pub fn take_so_far(&self) -> super::TakeSoFar {
        self.recording.so_far()
    }

    /// Ends the scenes if the run went well, and closes every file however it went.
    pub fn finish<R>(&mut self, outcome: Result<R>) -> Result<R> {
        let left = self.leave_match();
        let outcome = outcome.and_then(|result| {
            left?;
            without_panic(|| self.simulation.dispose())?;
            self.saves.clone_from(self.simulation.saves());
            self.verifier
                .iter_mut()
                .try_for_each(|it| without_panic(|| it.finish(&self.simulation)))?;
            if let (Some(options), Some(verifier)) = (&self.second_process, &self.verifier)
                && let Some(take) = self.recording.contents()?
            {
                self.verify_in_new_process(verifier, &take, options.assets.as_deref())?;
            }
            self.judge_match().map(|()| result)
        });
        self.store_saves();
        let others = [self.sound_outputs.finish(), self.video.take().map_or(Ok(()), Video::finish)];
        match outcome {
            Ok(result) => {
                let closed = self.recording.finish().and(others.into_iter().collect::<Result>());
                closed.map(|()| result)
            }
            Err(error) => {
                let earlier =
                    self.judge_replay(None).err().map(|astray| format!("{astray}\nThen, "));
                let error = Error::new(format!("{}{error}", earlier.unwrap_or_default()));
                let (is_new, verifying) = (self.replay.is_none(), self.verifier.is_some());
                Err(self.recording.finish_after(error, is_new, verifying))
            }
        }
    }

    /// Fails if this is a replay, and it has gone differently from its take.
    pub fn judge_replay(&self, rewritten: Option<&Path>) -> Result {
        self.replay.iter().try_for_each(|replay| replay.verdict(&self.simulation, rewritten))
    }

    /// A tick with its take and its history, but no sound or saving.
    fn tick_silently(&mut self, events: &mut Vec<Event>) -> Result {
        let tick = self.simulation.view().tick();
        self.branch()?;
        match &self.replay {
            Some(replay) => replay.events(tick).clone_into(events),
            None => self.script.play(tick, &self.simulation.view().input(), events),
        }
        self.recording.begin_tick(events)?;
        let ran = without_panic(|| match &mut self.verifier {
            Some(verifier) => verifier.tick(&mut self.simulation, events),
            None => self.simulation.tick(events),
        });
        ran.map_err(|error| Error::new(format!("in tick {tick}: {error}")))?;

        let checksum = self.needs_checksum(tick).then(|| self.simulation.checksum());
        let read = self.assets.newly_read();
        if let Some((history, checksum)) = self.history.as_mut().zip(checksum) {
            history.note(events, checksum, &self.simulation);
        }
        events.clear();
        self.recording.end_tick(checksum, &read)?;
        let checked = self.replay.as_mut().zip(checksum);
        let agrees = checked.is_none_or(|(replay, checksum)| replay.check(tick, checksum, &read));
        self.report_if_astray(tick, agrees)
    }

    /// With nothing to read it but the take that is kept in case, a large scene is summed once a second.
    fn needs_checksum(&self, tick: u64) -> bool {
        self.recording.is_wanted()
            || self.replay.is_some()
            || self.history.is_some()
            || self.verifier.is_some()
            || self.simulation.actor_count() <= FEW_ACTORS
            || tick.is_multiple_of(self.tick_rate.into())
    }
}

fn read_script(path: &Path, simulation: &Simulation) -> Result<Script> {
    let text = files::read_text(path, MOST_SCRIPT_BYTES).map_err(files::cannot("read", path))?;
    if text.contains('\0') {
        let why = "it is not UTF-8 text; if it is a take, play it with `--replay`";
        return Err(files::cannot("read", path)(why));
    }
    Script::parse(&text, &path.display().to_string(), &simulation.view().input())
}
