//! How evenly the sleeping timer keeps 60 frames a second, with no window.

use crate::samples::Samples;
use cpu_time::ProcessTime;
use retake_loop::{Loop, Rate, SleepTimer};
use serde_json::{Value, json};
use std::time::Instant;

pub fn run() -> retake::Result<Value> {
    let rate = Rate::per_second(60.0).map_err(retake::Error::new)?;
    let mut game_loop = Loop::fixed(rate, SleepTimer::new());
    game_loop.start();
    let mut frame = || {
        game_loop.wait();
        let now = Instant::now();
        game_loop.tick(|_| {});
        now
    };
    let start = (0..30).fold(Instant::now(), |_, _| frame());
    let (cpu, mut errors, mut last) = (ProcessTime::now(), Samples::default(), start);
    while (last - start).as_secs() < 10 {
        let before = std::mem::replace(&mut last, frame());
        errors.add((last - before).abs_diff(rate.period()));
    }
    let seconds = (last - start).as_secs_f64();
    Ok(json!({
        "fps": errors.count() as f64 / seconds,
        "error_p50_us": errors.percentile(50) * 1e3,
        "error_p99_us": errors.percentile(99) * 1e3,
        "cpu_percent": 100.0 * cpu.elapsed().as_secs_f64() / seconds,
    }))
}
