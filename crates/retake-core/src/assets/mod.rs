//! Files that a game loads by name. Each is read once, and lives outside snapshots.

mod aseprite;
mod bmfont;
mod data;
mod json;
mod ldtk;
mod maps;
mod names;
mod pictures;
mod sounds;
mod tiled;

pub(crate) use data::Translations;
pub use names::composed;
pub use pictures::{image as decode_image, jpeg::decode as decode_jpeg};
pub use sounds::sound as decode_sound;
pub use sounds::stand_in::{stand_in, stood_in_for};

use crate::draw::{Font, Image, Sheet};
use crate::sound::Sound;
use crate::weight::{Parts, parts_cloned_by};
use crate::{Error, Result, seldom};
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// After this many warnings, more would only bury the first.
const MOST_WARNINGS: usize = 200;

/// Where a game's files come from. The core opens none itself.
pub trait AssetSource: Send + Sync {
    /// A file's contents. The error gives the cause; the caller adds the name.
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// The path of each file whose own starts with `prefix` in any letter case, in any order.
    fn list(&self, prefix: &str) -> Vec<String>;

    /// The name of each file that is directly in a folder, in any order.
    fn names_in(&self, folder: &str) -> Vec<String>;

    /// [`decode_jpeg`], unless the build is known to have no such file and has left that large reader out.
    fn decode_jpeg(&self, bytes: &[u8]) -> Result<Image>;

    /// What is [kept in place](stand_in) of a sound file that may not have arrived yet, if anything is.
    fn stand_in(&self, path: &str) -> Option<&[u8]>;

    /// Gets a sound file ready to play, which may find damage that its headers did not show.
    fn prepare(&self, sound: &Sound) -> Result;

    /// Tells the developer of something that is amiss.
    fn warn(&self, warning: &str);
}

#[derive(Default)]
struct Loaded {
    /// Failures are kept too, so that asking again costs nothing and gives the same answer.
    by_type: BTreeMap<TypeId, BTreeMap<String, Result<Box<dyn Any + Send>>>>,
    fingerprints: Vec<(String, u32)>,
    warnings: Vec<String>,
    /// What the assets share with the games that use them.
    parts: Parts,
    /// For each type, what loads one. They are noted on first use, so that a game links only the
    /// readers that it needs.
    loaders: BTreeMap<TypeId, Loader>,
}

// Not inlined, so that one copy serves every type of asset.
impl Loaded {
    #[inline(never)]
    fn find(&self, kind: TypeId, path: &str) -> Option<&Result<Box<dyn Any + Send>>> {
        self.by_type.get(&kind)?.get(path)
    }

    /// If another thread has been quicker, its asset stays.
    #[inline(never)]
    fn add(&mut self, kind: TypeId, path: &str, asset: Result<Box<dyn Any + Send>>, parts: Parts) {
        self.parts.extend(parts);
        self.by_type.entry(kind).or_default().entry(path.into()).or_insert(asset);
    }
}

