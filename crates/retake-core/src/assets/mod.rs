//! Files that a game loads by name. Each is read once, and lives outside snapshots.

mod aseprite;
mod pictures;
mod reload;

pub use pictures::image as decode_image;

use crate::draw::{Font, Image, Sheet};
use crate::error::abandon;
use crate::sound::Sound;
use crate::{Error, Result, View};
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Where a game's files come from. The core opens none itself.
pub trait AssetSource: Send + Sync {
    /// A file's contents. The error gives the cause; the caller adds the name.
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// Checks a sound file, and gets it ready to play.
    fn prepare(&self, sound: &Sound) -> Result;
}

type Shelf = BTreeMap<String, Result<Box<dyn Any + Send>>>;

#[derive(Default)]
struct Loaded {
    /// Failures are kept too, so that asking again costs nothing and gives the same answer.
    shelves: BTreeMap<TypeId, Shelf>,
    fingerprints: Vec<(String, u32)>,
}

/// A summary of a file's contents, which is the same with either kind of line ending.
pub fn fingerprint(bytes: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|part| crc.update(part));
    crc.finalize()
}

/// A game's files, and what has been made of them.
pub struct Assets {
    source: Box<dyn AssetSource>,
    loaded: Mutex<Loaded>,
}

impl Assets {
    /// With nothing loaded yet.
    pub fn new(source: impl AssetSource + 'static) -> Self {
        Self { source: Box::new(source), loaded: Mutex::default() }
    }

    /// The name and fingerprint of each file that has been read since this was last called.
    pub fn newly_read(&self) -> Vec<(String, u32)> {
        std::mem::take(&mut self.loaded().fingerprints)
    }

    /// An image, as [`View::try_image`] gives it.
    pub fn image(&self, path: &str) -> Result<Image> {
        self.load(path, pictures::image)
    }

    /// A file's contents, which are not kept. The error gives the cause; the caller adds the name.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.source.read(path)?;
        self.loaded().fingerprints.push((path.into(), fingerprint(&bytes)));
        Ok(bytes)
    }

    /// As `load`, for an asset that is made of several files: `make` may load others.
    pub(crate) fn remember<T: Clone + Send + 'static>(
        &self,
        path: &str,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let kind = TypeId::of::<T>();
        let known = self.loaded().shelves.entry(kind).or_default().contains_key(path);
        if !known {
            let asset = make().map(|asset| Box::new(asset) as Box<dyn Any + Send>);
            let asset = asset.map_err(|cause| Error::new(format!("cannot load `{path}`: {cause}")));
            self.loaded().shelves.entry(kind).or_default().entry(path.into()).or_insert(asset);
        }
        self.load(path, |_| unreachable!("it is on its shelf"))
    }

    fn load<T: Clone + Send + 'static>(
        &self,
        path: &str,
        decode: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        let Loaded { shelves, fingerprints } = &mut *self.loaded();
        let shelf = shelves.entry(TypeId::of::<T>()).or_default();
        if !shelf.contains_key(path) {
            let asset = self.source.read(path).and_then(|bytes| {
                fingerprints.push((path.into(), fingerprint(&bytes)));
                Ok(Box::new(decode(&bytes)?) as Box<dyn Any + Send>)
            });
            shelf.insert(
                path.into(),
                asset.map_err(|cause| Error::new(format!("cannot load `{path}`: {cause}"))),
            );
        }
        let asset = shelf[path].as_ref().map_err(Error::clone)?;
        Ok(asset.downcast_ref::<T>().expect("each shelf holds one type").clone())
    }

    fn loaded(&self) -> MutexGuard<'_, Loaded> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// These load a file from the game's `assets` folder the first time, and cost next to nothing
/// after that. If the file is missing or damaged, the plain forms end the game with a message,
/// and the `try_` forms return it.
impl View {
    /// A PNG, JPEG, GIF, BMP or Aseprite picture; of an animation, the first frame.
    pub fn image(&self, path: &str) -> Image {
        self.try_image(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`image`](Self::image).
    pub fn try_image(&self, path: &str) -> Result<Image> {
        self.common.assets.image(path)
    }

    /// The frames of an Aseprite or GIF file, with their times. Each Aseprite tag is a clip; a
    /// file with no tags has one clip, named `all`.
    pub fn sheet(&self, path: &str) -> Sheet {
        self.try_sheet(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`sheet`](Self::sheet).
    pub fn try_sheet(&self, path: &str) -> Result<Sheet> {
        self.common.assets.load(path, pictures::sheet)
    }

    /// A WAV, Ogg, MP3, FLAC or MIDI file, as an effect or as music.
    pub fn sound(&self, path: &str) -> Sound {
        self.try_sound(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`sound`](Self::sound).
    pub fn try_sound(&self, path: &str) -> Result<Sound> {
        let assets = &self.common.assets;
        assets.load(path, |bytes| {
            let sound = Sound::from_bytes(path, bytes);
            assets.source.prepare(&sound).map(|()| sound)
        })
    }

    /// A TTF or OTF font.
    pub fn font(&self, path: &str) -> Font {
        self.try_font(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`font`](Self::font).
    pub fn try_font(&self, path: &str) -> Result<Font> {
        self.common.assets.load(path, Font::from_bytes)
    }
}
