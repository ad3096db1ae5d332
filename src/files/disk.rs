//! A desktop's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) use std::fs::{exists, rename};

/// A copy that is stopped in a debugger must not hold this one up for good.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

/// A whole file, or `None` if it has more than `most` bytes.
pub(super) fn read(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let fits = file.metadata()?.len() <= most
        && file.take(most + 1).read_to_end(&mut bytes)? as u64 <= most;
    Ok(fits.then_some(bytes))
}

/// Text in UTF-8, or in whatever its byte-order mark says.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The new file takes the old one's place only once it is whole and on the disk.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().expect("a file is in a folder");
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Keeps other copies of the game from taking the same lock, until the result is dropped.
pub(super) fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().expect("a file is in a folder"))?;
    let (file, began) = (File::create(path)?, Instant::now());
    // Where a disk has no locks, saving without one is better than not saving.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if began.elapsed() > LOCK_PATIENCE {
            return Err(io::Error::new(
                io::ErrorKind::ResourceBusy,
                "another program is holding it",
            ));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(file)
}

/// Only a page fetches files after it has started.
pub(super) fn late_file(_id: u64, _must_wait: bool) -> Option<Vec<u8>> {
    None
}

pub(super) fn data_folder() -> Option<PathBuf> {
    dirs::data_dir()
}

/// The pack that `retake bundle` has given this executable, if it has. It is where the system's
/// tools for stripping and signing expect data to be.
#[cfg(not(windows))]
pub(super) fn own_pack() -> Option<Vec<u8>> {
    let program = std::env::current_exe().ok()?;
    if cfg!(target_os = "macos") {
        let program = program.canonicalize().ok()?;
        fs::read(program.parent().filter(|it| it.ends_with("MacOS"))?.join(retake_pack::IN_APP))
            .ok()
    } else {
        retake_pack::elf::pack_in(&mut File::open(program).ok()?)
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "resources are reached only through system calls")]
pub(super) fn own_pack() -> Option<Vec<u8>> {
    use windows_sys::Win32::System::LibraryLoader::*;
    const RAW_DATA: usize = 10;
    // SAFETY: a number may stand for a name, and the executable's resources stay mapped for good.
    unsafe {
        let found = FindResourceW(0, usize::from(retake_pack::RESOURCE) as _, RAW_DATA as _);
        let start = (found != 0)
            .then(|| LockResource(LoadResource(0, found)))
            .filter(|it| !it.is_null())?;
        Some(
            std::slice::from_raw_parts(start.cast::<u8>(), SizeofResource(0, found) as usize)
                .into(),
        )
    }
}