type Loader = Box<dyn Fn(&Assets, &str) -> Result + Send>;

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

    /// Gives a warning, unless it has been given before. No tick can read whether it has.
    pub(crate) fn warn(&self, warning: String) {
        let warnings = &mut self.loaded().warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            self.source.warn(&warning);
            warnings.push(warning);
        }
    }

    /// The memory that the assets keep alive, but for so many parts that were given before.
    pub(crate) fn parts_after(&self, known: usize) -> Parts {
        self.loaded().parts[known..].to_vec()
    }

    /// The warnings that have been given, in order.
    pub fn warnings(&self) -> Vec<String> {
        self.loaded().warnings.clone()
    }

    /// A picture; of an animation, the first frame.
    pub fn image(&self, path: &str) -> Result<Image> {
        self.cached(path, |assets, path| match maps::split_at_hash(path, &aseprite::ENDINGS) {
            (file, "") => {
                pictures::image_with(&assets.read(file)?, |it| assets.source.decode_jpeg(it))
            }
            (file, layers) => {
                aseprite::first_frame(pictures::as_aseprite(&assets.read(file)?)?, layers)
            }
        })
    }

    pub(crate) fn sheet(&self, path: &str) -> Result<Sheet> {
        self.cached(path, |assets, path| {
            let (file, layers) = maps::split_at_hash(path, &aseprite::ENDINGS);
            match assets.read(file)? {
                bytes if !layers.is_empty() => {
                    aseprite::sheet(pictures::as_aseprite(&bytes)?, layers)
                }
                bytes if aseprite::export::is_one(&bytes) => {
                    aseprite::export::sheet(file, &bytes, assets)
                }
                bytes => pictures::sheet(&bytes),
            }
        })
    }

    pub(crate) fn font(&self, path: &str) -> Result<Font> {
        self.cached(path, |assets, path| match assets.read(path)? {
            bytes if path.to_lowercase().ends_with(".fnt") || bmfont::is_one(&bytes) => {
                bmfont::font(&bytes, |page| assets.image(&retake_tiled::beside(path, page)))
            }
            bytes => Font::from_bytes(&bytes),
        })
    }

    pub(crate) fn sound(&self, path: &str) -> Result<Sound> {
        self.cached(path, |assets, path| {
            let late = assets.source.stand_in(path).and_then(|it| sounds::stand_in::read(path, it));
            if let Some((sound, fingerprint)) = late {
                assets.loaded().fingerprints.push((path.into(), fingerprint));
                return Ok(sound);
            }
            let sound = sounds::sound(path, assets.read(path)?)?;
            assets.source.prepare(&sound).map(|()| sound)
        })
    }

    /// Loads afresh all that is loaded in `old`, to check that it is still whole.
    pub fn load_all_of(&self, old: &Self) -> Result {
        let old = old.loaded();
        old.loaders.iter().try_for_each(|(kind, load)| {
            let mut whole =
                old.by_type.get(kind).into_iter().flatten().filter(|(_, asset)| asset.is_ok());
            whole.try_for_each(|(path, _)| load(self, path))
        })
    }

    /// A file's contents, which are not kept. The error gives the cause; the caller adds the name.
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.source.read(path)?;
        self.loaded().fingerprints.push((path.into(), fingerprint(&bytes)));
        Ok(bytes)
    }

    /// The files that are directly in a folder, in the same order and form everywhere.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::from_iter(self.source.names_in(folder).iter().map(|it| composed(it)));
        seldom::sort_by(&mut names, String::cmp);
        names
    }

    /// What `make` gave the first time. It may load other assets. `again` is the calling method.
    fn cached<T: Clone + Send + 'static>(
        &self,
        path: &str,
        load: fn(&Self, &str) -> Result<T>,
    ) -> Result<T> {
        let make = || {
            let again = move |assets: &Self, path: &str| assets.cached(path, load).map(drop);
            self.loaded().loaders.insert(TypeId::of::<T>(), Box::new(again));
            load(self, path)
        };
        self.kept(path, make).map_err(|cause| Error::new(format!("cannot load `{path}`: {cause}")))
    }

    /// The same, for a file that is loaded on the way to another. The error gives only the cause.
    fn kept<T: Clone + Send + 'static>(
        &self,
        path: &str,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (kind, mut loaded) = (TypeId::of::<T>(), self.loaded());
        if loaded.find(kind, path).is_none() {
            drop(loaded);
            let made = make();
            let (asset, parts) = parts_cloned_by(|| made.clone());
            loaded = self.loaded();
            loaded.add(kind, path, asset.map(|asset| Box::new(asset) as _), parts);
        }
        let asset =
            loaded.find(kind, path).expect("it has been added").as_ref().map_err(Error::clone)?;
        Ok(asset.downcast_ref::<T>().expect("it is listed under its type").clone())
    }

    fn loaded(&self) -> MutexGuard<'_, Loaded> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Puts the `kind` of thing and its name before an error that arose inside it.
fn inside(kind: &str, name: &str) -> impl FnOnce(Error) -> Error {
    move |cause| Error::new(format!("{kind} `{name:.200}`: {cause}"))
}
