//! The smallest real program: its length, and what it costs to build.

use crate::process::{childrens_cpu_seconds, output};
use crate::samples::Samples;
use retake::Result;
use serde_json::{Value, json};
use std::{collections::BTreeSet, fs, process::Command, time::Instant};

const MINIMAL: &str = include_str!("../examples/minimal.rs");
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn lines() -> Value {
    json!({ "lines": MINIMAL.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).count() })
}

/// Builds a project from `retake new`, with or without the feature `gpu`.
pub fn build(gpu: bool) -> Result<Value> {
    let folder = tempfile::tempdir()?;
    let (project, manifest) = (folder.path().join("hello"), format!("{CHECKOUT}/Cargo.toml"));
    let mut new = Command::new("cargo");
    new.args(["run", "--quiet", "--manifest-path", &manifest, "-p", "retake-cli", "--"]);
    output(new.args(["new", "hello", "--path", CHECKOUT]).current_dir(&folder))?;
    if !gpu {
        let settings = project.join("Cargo.toml");
        let lean = r#"retake = { default-features = false, features = ["audio", "gamepad"],"#;
        fs::write(&settings, fs::read_to_string(&settings)?.replace("retake = {", lean))?;
    }
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.args(args).arg("--quiet").current_dir(&project).env_remove("CARGO_TARGET_DIR");
        output(&mut cargo)
    };

    cargo(&["fetch"])?;
    let tree = cargo(&["tree", "--edges=normal,build", "--prefix=none"])?;
    let crates = BTreeSet::from_iter(tree.lines().map(|line| line.split(" (").next()));
    let (start, cpu_before) = (Instant::now(), childrens_cpu_seconds()?);
    cargo(&["build"])?;
    let (wall, cpu) = (start.elapsed().as_secs_f64(), childrens_cpu_seconds()? - cpu_before);

    let (game, mut rebuilds) = (project.join("src/lib.rs"), Samples::default());
    for edit in 0..5 {
        fs::write(&game, format!("{}// Edit {edit}\n", fs::read_to_string(&game)?))?;
        let start = Instant::now();
        cargo(&["build"])?;
        rebuilds.add(start.elapsed());
    }
    cargo(&["build", "--release", "--config", "profile.release.strip=true"])?;
    let program =
        project.join("target/release/hello").with_extension(std::env::consts::EXE_EXTENSION);
    Ok(json!({
        "clean_debug_cpu_s": cpu,
        "clean_debug_wall_s": wall,
        "rebuild_wall_s": rebuilds.percentile(50) / 1e3,
        "dependencies": crates.len() - 1,
        "stripped_release_bytes": fs::metadata(program)?.len(),
    }))
}
