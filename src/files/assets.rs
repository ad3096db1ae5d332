//! Finding a game's assets in its pack or on disk, the same way on every platform.

use super::Sounds;
use crate::draw::Image;
use crate::sound::Sound;
use crate::{Error, Result, console};
use retake_core::assets::{AssetSource, composed, decode_jpeg, stood_in_for};
use retake_core::did_you_mean;
use retake_pack::{MAX_ASSET_BYTES, Pack, name_in};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::{collections::BTreeMap, env, fs, time::SystemTime};
use walkdir::WalkDir;

/// From `target/TRIPLE/release/examples`, the project's folder is this many up.
const MOST_FOLDERS_UP: usize = 4;
/// How many files are looked through for the nearest name.
const MOST_LISTED: usize = 5000;

/// A file's length and when it was last written, if it is there.
type Stamp = Option<(u64, SystemTime)>;

/// The assets that were shipped with this program, if any were.
static OWN_PACK: LazyLock<Option<Result<Pack>>> = LazyLock::new(|| {
    let damaged = "the game's pack of assets is damaged, or is from another version of Retake";
    super::system::own_pack().map(|bytes| Pack::parse(bytes).ok_or(Error::new(damaged)))
});

/// Clones share what they know of the files.
#[derive(Clone)]
pub(crate) struct AssetFiles {
    /// For each file that has been read: its stamp then, and when it was last looked at.
    stamps: Arc<Mutex<BTreeMap<PathBuf, [Stamp; 2]>>>,
    /// If there is one, no folder is looked in.
    pack: Option<&'static Pack>,
    folders: Vec<PathBuf>,
    sounds: Sounds,
}

impl AssetFiles {
    /// The folder that was given; or else the program's own pack; or else `assets` in the project
    /// that cargo is running, beside or above the executable, and in the working directory.
    pub fn new(given: Option<&Path>, sounds: Sounds) -> Result<Self> {
        let pack = OWN_PACK.as_ref().filter(|_| given.is_none()).map(Result::as_ref);
        let pack = pack.transpose().map_err(Error::clone)?;
        let program = env::current_exe().unwrap_or_default();
        let near_program = program.ancestors().skip(1).take(MOST_FOLDERS_UP + 1).map(PathBuf::from);
        let project = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let mut folders = Vec::from_iter(given.map(PathBuf::from));
        for home in project.into_iter().chain(near_program).chain(env::current_dir()) {
            if given.is_none() && !folders.contains(&home.join("assets")) {
                folders.push(home.join("assets"));
            }
        }
        Ok(Self { stamps: Arc::default(), pack, folders, sounds })
    }

    /// True once for each change to the files, when they have stayed the same since the last call.
    #[cfg(not(target_family = "wasm"))]
    pub fn have_changed(&self) -> bool {
        let (mut stamps, mut settled) = (self.stamps(), true);
        for (file, [_, seen]) in &mut *stamps {
            let now = stamp(file);
            settled &= std::mem::replace(seen, now) == now;
        }
        let changed = stamps.values_mut().filter(|[read, seen]| settled && read != seen);
        changed.map(|[read, seen]| *read = *seen).count() > 0
    }

    /// The name, [`folded`], and the fingerprint of each file that can be read.
    #[cfg(feature = "net")]
    pub fn fingerprints(&self) -> Vec<(String, u32)> {
        let names = self.names();
        let wanted = names.iter().filter(|name| !is_litter(name));
        // A page would have to wait for its late music.
        let wanted = wanted.filter(|name| self.stand_in(name).and_then(stood_in_for).is_none());
        let print = |name| Some(retake_core::assets::fingerprint(&self.read(name).ok()?));
        wanted.filter_map(|name| Some((folded(name), print(name)?))).collect()
    }

    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, [Stamp; 2]>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that there are to read.
    fn names(&self) -> Vec<String> {
        match self.pack {
            Some(pack) => pack.names().map(String::from).collect(),
            None => self.folders.iter().flat_map(|at| files_under(at)).take(MOST_LISTED).collect(),
        }
    }

    fn not_found(&self, path: &str) -> Error {
        let nearest = did_you_mean(path, self.names());
        let places: String =
            self.folders.iter().map(|folder| format!("\n  {}", folder.display())).collect();
        Error::new(match self.pack {
            Some(_) => format!("there is no such file among those packed with the game{nearest}"),
            None => format!("there is no such file{nearest}\nIt was sought in:{places}"),
        })
    }
}

