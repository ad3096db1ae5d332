//! Sounds, made ready to play.

use crate::midi::Sequencer;
use crate::recording::{Compressed, Samples};
use crate::source::Source;
use crate::synth::{self, Retro};
use retake_core::sound::{Contents, Looping, Origin, Sound, SoundData, SoundFile};
use retake_core::{Error, Result, assets::decode_sound};
use std::collections::{BTreeMap, btree_map::Entry};
use std::sync::{Arc, Mutex, PoisonError};

/// Starts a run through a compressed file.
type Opener = Arc<dyn Fn() -> Box<dyn Source> + Send + Sync>;
/// Gives a file that is fetched after the game has started, by its id, once it has come.
type Fetched = fn(u64) -> Option<Vec<u8>>;

/// The compressed files met so far. Clones share them.
#[derive(Clone)]
pub struct Library {
    files: Arc<Mutex<BTreeMap<u64, Result<Opener>>>>,
    /// The only way to the codecs, so that a program which never names them does not link them.
    check: fn(&Arc<SoundFile>) -> Result<Opener>,
    fetched: Option<Fetched>,
    /// Those that have come.
    late: Arc<Mutex<BTreeMap<u64, Result<Sound>>>>,
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

impl Library {
    /// An empty library.
    pub fn new() -> Self {
        let check = |file: &Arc<SoundFile>| {
            let checked = Compressed::check(file)?;
            Ok(Arc::new(move || checked.clone().source()) as Opener)
        };
        Self::checking_by(check)
    }

    /// One that refuses Ogg, MP3 and FLAC files.
    pub fn without_codecs() -> Self {
        const CAUSE: &str = "this build was made for assets with no Ogg, MP3 or FLAC among them";
        Self::checking_by(|_| Err(Error::new(CAUSE)))
    }

    fn checking_by(check: fn(&Arc<SoundFile>) -> Result<Opener>) -> Self {
        Self { files: Arc::default(), check, fetched: None, late: Arc::default() }
    }

    /// Makes a file with no bytes silent until `fetched` has them.
    pub fn with_late_files(self, fetched: Fetched) -> Self {
        Self { fetched: Some(fetched), ..self }
    }

    /// Checks a sound and gets it ready, so that playing it costs a tick next to nothing.
    /// The error gives the cause, but not the file's name. A refused sound plays as silence.
    pub fn prepare(&self, sound: &Sound) -> Result<()> {
        match &SoundData::of(sound).origin {
            Origin::File(file) if matches!(file.contents, Contents::Packets) => {
                self.compressed(file).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// A new run through a sound, unless it was refused or has yet to arrive.
    pub(crate) fn source(&self, sound: &Sound) -> Option<Box<dyn Source>> {
        let SoundData { origin, looping, .. } = SoundData::of(sound);
        Some(match origin {
            Origin::Effect(effect) => Box::new(synth::effect(*effect)),
            Origin::Synth(_, recipe) => Box::new(Retro::new(*recipe, *looping != Looping::No)),
            Origin::File(file) if file.bytes.is_empty() => self.source(&self.arrived(file.id)?)?,
            Origin::File(file) => match &file.contents {
                Contents::Samples(..) => Box::new(Samples::new(file.clone())),
                Contents::Packets => self.compressed(file).ok()?(),
                Contents::Song(..) => Box::new(Sequencer::new(file.clone())),
            },
        })
    }

    fn arrived(&self, id: u64) -> Option<Sound> {
        let mut late = self.late.lock().unwrap_or_else(PoisonError::into_inner);
        match late.entry(id) {
            Entry::Occupied(known) => known.get().clone().ok(),
            Entry::Vacant(place) => place.insert(decode_sound("", self.fetched?(id)?)).clone().ok(),
        }
    }

    fn compressed(&self, file: &Arc<SoundFile>) -> Result<Opener> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = files().get(&file.id) {
            return known.clone();
        }
        // Unlocked meanwhile, so that other threads can still play what is ready.
        let checked = without_panic(|| (self.check)(file));
        files().entry(file.id).or_insert(checked).clone()
    }
}

/// Runs a decoder, some of which panic on damage that they do not expect.
pub fn without_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::new("it is damaged in a way that stopped the decoder")))
}
