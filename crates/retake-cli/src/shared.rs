//! The folder in cargo's home where all games' libraries are compiled, once.

use std::io;
use std::path::{Path, PathBuf};

/// Values of cargo's `build.build-dir`. Neither names a path of one machine.
pub const BUILD_FOLDER: &str = "{cargo-cache-home}/retake/build";
pub const OWN_BUILD_FOLDER: &str = "{workspace-root}/target";

/// What holds the [`BUILD_FOLDER`] on this machine.
pub fn folder() -> io::Result<PathBuf> {
    Ok(home::cargo_home()?.join("retake"))
}

/// Whether a build folder can be written in, or made. If not, this says so.
pub fn is_usable(build_folder: &Path) -> bool {
    let nearest = build_folder.ancestors().find(|folder| folder.exists());
    let Err(why) = tempfile::tempfile_in(nearest.unwrap_or(build_folder)) else { return true };
    eprintln!(
        "Warning: cannot write in the shared build folder `{}`: {}; building in `target` instead",
        build_folder.display(),
        why.kind()
    );
    false
}