impl AssetSource for AssetFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        if let Some(pack) = self.pack {
            let bytes = pack.file_like(path, folded).ok_or_else(|| self.not_found(path))?;
            let Some(id) = stood_in_for(bytes) else { return Ok(bytes.into()) };
            // A tick that reads the bytes themselves cannot go on without them.
            return super::system::late_file(id, true).ok_or(Error::new("it could not be fetched"));
        }
        for folder in &self.folders {
            if let Some((file, is_exact)) = find(folder, path)? {
                if !is_exact {
                    let real = file.display();
                    console::warn(&format!(
                        "`{path}` is in the wrong letter case; the file is `{real}`"
                    ));
                }
                self.stamps().insert(file.clone(), [stamp(&file); 2]);
                return super::read(&file, MAX_ASSET_BYTES).map_err(super::cannot("read", &file));
            }
        }
        Err(self.not_found(path))
    }

    fn list(&self, prefix: &str) -> Vec<String> {
        let prefix = folded(prefix);
        let is_wanted = |name: &str| folded(name).starts_with(&prefix) && !is_litter(name);
        if let Some(pack) = self.pack {
            return pack.names().filter(|name| is_wanted(name)).map(String::from).collect();
        }
        let under = |folder: &PathBuf| {
            // Only into the folders that lead to the prefix, or lie within it.
            let entries =
                WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|entry| {
                    let name = name_in(folder, entry.path()).unwrap_or_default() + "/";
                    entry.depth() == 0 || is_wanted(&name) || prefix.starts_with(&folded(&name))
                });
            let (files, folders): (Vec<_>, _) =
                entries.flatten().partition(|it| it.file_type().is_file());
            // A folder's time changes when a file comes or goes.
            self.stamps()
                .extend(folders.iter().map(|it| (it.path().into(), [stamp(it.path()); 2])));
            let names = files.iter().filter_map(|file| name_in(folder, file.path()));
            Vec::from_iter(names.filter(|name| is_wanted(name)))
        };
        self.folders.iter().map(under).find(|names| !names.is_empty()).unwrap_or_default()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        if let Some(pack) = self.pack {
            let parts = folder.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            let wanted = folded(&Vec::from_iter(parts).join("/"));
            let split = pack.names().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
            return split.filter(|it| folded(it.0) == wanted).map(|it| it.1.into()).collect();
        }
        let found = self.folders.iter().filter_map(|root| Some(find(root, folder).ok()??.0));
        let mut all = found.map(|folder| names_in(&folder));
        let names = all.find(|names| !names.is_empty()).unwrap_or_default();
        names.into_iter().filter(|name| !is_litter(name)).collect()
    }

    fn decode_jpeg(&self, bytes: &[u8]) -> Result<Image> {
        // `retake web` sets this for a game with no such file.
        match option_env!("RETAKE_WITHOUT_JPEG") {
            None => decode_jpeg(bytes),
            Some(_) => Err(Error::new("this build was made for assets with no JPEG among them")),
        }
    }

    fn stand_in(&self, path: &str) -> Option<&[u8]> {
        self.pack?.file_like(path, folded)
    }

    fn prepare(&self, sound: &Sound) -> Result {
        self.sounds.prepare(sound)
    }

    fn warn(&self, warning: &str) {
        console::warn(warning);
    }
}

/// The same for names that differ only in letter case, or in how their accents are stored.
fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// The file that `path` means, and whether its letter case is right. Either kind of slash will do,
/// and any name that is [`folded`] alike: a game that works on Windows or a Mac must work everywhere.
fn find(folder: &Path, path: &str) -> Result<Option<(PathBuf, bool)>> {
    if Path::new(path).is_absolute() {
        return Ok(Some((path.into(), true)));
    }
    let (mut file, mut exact) = (folder.to_path_buf(), true);
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        let (mut alike, wanted) = (names_in(&file), folded(part));
        alike.retain(|name| folded(name) == wanted);
        match &alike[..] {
            _ if part == ".." || alike.iter().any(|name| name == part) => file.push(part),
            _ if let Some(real) = alike.iter().find(|it| composed(it) == composed(part)) => {
                file.push(real)
            }
            [] => return Ok(None),
            [real] => (file, exact) = (file.join(real), false),
            [one, other, ..] => {
                return Err(Error::new(format!(
                    "it could mean `{one}` or `{other}`, which differ only in letter case"
                )));
            }
        }
    }
    Ok(Some((file, exact)))
}

/// What a file manager leaves behind differs from machine to machine.
fn is_litter(name: &str) -> bool {
    name.split('/')
        .any(|part| part.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(&part))
}

fn stamp(file: &Path) -> Stamp {
    let facts = fs::metadata(file).ok()?;
    Some((facts.len(), facts.modified().ok()?))
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

fn files_under(folder: &Path) -> impl Iterator<Item = String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files.filter_map(|file| name_in(folder, file.path()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_is_found_however_it_is_stored() {
        let forms = [
            ["\u{e9}t\u{e9}/caf\u{e9}", "e\u{301}te\u{301}/cafe\u{301}"],
            ["\u{d55c}/\u{1ec7}", "\u{1112}\u{1161}\u{11ab}/e\u{302}\u{323}"],
        ];
        for [stored, asked] in forms.into_iter().flat_map(|[one, two]| [[one, two], [two, one]]) {
            let folder = tempfile::tempdir().unwrap();
            fs::create_dir(folder.path().join(stored).parent().unwrap()).unwrap();
            fs::write(folder.path().join(stored), "tea").unwrap();
            let pack = Pack::parse(Pack::write(&[(stored.into(), "tea".into())]));
            let loose = AssetFiles::new(Some(folder.path()), Sounds::default()).unwrap();
            let packed =
                AssetFiles { pack: Some(Box::leak(pack.unwrap().into())), ..loose.clone() };
            let outer = &asked[..=asked.find('/').unwrap()];
            for files in [loose, packed] {
                assert_eq!(files.read(asked).unwrap(), b"tea");
                assert_eq!(files.read(&asked.to_uppercase()).unwrap(), b"tea");
                assert_eq!([files.list(outer).len(), files.names_in(outer).len()], [1, 1]);
                assert!(files.read("ete/cafe").is_err());
            }
        }
    }

    #[test]
    fn a_pack_lists_what_its_folder_does() {
        let names = ["Maps/.old", "Maps/a.tmx", "Maps/deep/b.tmx", "Mapsful", "top.png"];
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("Maps/deep")).unwrap();
        names.iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
        let pack = Pack::parse(Pack::write(&names.map(|name| (name.into(), Vec::new()))));
        let loose = AssetFiles::new(Some(folder.path()), Sounds::default()).unwrap();
        let packed = AssetFiles { pack: Some(Box::leak(Box::new(pack.unwrap()))), ..loose.clone() };
        for (prefix, wanted) in [("", &names[1..]), ("maps/", &names[1..3]), ("none/", &[])] {
            for mut listed in [loose.list(prefix), packed.list(prefix)] {
                listed.sort();
                assert_eq!(listed, wanted);
            }
        }
    }
}
