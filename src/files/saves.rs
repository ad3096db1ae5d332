//! The save file. Whatever goes wrong with it, the game goes on and nothing that was there is lost.

use super::system;
use crate::console;
use retake_core::saves::{self, Miss, Saves, Unusable, Values};
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_BYTES: u64 = 16 << 20;
/// Lists within lists. The reader of JSON gives up at 128.
const DEEPEST: usize = 100;
/// If the file cannot be written, it is tried again without each new value that has more bytes.
const LARGE: usize = 64 << 10;

pub(crate) struct SaveFile {
    path: PathBuf,
    /// The game's values when they were last stored. Only what differs from these is written, so
    /// whatever another copy of the game has saved meanwhile stays.
    stored: Values,
    /// The game's values when there was last nothing more to do about them.
    settled: Arc<Values>,
    /// The file of values that this run has had to set aside, and those.
    aside: Option<(PathBuf, Values)>,
    warnings: BTreeSet<String>,
}

impl SaveFile {
    /// Where a game keeps its data on this platform.
    pub fn usual_folder(game: &str) -> Option<PathBuf> {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let name: String = game.to_lowercase().chars().map(safe).collect();
        Some(system::data_folder()?.join("retake").join(name))
    }

    /// Reads the file in a folder. With no usable file, the values are `otherwise`.
    pub fn open(folder: &Path, otherwise: &Values) -> Self {
        let (stored, settled, aside, warnings) = Default::default();
        let mut file = Self { path: folder.join("saves.json"), stored, settled, aside, warnings };
        let found = file.read().unwrap_or_else(|error| {
            file.warn_of(error);
            None
        });
        file.stored = found.unwrap_or_else(|| otherwise.clone());
        file
    }

    pub fn values(&self) -> &Values {
        &self.stored
    }

    /// Goes on from a game that has caught up with a take. That may be old, or somebody else's, so
    /// what it has saved on the way is stored only under keys that the file lacks.
    pub fn resume_from(&mut self, saves: &Saves) {
        let own = std::mem::replace(&mut self.stored, (**saves.values()).clone());
        self.stored.retain(|key, _| own.contains_key(key) || saves.is_from_start(key));
    }

    /// Writes what has changed. A failure is reported once, and tried again next time.
    pub fn store(&mut self, saves: &Saves) {
        if !Arc::ptr_eq(saves.values(), &self.settled) {
            match self.merge(saves) {
                Ok(()) => self.settled = saves.values().clone(),
                Err(error) => self.warn_of(error),
            }
        }
    }

    fn merge(&mut self, saves: &Saves) -> io::Result<()> {
        let now = saves.values();
        let keys = now.keys().chain(self.stored.keys().filter(|key| !now.contains_key(*key)));
        let changed = keys.filter(|key| now.get(*key) != self.stored.get(*key));
        let size = |key: &str| now.get(key).map_or(0, |value| value.to_string().len());
        let mut changes: Vec<_> = changed.map(|key| (size(key), key.clone())).collect();
        changes.retain(|(_, key)| {
            let is_too_deep = now.get(key).is_some_and(|value| depth(value) > DEEPEST);
            if is_too_deep {
                self.refuse(key, &format!("it has lists more than {DEEPEST} deep"));
            }
            !is_too_deep
        });
        if changes.is_empty() {
            return Ok(());
        }
        changes.sort();

        let _lock = system::lock(&self.path.with_file_name("saves.lock"))?;
        let old = self.read()?.unwrap_or_else(|| self.stored.clone());
        for (_, key) in &changes {
            self.set_aside(key, &old, saves)?;
        }
        // A value that there is no room for must not keep the others out.
        loop {
            let mut new = old.clone();
            let wanted = changes.iter().filter(|(_, key)| saves.miss(key) != Some(Miss::Unshared));
            wanted.for_each(|(_, key)| copy(key, now, &mut new));
            let Err(error) = write(&self.path, &new) else { break };
            let is_full = error.kind() == ErrorKind::FileTooLarge;
            match changes.pop().filter(|(size, _)| is_full || *size > LARGE) {
                Some((_, key)) => self.refuse(&key, &error.to_string()),
                None => return Err(error),
            }
        }
        changes.iter().for_each(|(_, key)| copy(key, now, &mut self.stored));
        Ok(())
    }

