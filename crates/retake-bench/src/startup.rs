//! The time from starting a program to its first frame, and its memory then.

use crate::process::{self, status_kib};
use crate::{frames, samples::Samples};
use retake::{Error, Result, prelude::*};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::{process::Stdio, time::Instant};

#[derive(Clone, Debug)]
struct Blank;

impl Scene for Blank {
    fn draw(&self, canvas: &mut Canvas, _: &View) {
        // This frame is counted already, so the first has been shown.
        if canvas.stats().frames > 1 {
            println!("presented");
            _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            std::process::exit(0);
        }
    }
}

/// The program that is timed: it shows a black frame, says so, and waits for its input to close.
pub fn first_frame(flags: &[&str]) -> Result {
    frames::game(flags).run(Blank)
}

pub fn run(flags: &[&str]) -> Result<Value> {
    let (mut times, mut peaks) = (Samples::default(), Vec::new());
    for round in 0..10 {
        let (mut command, start) = (process::this_program()?, Instant::now());
        command.arg("first-frame").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let mut lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        lines.next().ok_or(Error::new("the program ended before its first frame"))??;
        // The first round fills the system's caches.
        if round > 0 {
            times.add(start.elapsed());
            peaks.push(status_kib(child.id(), "VmHWM")?);
        }
        child.wait()?;
    }
    peaks.sort_unstable();
    Ok(json!({
        "startup_ms": times.percentile(50),
        "min": times.percentile(0),
        "max": times.slowest(),
        "peak_rss_mib": peaks[peaks.len() / 2] as f64 / 1024.0,
    }))
}
