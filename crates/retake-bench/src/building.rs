//! The length of the smallest real program, and what a new user waits for.

use crate::process::{childrens_cpu_seconds, figures, output};
use crate::samples::Samples;
use retake::{Error, Result};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{collections::BTreeSet, fs, process::Command};

const MINIMAL: &str = include_str!("../examples/minimal.rs");
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// Each of Retake's figures, and the one of macroquad's that it is divided by.
const COMPARED: [(&str, &str); 4] = [
    ("install_cpu_s", "clean_debug_cpu_s"),
    ("clean_debug_cpu_s", "clean_debug_cpu_s"),
    ("second_game_cpu_s", "clean_debug_cpu_s"),
    ("rebuild_wall_s", "rebuild_wall_s"),
];

pub fn lines() -> Value {
    json!({ "lines": MINIMAL.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).count() })
}

/// Installs the tool from this checkout's last commit, starts two games, edits one and bundles it.
pub fn build(flags: &[&str]) -> Result<Value> {
    let (gpu, kit) = match flags {
        [] => (true, None),
        ["--no-gpu"] => (false, None),
        ["--kit", kit] => (true, Some(Path::new(kit))),
        _ => return Err(Error::new("`build` takes `--no-gpu` or `--kit DIR`")),
    };
    let run_peer = |kit: &Path| {
        figures(Command::new("bash").arg(kit.join("run")).args(["macroquad", "build"]))
    };
    let peer = kit.map(run_peer).transpose()?;
    let (scratch, checkout) = (tempfile::tempdir()?, Path::new(CHECKOUT).canonicalize()?);
    let (home, tool) = (scratch.path(), scratch.path().join("bin/retake"));

    output(&mut cargo(&checkout, "fetch --locked"))?;
    let url = format!("file://{}", checkout.display());
    let install = timed(cargo(home, "install --locked retake-cli --root . --git").arg(url))?;

    let (game, other) =
        (new_game(&tool, home, "hello", gpu)?, new_game(&tool, home, "other", gpu)?);
    let tree = output(&mut cargo(&game, "tree --edges=normal,build --prefix=none"))?;
    let crates = BTreeSet::from_iter(tree.lines().map(|line| line.split(" (").next()));
    let play = |game| timed(&mut cargo(game, "run --locked -- --headless --ticks 1"));
    let (first, second) = (play(&game)?, play(&other)?);

    let (source, mut cpu, mut wall) =
        (game.join("src/lib.rs"), Samples::default(), Samples::default());
    for edit in 0..9 {
        fs::write(&source, format!("{}// Edit {edit}\n", fs::read_to_string(&source)?))?;
        let rebuild = timed(&mut cargo(&game, "build"))?;
        cpu.add(rebuild.cpu);
        wall.add(rebuild.wall);
    }
    let bundle = timed(command(&tool, &game).args(["bundle", "--quiet"]))?;

    let mut own = json!({
        "install_cpu_s": install.cpu.as_secs_f64(),
        "clean_debug_cpu_s": first.cpu.as_secs_f64(),
        "clean_debug_wall_s": first.wall.as_secs_f64(),
        "second_game_cpu_s": second.cpu.as_secs_f64(),
        "rebuild_cpu_s": cpu.percentile(50) / 1e3,
        "rebuild_wall_s": wall.percentile(50) / 1e3,
        "bundle_cpu_s": bundle.cpu.as_secs_f64(),
        "dependencies": crates.len() - 1,
        "stripped_release_bytes": fs::metadata(game.join("target/dist/hello"))?.len(),
    });
    if let Some(peer) = peer {
        for (ours, theirs) in COMPARED {
            let both = own[ours].as_f64().zip(peer[theirs].as_f64());
            own["times_macroquad"][ours] = json!(both.map(|(ours, theirs)| ours / theirs));
        }
        own["macroquad"] = peer;
    }
    Ok(own)
}

/// With its sources downloaded. It shares a build folder in `home`, which starts empty.
fn new_game(tool: &Path, home: &Path, name: &str, gpu: bool) -> Result<PathBuf> {
    output(command(tool, home).args(["new", name]))?;
    let game = home.join(name);
    let replace = |file: &str, old: &str, new: &str| {
        fs::write(game.join(file), fs::read_to_string(game.join(file))?.replace(old, new))
    };
    replace(".cargo/config.toml", "{cargo-cache-home}", "..")?;
    if !gpu {
        let lean = r#"retake = { default-features = false, features = ["audio", "gamepad"], git"#;
        replace("Cargo.toml", "retake = { git", lean)?;
    }
    output(&mut cargo(&game, "fetch"))?;
    Ok(game)
}

struct Cost {
    cpu: Duration,
    wall: Duration,
}

fn timed(command: &mut Command) -> Result<Cost> {
    let (start, before) = (Instant::now(), childrens_cpu_seconds()?);
    output(command)?;
    Ok(Cost {
        wall: start.elapsed(),
        cpu: Duration::from_secs_f64(childrens_cpu_seconds()? - before),
    })
}

fn cargo(folder: &Path, args: &str) -> Command {
    let mut cargo = command(Path::new("cargo"), folder);
    cargo.arg("--quiet").args(args.split(' '));
    cargo
}

/// Without the settings that would move a build, or spare it work.
fn command(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("RUSTC_WRAPPER", "");
    command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR");
    command
}