    /// If storing a key would lose a value that the game has not seen, keeps that in another file.
    fn set_aside(&mut self, key: &str, old: &Values, saves: &Saves) -> io::Result<()> {
        let (was, will_be) = (old.get(key), saves.values().get(key));
        let is_kept = self.aside.as_ref().is_some_and(|(_, values)| values.contains_key(key));
        let (value, why) = match saves.miss(key) {
            Some(Miss::Unshared) => (will_be, UNSHARED),
            _ if was == will_be => return Ok(()),
            Some(Miss::OtherType) if !is_kept => (was, "was saved as another type; the old value"),
            Some(Miss::FewerFields) if !is_kept => {
                (was, "was saved with other fields; the old value")
            }
            _ if was != self.stored.get(key) => (was, "was also saved by another run; that value"),
            _ => return Ok(()),
        };
        let Some(value) = value else { return Ok(()) };
        let fresh = || (self.free_name("kept"), Values::new());
        let (path, mut values) = self.aside.clone().unwrap_or_else(fresh);
        values.insert(key.into(), value.clone());
        write(&path, &values)?;
        self.warn(format!("{key:?} {why} has been kept in `{}`", path.display()));
        self.aside = Some((path, values));
        Ok(())
    }

    /// What the file holds, if there is one. A damaged one is moved away, and a newer one left alone.
    fn read(&mut self) -> io::Result<Option<Values>> {
        let text = match super::read_text(&self.path, MOST_BYTES) {
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            text => text?,
        };
        let problem = match saves::parse(&text) {
            Ok(values) => return Ok(Some(values)),
            Err(problem) => problem,
        };
        let said = format!("`{}` {problem}", self.path.display());
        let own = self.path.with_file_name(format!("saves.version-{}.json", saves::VERSION));
        if matches!(problem, Unusable::Newer) && self.path != own {
            self.warn(format!("{said}; it is left alone, and this game uses `{}`", own.display()));
            self.path = own;
            return self.read();
        }
        let aside = self.free_name("unread");
        system::rename(&self.path, &aside)?;
        self.warn(format!("{said}; it has been kept as `{}`", aside.display()));
        Ok(None)
    }

    fn free_name(&self, kind: &str) -> PathBuf {
        let name = |number: u32| self.path.with_file_name(format!("saves.{kind}-{number}.json"));
        (1..).map(name).find(|name| !system::exists(name).unwrap_or(false)).expect("one is free")
    }

    fn refuse(&mut self, key: &str, why: &str) {
        self.warn(format!("{key:?} cannot be saved, and keeps any value that it had: {why}"));
    }

    fn warn_of(&mut self, error: io::Error) {
        // By its kind, since the text may name a temporary file.
        if self.warnings.insert(error.kind().to_string()) {
            console::warn(&format!("cannot save to `{}`: {error}", self.path.display()));
        }
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            console::warn(&warning);
            self.warnings.insert(warning);
        }
    }
}

const UNSHARED: &str = "could not be read in the match, as `Game::match_saves` does not name it, so \
    it is left as it was; the match's value";

fn copy(key: &str, from: &Values, to: &mut Values) {
    match from.get(key) {
        Some(value) => to.insert(key.into(), value.clone()),
        None => to.remove(key),
    };
}

fn write(path: &Path, values: &Values) -> io::Result<()> {
    let text = saves::to_text(values);
    if text.len() as u64 > MOST_BYTES {
        let why = format!("the data would be larger than the limit of {} MiB", MOST_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, why));
    }
    system::replace(path, &text)
}

fn depth(value: &Value) -> usize {
    let inner = value.as_array().into_iter().flatten();
    let inner = inner.chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    inner.map(|value| depth(value) + 1).max().unwrap_or(0)
}
