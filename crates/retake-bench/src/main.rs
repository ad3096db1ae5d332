//! Runs one workload and prints its figures as a line of JSON. docs/performance.md describes them.

mod behaviour;
mod bodies;
mod building;
mod churn;
mod compare;
mod effects;
mod frames;
mod history;
mod maps;
mod pacing;
mod process;
mod relay;
#[cfg(feature = "rigid")]
mod rigid;
mod rooms;
mod samples;
mod scenery;
mod searches;
mod sound;
mod sprites;
mod startup;
mod ticks;
mod walkers;

use effects::Effect;
use retake::{Error, Result, draw::Shader};
use serde_json::{Value, json};
use sprites::Pose;
use std::process::Command;

const USAGE: &str = "usage: retake-bench WORKLOAD [N] [--renderer auto|cpu|gpu] [--threads N]
       retake-bench all [--kit DIR] [--earlier PROGRAM] [WORKLOAD...]
in a window: sprites, submit, turned, upscale, scroll, text, particles, startup,
             level, crt, bloom, lights
the others:  update, collide, searches --KIND, actions, think, pacing, churn, snapshot, rollback,
             seek, replay, maps, rooms, walkers, rigid, relay, sound [FILE | voices],
             build [--no-gpu | --kit DIR], lines";
const IN_A_WINDOW: [&str; 12] = [
    "sprites",
    "submit",
    "turned",
    "upscale",
    "scroll",
    "text",
    "particles",
    "startup",
    "level",
    "crt",
    "bloom",
    "lights",
];

fn main() -> Result {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (workload, argument, flags) = match args[..] {
        ["all", ref rest @ ..] => return compare::run(rest),
        ["relay-server"] => return relay::serve(),
        ["first-frame", ref flags @ ..] => return startup::first_frame(flags),
        [workload, ..] if IN_A_WINDOW.contains(&workload) && lacks_display() => {
            return under_xvfb(&args);
        }
        [workload, argument, ref flags @ ..] if !argument.starts_with("--") => {
            (workload, Some(argument), flags)
        }
        [workload, ref flags @ ..] => (workload, None, flags),
        [] => return Err(Error::new(USAGE)),
    };
    let mut figures = measure(workload, argument, flags)?;
    (figures["peer"], figures["workload"]) = (json!("retake"), json!(workload));
    figures["version"] = json!(env!("CARGO_PKG_VERSION"));
    println!("{figures}");
    Ok(())
}

fn measure(workload: &str, argument: Option<&str>, flags: &[&str]) -> Result<Value> {
    let sized = |usual: usize, run: &dyn Fn(usize) -> Result<Value>| {
        let given = argument.map_or(Some(usual), |n| n.parse().ok().filter(|&n| n > 0));
        let count = given.ok_or(Error::new(USAGE))?;
        let mut figures = run(count)?;
        figures["n"] = json!(count);
        Ok(figures)
    };
    match workload {
        "sprites" => sized(20_000, &|n| sprites::run(n, Pose::Upright(32.0), flags)),
        "submit" => sized(200_000, &|n| sprites::run(n, Pose::Upright(1.0), flags)),
        "turned" => sized(2000, &|n| sprites::run(n, Pose::Turned, flags)),
        "upscale" => sized(100, &|n| scenery::upscale(n, flags)),
        "scroll" => sized(2, &|n| scenery::scroll(n, flags)),
        "text" => sized(6000, &|n| scenery::text(n, flags)),
        "particles" => sized(100_000, &|n| scenery::particles(n, flags)),
        "level" => effects::run(Effect::None, flags),
        "crt" => effects::run(Effect::Shader(Shader::crt()), flags),
        "bloom" => effects::run(Effect::Shader(Shader::bloom(24.0)), flags),
        "lights" => sized(32, &|n| effects::run(Effect::Lights(n), flags)),
        "startup" => startup::run(flags),
        "update" => sized(100_000, &|n| ticks::update(n, flags)),
        "collide" => sized(10_000, &|n| ticks::collide(n, flags)),
        "searches" => sized(2000, &|n| searches::run(n, flags)),
        "actions" => sized(10_000, &|n| Ok(behaviour::actions(n))),
        "think" => sized(500, &|n| Ok(behaviour::think(n, flags))),
        "pacing" => pacing::run(),
        "churn" => sized(1_000_000, &churn::run),
        "snapshot" => sized(1000, &|n| Ok(history::snapshot(n))),
        "rollback" => sized(1000, &|n| Ok(history::rollback(n))),
        "seek" => sized(1000, &|n| Ok(history::seek(n))),
        "replay" => sized(216_000, &history::replay),
        "maps" => sized(2048, &maps::run),
        "rooms" => sized(200, &rooms::run),
        "relay" => sized(250, &relay::run),
        "walkers" => sized(1000, &|n| Ok(walkers::run(n))),
        #[cfg(feature = "rigid")]
        "rigid" => sized(1000, &|n| Ok(rigid::run(n))),
        #[cfg(not(feature = "rigid"))]
        "rigid" => Err(Error::new("build retake-bench with `--features rigid` for this workload")),
        "sound" => sound::run(argument.unwrap_or("music/galactic.mid")),
        "build" => building::build(flags),
        "lines" => Ok(building::lines()),
        _ => Err(Error::new(USAGE)),
    }
}

fn lacks_display() -> bool {
    cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none())
}

fn under_xvfb(args: &[&str]) -> Result {
    let size = if args[0] == "upscale" { "1920x1080" } else { "1280x720" };
    let mut command = Command::new("xvfb-run");
    command
        .args(["-a", "-s", &format!("-screen 0 {size}x24 -noreset")])
        .arg(std::env::current_exe()?)
        .args(args);
    let status = command.status().map_err(|why| {
        Error::new(format!(
            "there is no display, and `xvfb-run` failed: {why}; install `xvfb` and `xauth`"
        ))
    })?;
    std::process::exit(status.code().unwrap_or(1))
}
