//! Runs one workload and prints its figures as a line of JSON. docs/performance.md describes them.

mod bodies;
mod churn;
mod history;
mod maps;
mod pacing;
mod samples;
mod sound;
mod sprites;
mod ticks;

use retake::{Error, Result};
use serde_json::{Value, json};
use std::process::Command;

const USAGE: &str = "usage: retake-bench WORKLOAD [N] [--renderer cpu|gpu] [--threads N]
workloads: sprites, submit, update, collide, pacing, churn, snapshot, rollback, seek, replay, maps,
           sound [FILE]";

fn main() -> Result {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (workload, argument, flags) = match args[..] {
        [workload, argument, ref flags @ ..] if !argument.starts_with("--") => {
            (workload, Some(argument), flags)
        }
        [workload, ref flags @ ..] => (workload, None, flags),
        [] => return Err(Error::new(USAGE)),
    };
    let count = |usual: usize| {
        argument.map_or(Ok(usual), |n| n.parse().ok().filter(|&n| n > 0).ok_or(Error::new(USAGE)))
    };
    let mut figures: Value = match workload {
        "sprites" | "submit" if lacks_display() => return under_xvfb(&args),
        "sprites" => sprites::run(count(20_000)?, 32.0, flags)?,
        "submit" => sprites::run(count(200_000)?, 1.0, flags)?,
        "update" => ticks::update(count(100_000)?),
        "collide" => ticks::collide(count(10_000)?),
        "pacing" => pacing::run()?,
        "churn" => churn::run(count(1_000_000)?)?,
        "snapshot" => history::snapshot(count(1000)?),
        "rollback" => history::rollback(count(1000)?),
        "seek" => history::seek(count(1000)?),
        "replay" => history::replay(count(216_000)?)?,
        "maps" => maps::run(count(2048)?)?,
        "sound" => sound::run(argument.unwrap_or("music/galactic.mid"))?,
        _ => return Err(Error::new(USAGE)),
    };
    (figures["peer"], figures["workload"]) = (json!("retake"), json!(workload));
    println!("{figures}");
    Ok(())
}

fn lacks_display() -> bool {
    cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none())
}

fn under_xvfb(args: &[&str]) -> Result {
    let mut command = Command::new("xvfb-run");
    command
        .args(["-a", "-s", "-screen 0 1280x720x24 -noreset"])
        .arg(std::env::current_exe()?)
        .args(args);
    let status = command
        .status()
        .map_err(|why| Error::new(format!("there is no display, and `xvfb-run` failed: {why}")))?;
    std::process::exit(status.code().unwrap_or(1))
}
