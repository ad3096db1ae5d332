//! Running other programs, and what Linux says of a process.

use retake::{Error, Result};
use serde_json::Value;
use std::process::{Command, Stdio};

pub fn this_program() -> Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|why| Error::new(format!("cannot run {command:?}: {why}")))?;
    match output.status.success() {
        true => String::from_utf8(output.stdout).map_err(Error::new),
        false => Err(Error::new(format!("{command:?} failed"))),
    }
}

/// The JSON on the last line that a command prints.
pub fn figures(command: &mut Command) -> Result<Value> {
    serde_json::from_str(output(command)?.lines().last().unwrap_or_default()).map_err(Error::new)
}

/// A size from a process's status, such as `VmRSS`.
pub fn status_kib(process: u32, field: &str) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find(|line| line.starts_with(field));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok())
        .ok_or(Error::new("the system does not say how much memory is in use"))
}

pub fn resident_kib() -> Result<u64> {
    status_kib(std::process::id(), "VmRSS")
}

/// The user and system time of the children that have ended.
pub fn childrens_cpu_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(after_name.skip(13).take(2).flat_map(str::parse::<f64>).sum::<f64>() / 100.0)
}
