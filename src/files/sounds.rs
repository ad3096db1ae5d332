//! Sound files that have been checked, and are ready to play.

use crate::{Result, sound::Sound};

/// Clones share the sounds. Without the feature `audio` nothing is decoded.
#[derive(Clone)]
#[cfg_attr(not(feature = "audio"), derive(Default))]
pub(crate) struct Sounds {
    #[cfg(feature = "audio")]
    pub library: retake_audio::Library,
}

#[cfg(feature = "audio")]
impl Default for Sounds {
    fn default() -> Self {
        Self {
            // `retake web` sets this for a game with no Ogg, MP3 or FLAC file.
            library: match option_env!("RETAKE_WITHOUT_CODECS") {
                None => retake_audio::Library::new(),
                Some(_) => retake_audio::Library::without_codecs(),
            }
            .with_late_files(|id| super::system::late_file(id, false)),
        }
    }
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
