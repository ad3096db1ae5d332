//! Runs Retake and its peers in turn, and prints tables of the ratios.

use crate::process::{figures, this_program};
use crate::searches;
use retake::{Error, Result};
use serde_json::Value;
use std::{path::Path, process::Command};

/// Each figure is the median of this many runs, and each ratio the median of the runs' ratios.
const ROUNDS: usize = 5;

/// Retake's workload with its flags, the figures to compare, and the peers.
const CONTESTS: &[(&str, &[&str], &[&str])] = &[
    ("sprites", &["frame_ms"], &["pygame"]),
    ("sprites --renderer auto", &["frame_ms"], &["macroquad", "macroquad-bigbatch", "love"]),
    (
        "submit --renderer gpu",
        &["record_cpu_ms", "frame_ms"],
        &["macroquad", "macroquad-bigbatch", "love"],
    ),
    ("submit", &["frame_ms"], &["pygame"]),
    (
        "update",
        &["ns_per_entity"],
        &["love", "pygame", "plain", "plain-columns", "plain-dyn", "hecs", "bevy_ecs"],
    ),
    ("collide", &["tick_ms"], &["rapier2d", "rapier2d-refit", "plain"]),
    (
        "pacing",
        &["error_p50_us", "cpu_percent"],
        &[
            "spin_sleep_util",
            "plain",
            "macroquad-sleep",
            "macroquad-spin",
            "love",
            "pygame",
            "pygame-busy",
        ],
    ),
    ("startup", &["startup_ms", "peak_rss_mib"], &["macroquad", "love", "pygame"]),
    ("lines", &["lines"], &["macroquad", "love", "pygame"]),
    ("build", &["clean_debug_cpu_s", "rebuild_wall_s", "stripped_release_bytes"], &["macroquad"]),
];

/// Workloads whose peer is Retake's own GPU renderer, on whatever driver the machine has.
const EFFECTS: &[&str] = &["level", "crt", "bloom", "lights"];

/// Workloads with no peer, whose scenes are the same in every release.
const AGAINST_EARLIER: &[&str] = &["turned", "particles", "upscale", "scroll", "text"];

/// A workload with its flags, and the figure that should grow no faster than its N.
const LOADS: &[(&str, &str)] = &[
    ("sprites", "frame_ms"),
    ("turned", "frame_ms"),
    ("upscale", "frame_ms"),
    ("scroll", "frame_ms"),
    ("text", "frame_ms"),
    ("particles", "frame_ms"),
    ("update", "tick_ms"),
    ("collide", "tick_ms"),
    ("actions", "tick_ms"),
    ("think --threads 1", "tick_ms"),
    ("think --threads 2", "tick_ms"),
];

