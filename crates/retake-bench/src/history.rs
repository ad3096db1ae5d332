//! What it costs to snapshot a game, to roll it back, to seek through its past, and to replay it.

use crate::process::figures;
use crate::samples::Samples;
use crate::ticks::{colliders, ghosts};
use retake::{Dice, Result};
use serde_json::{Value, json};
use std::process::Command;
use std::{fs, hint::black_box, time::Instant};

const TEN_MINUTES: u64 = 36_000;

/// Making a snapshot and dropping it, beside a tick with contacts and one without.
pub fn snapshot(count: usize) -> Value {
    let (mut colliding, mut passing) = (colliders(count), ghosts(count));
    let [tick, bare_tick] =
        [&mut colliding, &mut passing].map(|game| Samples::of(|| _ = game.run(1)).percentile(50));
    let snapshot = Samples::of(|| drop(black_box(colliding.clone()))).percentile(50);
    json!({ "snapshot_ms": snapshot, "tick_ms": tick, "tick_with_no_contacts_ms": bare_tick })
}

/// What a match does after a wrong guess: it loads a snapshot, and runs eight ticks again, each with a
/// checksum and a new snapshot.
pub fn rollback(count: usize) -> Value {
    let mut saved = vec![colliders(count); 9];
    let times = Samples::of(|| {
        let mut game = saved[1].clone();
        for snapshot in &mut saved[1..] {
            black_box(game.run(1).checksum());
            *snapshot = game.clone();
        }
    });
    let milliseconds = times.percentile(50);
    json!({ "rollback_ms": milliseconds, "share_of_frame": milliseconds * 60.0 / 1e3 })
}

pub fn seek(count: usize) -> Value {
    let (mut game, dice) = (colliders(count), Dice::new(1));
    game.keep_history().run(TEN_MINUTES);
    let times = Samples::of(|| _ = game.seek(dice.random(0..=TEN_MINUTES)));
    json!({ "ticks": TEN_MINUTES, "seek_ms": times.percentile(50), "slowest_ms": times.slowest() })
}

/// Records Breakout under a player who serves often and steers at random, and then replays that.
pub fn replay(ticks: usize) -> Result<Value> {
    let (folder, dice) = (tempfile::tempdir()?, Dice::new(1));
    let lines = (0..ticks).step_by(20).map(|tick| {
        let key = dice.pick(&["Left", "Right"]);
        format!(
            "{tick} tap Space\n{tick} press {key}\n{} release {key}\n",
            tick + dice.random(1..20)
        )
    });
    let [script, take] = ["keys.txt", "hour.take"].map(|name| folder.path().join(name));
    fs::write(&script, lines.collect::<String>())?;

    let mut record = Command::new("cargo");
    record.args([
        "run",
        "--quiet",
        "--release",
        "-p",
        "retake",
        "--example",
        "breakout",
        "--",
        "--headless",
        "--seed",
        "1",
    ]);
    let recorded = stats(
        record
            .arg("--input")
            .arg(script)
            .arg("--record")
            .arg(&take)
            .args(["--ticks", &ticks.to_string()]),
    )?;
    let program = std::env::current_exe()?.with_file_name("examples").join("breakout");
    let start = Instant::now();
    let replayed = stats(Command::new(program).args(["--headless", "--replay"]).arg(&take))?;
    let (seconds, same) =
        (start.elapsed().as_secs_f64(), replayed["checksum"] == recorded["checksum"]);
    Ok(
        json!({ "ticks": replayed["ticks"], "seconds": seconds, "take_bytes": fs::metadata(take)?.len(), "same_checksum": same }),
    )
}

fn stats(game: &mut Command) -> Result<Value> {
    figures(game.arg("--stats"))
}
