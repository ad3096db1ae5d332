//! Getting a game to its players: as one executable, or as a web page.

pub mod bundle;
pub mod web;

mod assets;
mod project;

use retake::{Error, Result};
use std::{fmt::Display, fs, path::Path};
use tempfile::TempDir;

/// A folder inside `dist` in which to make things. They are moved out only when whole.
fn workshop(dist: &Path) -> Result<TempDir> {
    let made = fs::create_dir_all(dist).and_then(|()| tempfile::tempdir_in(dist));
    made.map_err(cannot("write in", dist))
}

fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::new(format!("cannot {verb} `{}`: {cause}", path.display()))
}

fn megabytes(path: &Path) -> Result<String> {
    Ok(format!("{:.2} MB", fs::metadata(path)?.len() as f64 / 1e6))
}
