//! A desktop's files.

use retake_pack::Pack;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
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

pub(super) fn data_folder() -> Option<PathBuf> {
    dirs::data_dir()
}

/// The pack that `retake bundle` has put at the end of this executable, if it has.
pub(super) fn own_pack() -> Option<Vec<u8>> {
    let (mut file, mut trailer) = (File::open(std::env::current_exe().ok()?).ok()?, [0; _]);
    let size = file.seek(SeekFrom::End(-(Pack::TRAILER as i64))).ok()? + Pack::TRAILER as u64;
    file.read_exact(&mut trailer).ok()?;
    file.seek(SeekFrom::Start(size.saturating_sub(Pack::length(&trailer)?))).ok()?;
    let mut pack = Vec::new();
    file.read_to_end(&mut pack).ok().map(|_| pack)
}
