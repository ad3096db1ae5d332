//! Getting a game to its players: as one executable, or as a web page.

pub mod bundle;
pub mod web;

mod assets;
#[allow(dead_code, reason = "each way of shipping shows only some of a card")]
mod card;

use crate::cargo::{self, NO_GAME, Program, Workspace};
use crate::{Result, cannot};
use std::path::{Path, PathBuf};
use std::{ffi::OsString, fs};
use tempfile::TempDir;

/// A game that has been built, with the pack of its assets.
struct Build {
    program: Program,
    pack: Vec<u8>,
    /// Where what is shipped goes.
    dist: PathBuf,
    /// A folder inside `dist` in which to make things. They are moved out only when whole.
    drafts: TempDir,
}

fn game_workspace() -> Result<Workspace> {
    let found = Some(Workspace::here()?).filter(|workspace| !workspace.games.is_empty());
    Ok(found.ok_or(format!("this package does not depend on `retake`; {NO_GAME}"))?)
}

/// Builds one game, with `profile` unless the `options` choose another.
fn build(workspace: &Workspace, profile: &str, options: Vec<OsString>) -> Result<Build> {
    let program = cargo::only(build_all(workspace, profile, options)?)?;
    let pack = assets::pack(&program, &workspace.games[&program.home][&program.name])?;
    let (dist, drafts) = drafts_in(workspace)?;
    Ok(Build { program, pack, dist, drafts })
}

fn build_all(
    workspace: &Workspace,
    profile: &str,
    mut options: Vec<OsString>,
) -> Result<Vec<Program>> {
    let is_profile =
        |option: &str| matches!(option.split('=').next(), Some("--profile" | "--release" | "-r"));
    if !options.iter().filter_map(|option| option.to_str()).any(is_profile) {
        options.push(format!("--profile={profile}").into());
    }
    let mut programs =
        workspace.build(&options)?.ok_or("the game does not build; cargo has said why, above")?;
    programs.retain(|program| workspace.games.contains_key(&program.home));
    Ok(programs)
}

/// Where what is shipped goes, and a folder in there for drafts.
fn drafts_in(workspace: &Workspace) -> Result<(PathBuf, TempDir)> {
    let dist = workspace.target.join("dist");
    let drafts = fs::create_dir_all(&dist).and_then(|()| tempfile::tempdir_in(&dist));
    let drafts = drafts.map_err(cannot("write in", &dist))?;
    Ok((dist, drafts))
}

fn megabytes(path: &Path) -> Result<String> {
    let mut bytes = 0;
    for entry in walkdir::WalkDir::new(path) {
        bytes += Some(entry?.metadata()?).filter(|it| it.is_file()).map_or(0, |it| it.len());
    }
    Ok(format!("{:.2} MB", bytes as f64 / 1e6))
}
