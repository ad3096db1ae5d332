//! `retake map` needs the engine, `retake web` needs wasm-bindgen, and `retake bundle` needs an editor
//! for Windows' executables. A tool without the feature of that name builds a copy of itself that has it,
//! once, and hands the call over.

use crate::new::templates::{LOCK, PROFILES};
use crate::new::{source::Source, write_files};
use crate::{Result, cannot, cargo, shared};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

pub fn run_with(feature: &str) -> Result {
    let tool = tool_with(feature)?;
    let mut command = Command::new(&tool);
    command.args(env::args_os().skip(1));
    cfg_select! {
        // In this process's place, so that whatever ends this ends a server too.
        unix => Err(cannot("run", &tool)(std::os::unix::process::CommandExt::exec(&mut command))),
        _ => std::process::exit(command.status().map_err(cannot("run", &tool))?.code().unwrap_or(1)),
    }
}

fn tool_with(feature: &str) -> Result<PathBuf> {
    // A tool that is installed anew builds anew, as a checkout may have changed meanwhile.
    let (source, installed) = (Source::of_this_tool(), env::current_exe()?.metadata()?.modified()?);
    let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((source.to_string(), installed));
    let name = format!("tools/retake-{feature}-{key:016x}{}", env::consts::EXE_SUFFIX);
    let (home, own) = (shared::folder()?, Path::new("target").join(&name));
    if let Some(built) = [home.join(&name), own.clone()].into_iter().find(|tool| tool.exists()) {
        return Ok(built);
    }
    let (tool, build_folder) = match shared::is_usable(&home.join("build")) {
        true => (home.join(name), shared::BUILD_FOLDER),
        false => (own, shared::OWN_BUILD_FOLDER),
    };
    eprintln!("Building `retake {feature}` for its first use. This may take a few minutes.");
    build(feature, &source, build_folder, &tool).map(|()| tool)
}

fn build(feature: &str, source: &Source, build_folder: &str, tool: &Path) -> Result {
    let tools = tool.parent().expect("a file is in a folder");
    let project = fs::create_dir_all(tools).and_then(|()| tempfile::tempdir_in(tools));
    let project = project.map_err(cannot("write in", tools))?;
    write_project(project.path(), feature, source)?;
    let mut command = cargo::build_command();
    command.arg("--manifest-path").arg(project.path().join("Cargo.toml"));
    command.arg("--target-dir").arg(project.path().join("target"));
    let programs = cargo::programs_of(command.env(cargo::BUILD_FOLDER_VARIABLE, build_folder))?;
    let failed = format!("`retake {feature}` could not be built; cargo has said why, above");
    fs::rename(cargo::only(programs.ok_or(failed)?)?.path, tool).map_err(cannot("write", tool))
}

fn write_project(folder: &Path, feature: &str, source: &Source) -> Result {
    // With a game's profiles and lock file, the engine is compiled once for both.
    let profiles = if feature == "map" { PROFILES } else { "[profile.dev]\ndebug = false" };
    // A feature that is given only on the command line would take versions newer than the lock file's.
    let manifest = format!(
        "[package]\nname = 'retake-{feature}'\nedition = '2024'\n[workspace]\n\
         [features]\ndefault = ['retake-cli/{feature}']\n\
         [dependencies]\nretake-cli = {}\n{profiles}",
        source.for_the_tool()
    );
    let main = include_str!("main.rs");
    write_files(folder, [("Cargo.toml", &*manifest), ("Cargo.lock", LOCK), ("src/main.rs", main)])
}

#[test]
fn what_a_feature_needs_stays_at_its_locked_version() {
    let checkout = Source::Checkout(concat!(env!("CARGO_MANIFEST_DIR"), "/../..").into());
    for (feature, needed) in
        [("bundle", "editpe"), ("map", "winit"), ("web", "wasm-bindgen-cli-support")]
    {
        let project = tempfile::tempdir().unwrap();
        write_project(project.path(), feature, &checkout).unwrap();
        let mut update = Command::new(env!("CARGO"));
        update.args(["update", "--workspace", "--offline", "--quiet"]).current_dir(&project);
        assert!(update.status().unwrap().success());
        let lock = fs::read_to_string(project.path().join("Cargo.lock")).unwrap();
        let mut checksums = lock.lines().filter(|line| line.starts_with("checksum"));
        assert!(lock.contains(needed) && checksums.all(|line| LOCK.contains(line)), "{feature}");
    }
}

#[test]
fn the_tool_is_built_with_the_feature_and_nothing_else_is_left() {
    let home = tempfile::tempdir().unwrap();
    let manifest = "[package]\nname = 'retake-cli'\nedition = '2024'\n[features]\nweb = []";
    let library =
        r#"pub fn main() -> std::process::ExitCode { (6 + cfg!(feature = "web") as u8).into() }"#;
    let files = [("Cargo.toml", manifest), ("src/lib.rs", library)];
    write_files(&home.path().join("crates/retake-cli"), files).unwrap();
    let (source, tool) = (Source::Checkout(home.path().into()), home.path().join("tools/web.exe"));

    let refusal = build("absent", &source, shared::OWN_BUILD_FOLDER, &tool).unwrap_err();
    assert!(refusal.to_string().contains("could not be built"));
    build("web", &source, shared::OWN_BUILD_FOLDER, &tool).unwrap();
    assert_eq!(Command::new(&tool).status().unwrap().code(), Some(7));
    assert_eq!(fs::read_dir(home.path().join("tools")).unwrap().count(), 1);
}
