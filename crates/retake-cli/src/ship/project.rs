//! Asking cargo about the game in this folder, and having it built.

use retake::{Error, Result};
use serde_json::Value;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const NO_GAME: &str = "go to a game's folder, or make one with `retake new NAME`";

pub struct Project {
    /// Where what is shipped goes.
    pub dist: PathBuf,
    /// Cargo's description of each package in the workspace that uses Retake.
    games: Vec<Value>,
}

/// A game that has been built.
pub struct Program {
    pub name: String,
    pub path: PathBuf,
    /// Its package's folder.
    pub home: PathBuf,
    /// What its manifest lists for it under `[package.metadata.retake.assets]`.
    pub listed_assets: Value,
    pub is_example: bool,
}

impl Project {
    pub fn here() -> Result<Self> {
        let output = run(tool("cargo").args(["metadata", "--no-deps", "--format-version=1"]))?;
        if !output.status.success() {
            let words = String::from_utf8_lossy(&output.stderr);
            let why = words.lines().next().unwrap_or_default().trim_start_matches("error: ");
            return Err(Error::new(format!("this is no Retake game ({why}); {NO_GAME}")));
        }
        let facts: Value = serde_json::from_slice(&output.stdout).map_err(Error::new)?;
        let is_game = |package: &&Value| {
            let dependencies = package["dependencies"].as_array().into_iter().flatten();
            dependencies.chain([*package]).any(|used| used["name"] == "retake")
        };
        let packages = facts["packages"].as_array().into_iter().flatten();
        let games: Vec<_> = packages.filter(is_game).cloned().collect();
        if games.is_empty() {
            return Err(Error::new(format!("this package does not depend on `retake`; {NO_GAME}")));
        }
        let target = Path::new(facts["target_directory"].as_str().unwrap_or("target"));
        Ok(Self { dist: target.join("dist"), games })
    }

    /// Builds one program, with `profile` unless the user's `options` choose another.
    pub fn build(&self, ours: &[String], profile: &str, options: &[OsString]) -> Result<Program> {
        let mut command = tool("cargo");
        command.args(["build", "--message-format=json-render-diagnostics"]).args(ours);
        let is_profile = |option: &str| {
            matches!(option.split('=').next(), Some("--profile" | "--release" | "-r"))
        };
        if !options.iter().filter_map(|option| option.to_str()).any(is_profile) {
            command.args(["--profile", profile]);
        }
        let output = run(command.args(options).stderr(Stdio::inherit()))?;
        if !output.status.success() {
            return Err(Error::new("the game does not build; cargo has said why, above"));
        }
        let messages = output.stdout.split(|&byte| byte == b'\n');
        let messages = messages.filter_map(|line| serde_json::from_slice(line).ok());
        let programs: Vec<_> = messages.filter_map(|message| self.program(&message)).collect();
        <[Program; 1]>::try_from(programs).map(|[program]| program).map_err(|programs| {
            Error::new(format!(
                "that builds {} Retake games; choose one with `--bin NAME` or `--example NAME`",
                programs.len()
            ))
        })
    }

    fn program(&self, message: &Value) -> Option<Program> {
        let (manifest, name) = (&message["manifest_path"], message["target"]["name"].as_str()?);
        let package = self.games.iter().find(|game| game["manifest_path"] == *manifest)?;
        Some(Program {
            name: name.into(),
            path: message["executable"].as_str()?.into(),
            home: Path::new(manifest.as_str()?).parent()?.into(),
            listed_assets: package["metadata"]["retake"]["assets"][name].clone(),
            is_example: message["target"]["kind"][0] == "example",
        })
    }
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
    output.map_err(super::cannot("run", command.get_program().as_ref()))
}
