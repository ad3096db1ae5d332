//! Sound files, checked and ready to play.

use crate::midi::{Sequencer, Song};
use crate::recording::Recording;
use crate::source::Source;
use crate::synth::{self, LayeredSound};
use retake_core::sound::{Origin, Sound, SoundData, SoundFile};
use retake_core::{Error, Result};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The longest file, in seconds.
pub const LONGEST: u64 = 3600;

/// The sound files met so far. Clones share them.
#[derive(Clone, Default)]
pub struct Library {
    files: Arc<Mutex<HashMap<u64, Result<Prepared>>>>,
}

#[derive(Clone)]
enum Prepared {
    Recording(Recording),
    Song(Arc<Song>),
}

impl Library {
    /// An empty library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks a sound and gets it ready, so that playing it costs a tick next to nothing.
    /// The error gives the cause, but not the file's name. A refused sound plays as silence.
    pub fn prepare(&self, sound: &Sound) -> Result<()> {
        self.seconds(sound).map(drop)
    }

    /// How long one pass through a sound takes at its pitch. It is prepared if need be.
    pub fn seconds(&self, sound: &Sound) -> Result<f64> {
        let SoundData { origin, pitch, .. } = SoundData::of(sound);
        let seconds = match origin {
            Origin::Effect(effect) => synth::effect(*effect).seconds(),
            Origin::Tone { hertz, seconds } => synth::tone(*hertz, *seconds).seconds(),
            Origin::File(file) => match self.file(file)? {
                Prepared::Recording(recording) => recording.seconds(),
                Prepared::Song(song) => song.seconds(),
            },
        };
        Ok(seconds / f64::from(pitch))
    }

    /// A new run through a sound, unless it was refused.
    pub(crate) fn source(&self, sound: &Sound) -> Option<Box<dyn Source>> {
        let boxed = Box::<LayeredSound>::new;
        Some(match SoundData::of(sound).origin {
            Origin::Effect(effect) => boxed(synth::effect(*effect)),
            Origin::Tone { hertz, seconds } => boxed(synth::tone(*hertz, *seconds)),
            Origin::File(file) => match self.file(file).ok()? {
                Prepared::Recording(recording) => recording.source(),
                Prepared::Song(song) => Box::new(Sequencer::new(song)),
            },
        })
    }

    fn file(&self, file: &SoundFile) -> Result<Prepared> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = files().get(&file.id) {
            return known.clone();
        }
        // Unlocked meanwhile, so that other threads can still play what is ready.
        let prepared = Prepared::from_bytes(&file.bytes);
        files().entry(file.id).or_insert(prepared).clone()
    }
}

impl Prepared {
    fn from_bytes(bytes: &Arc<[u8]>) -> Result<Self> {
        if bytes.is_empty() {
            Err(Error::new("the file is empty"))
        } else if Song::is_midi(bytes) {
            without_panic(|| Song::parse(bytes)).map(|song| Self::Song(Arc::new(song)))
        } else {
            without_panic(|| Recording::check(bytes)).map(Self::Recording)
        }
    }
}

/// Runs a decoder, some of which panic on damage that they do not expect.
pub fn without_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::new("it is damaged in a way that stopped the decoder")))
}