/// `args` may begin with `--kit DIR` and `--earlier PROGRAM`. Then come the workloads to run, if not all.
pub fn run(args: &[&str]) -> Result {
    let (mut kit, mut earlier, mut only) = (None, None, args);
    while let [flag @ ("--kit" | "--earlier"), path, rest @ ..] = only {
        *(if *flag == "--kit" { &mut kit } else { &mut earlier }) = Some(Path::new(*path));
        only = rest;
    }
    let known = || {
        CONTESTS
            .iter()
            .map(|row| row.0)
            .chain(LOADS.iter().map(|row| row.0))
            .chain(EFFECTS.iter().copied())
            .chain(["searches"])
    };
    if let Some(odd) = only.iter().find(|odd| known().all(|call| workload(call) != **odd)) {
        return Err(Error::new(format!("`{odd}` is not one of the workloads that `all` runs")));
    }
    let wanted = |call: &str| only.is_empty() || only.contains(&workload(call));

    println!("| Workload | Figure | Retake | Peer | Its figure | Its figure over Retake's |");
    println!("| --- | --- | ---: | --- | ---: | ---: |");
    for &(call, keys, peers) in CONTESTS.iter().filter(|row| wanted(row.0)) {
        contest(call, keys, kit.map_or(&[], |_| peers), kit.unwrap_or(Path::new("")))?;
    }
    for call in EFFECTS.iter().filter(|call| wanted(call)) {
        frames_beside(call, "OpenGL", || retake(&format!("{call} --renderer gpu"), None))?;
    }
    if let Some(program) = earlier {
        for call in AGAINST_EARLIER.iter().filter(|call| wanted(call)) {
            frames_beside(call, "The earlier build", || figures(Command::new(program).arg(call)))?;
        }
    }
    println!("\n| Workload | N | Milliseconds | At ten times N | Growth |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    LOADS.iter().filter(|row| wanted(row.0)).try_for_each(|&(call, key)| growth(call, key))?;
    let searches = searches::KINDS.iter().filter(|_| wanted("searches"));
    searches
        .map(|kind| format!("searches {}", kind.0))
        .try_for_each(|call| growth(&call, "tick_ms"))
}

fn contest(call: &str, keys: &[&str], peers: &[&str], kit: &Path) -> Result {
    let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); peers.len()]);
    let rounds = match call {
        "build" | "lines" => 1,
        "pacing" => 3,
        _ => ROUNDS,
    };
    for _ in 0..rounds {
        let own = retake(call, None)?;
        for (peer, runs) in peers.iter().zip(&mut theirs) {
            let run =
                figures(Command::new("bash").arg(kit.join("run")).args([peer, workload(call)]))?;
            if run["checksum"] != own["checksum"] {
                return Err(Error::new(format!("the checksums differ:\n{own}\n{run}")));
            }
            runs.push(run);
        }
        ours.push(own);
    }
    for key in keys {
        let start = format!("| `{call}` | `{key}` | {:.2} |", median(&ours, key));
        if peers.is_empty() {
            println!("{start} | | |");
        }
        for (peer, runs) in peers.iter().zip(&theirs) {
            let (figure, ratio) = (median(runs, key), ratios(runs, &ours, key));
            println!("{start} {peer} | {figure:.2} | {ratio} |");
        }
    }
    Ok(())
}

fn frames_beside(call: &str, peer: &str, run_peer: impl Fn() -> Result<Value>) -> Result {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(retake(call, None)?);
        theirs.push(run_peer()?);
    }
    let ([own, other], ratio) =
        ([&ours, &theirs].map(|runs| median(runs, "frame_ms")), ratios(&theirs, &ours, "frame_ms"));
    println!("| `{call}` | `frame_ms` | {own:.2} | {peer} | {other:.2} | {ratio} |");
    Ok(())
}

fn growth(call: &str, key: &str) -> Result {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for round in 0..3 {
        small.push(retake(call, None)?);
        large.push(retake(call, small[round]["n"].as_u64().map(|n| 10 * n))?);
    }
    let (usual, tenfold) = (median(&small, key), median(&large, key));
    let (count, growth) = (&small[0]["n"], ratios(&large, &small, key));
    println!("| `{call}` | {count} | {usual:.2} | {tenfold:.2} | {growth} |");
    Ok(())
}

fn retake(call: &str, count: Option<u64>) -> Result<Value> {
    let mut command = this_program()?;
    command.arg(workload(call)).args(count.map(|count| count.to_string()));
    figures(command.args(call.split(' ').skip(1)))
}

fn workload(call: &str) -> &str {
    call.split(' ').next().unwrap_or(call)
}

fn numbers(runs: &[Value], key: &str) -> impl Iterator<Item = f64> {
    runs.iter().map(move |run| run[key].as_f64().unwrap_or(f64::NAN))
}

/// The least, the median and the most.
fn spread(numbers: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut sorted = Vec::from_iter(numbers);
    sorted.sort_by(f64::total_cmp);
    [0, sorted.len() / 2, sorted.len() - 1].map(|at| sorted[at])
}

fn median(runs: &[Value], key: &str) -> f64 {
    spread(numbers(runs, key))[1]
}

fn ratios(above: &[Value], below: &[Value], key: &str) -> String {
    let pairs = numbers(above, key).zip(numbers(below, key));
    let [least, median, most] = spread(pairs.map(|(above, below)| above / below));
    format!("{median:.2} ({least:.2} to {most:.2})")
}
