//! Asking cargo about the workspace in this folder, and having it built.
//!
//! Only this file reads cargo's JSON. `cargo_metadata` would nearly double the time of installing the tool.

use crate::{Result, cannot, shared};
use serde_json::Value;
use std::collections::BTreeMap;
use std::process::{Command, Output, Stdio};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

pub const NO_GAME: &str = "go to a game's folder, or make one with `retake new NAME`";
pub const BUILD_FOLDER_VARIABLE: &str = "CARGO_BUILD_BUILD_DIR";

pub struct Workspace {
    pub root: PathBuf,
    /// Of its first package.
    pub name: String,
    pub target: PathBuf,
    /// Where cargo compiles, which is `target` unless it is shared.
    build_folder: PathBuf,
    /// The folder of each package that uses Retake, and its `[package.metadata.retake.assets]`.
    pub games: BTreeMap<PathBuf, Value>,
}

/// An executable that has been built.
pub struct Program {
    pub name: String,
    pub path: PathBuf,
    /// Its package's folder, where its assets are.
    pub home: PathBuf,
    pub is_example: bool,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        let output = run(tool("cargo").args(["metadata", "--no-deps", "--format-version=1"]))?;
        if !output.status.success() {
            let words = String::from_utf8_lossy(&output.stderr);
            let why = words.lines().next().unwrap_or_default().trim_start_matches("error: ");
            return Err(format!("this is no Retake game ({why}); {NO_GAME}").into());
        }
        let facts: Value = serde_json::from_slice(&output.stdout)?;
        let game = |package: &Value| {
            let dependencies = package["dependencies"].as_array()?.iter();
            dependencies.chain([package]).find(|used| used["name"] == "retake")?;
            Some((home(package)?, package["metadata"]["retake"]["assets"].clone()))
        };
        let folder = |key| facts[key].as_str().ok_or("this cargo is too old; run `rustup update`");
        Ok(Self {
            root: folder("workspace_root")?.into(),
            name: facts["packages"][0]["name"].as_str().unwrap_or_default().into(),
            target: folder("target_directory")?.into(),
            build_folder: folder("build_directory")?.into(),
            games: facts["packages"].as_array().into_iter().flatten().filter_map(game).collect(),
        })
    }

    /// Builds with these options, as [`programs_of`] does.
    pub fn build(&self, options: &[OsString]) -> Result<Option<Vec<Program>>> {
        programs_of(self.build_command().args(options))
    }

    /// `cargo build`, in the workspace's own folder if the shared one cannot be written.
    pub fn build_command(&self) -> Command {
        let is_usable = self.build_folder == self.target || shared::is_usable(&self.build_folder);
        let own = (!is_usable).then_some((BUILD_FOLDER_VARIABLE, shared::OWN_BUILD_FOLDER));
        let mut command = build_command();
        command.envs(own);
        command
    }
}

/// Fits a project's lock file to its manifest, keeping the versions that it has.
pub fn update_lock(project: &Path) -> Result<bool> {
    let mut command = tool("cargo");
    command.args(["update", "--workspace", "--quiet", "--config=net.retry=0"]);
    Ok(run(command.current_dir(project))?.status.success())
}

/// `cargo build`, which lists what it has built on standard output.
pub fn build_command() -> Command {
    let mut command = tool("cargo");
    command.args(["build", "--message-format=json-render-diagnostics"]);
    command
}

/// Runs a build. `None` if that fails, which cargo has explained by then.
pub fn programs_of(build: &mut Command) -> Result<Option<Vec<Program>>> {
    let output = run(build.stderr(Stdio::inherit()))?;
    Ok(output.status.success().then(|| programs_in(&output.stdout)))
}

/// The executables that a build has listed, even if it failed to make others.
pub fn programs_in(messages: &[u8]) -> Vec<Program> {
    let program = |line| {
        let message: Value = serde_json::from_slice(line).ok()?;
        Some(Program {
            name: message["target"]["name"].as_str()?.into(),
            path: message["executable"].as_str()?.into(),
            home: home(&message)?,
            is_example: message["target"]["kind"][0] == "example",
        })
    };
    messages.split(|&byte| byte == b'\n').filter_map(program).collect()
}

pub fn only(programs: Vec<Program>) -> Result<Program> {
    let [program] = programs.try_into().map_err(|all: Vec<_>| {
        format!("that builds {} games; choose one with `--bin NAME` or `--example NAME`", all.len())
    })?;
    Ok(program)
}

fn home(package: &Value) -> Option<PathBuf> {
    Some(Path::new(package["manifest_path"].as_str()?).parent()?.into())
}

/// Whether the compiler has the standard library for a target.
pub fn has_target(target: &str) -> Result<bool> {
    let output = run(tool("rustc").args(["--print=target-libdir", "--target", target]))?;
    Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim_end()).is_dir())
}

/// `cargo` or `rustc`, or the one that the variable `CARGO` or `RUSTC` names.
fn tool(name: &str) -> Command {
    Command::new(std::env::var_os(name.to_uppercase()).unwrap_or(name.into()))
}

fn run(command: &mut Command) -> Result<Output> {
    let output = command.stdin(Stdio::null()).output();
    output.map_err(cannot("run", command.get_program().as_ref()))
}
