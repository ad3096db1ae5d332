//! Sound files that have been checked, and are ready to play.

use crate::{Result, sound::Sound};

/// Clones share the sounds. Without the feature `audio` nothing is decoded.
#[derive(Clone, Default)]
pub(crate) struct Sounds {
    #[cfg(feature = "audio")]
    pub library: retake_audio::Library,
}

impl Sounds {
    #[cfg(feature = "audio")]
    pub fn prepare(&self, sound: &Sound) -> Result {
        self.library.prepare(sound)
    }

    #[cfg(not(feature = "audio"))]
    pub fn prepare(&self, _: &Sound) -> Result {
        Ok(())
    }
}
