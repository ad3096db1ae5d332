//! The tool, as a user calls it. The browser's own tests are in `browser`.

mod features;
mod grading;
mod projects;
mod shipping;

use std::process::{Command, Output};
use std::{fs, path::Path};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn retake(folder: impl AsRef<Path>, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retake"));
    command.args(args.split(' ')).current_dir(folder).env("CARGO_NET_OFFLINE", "true");
    command
}

#[track_caller]
fn assert_refused(command: &mut Command, status: i32, remedy: &str) {
    let Output { status: given, stdout, stderr } = command.output().unwrap();
    let words = String::from_utf8(stderr).unwrap();
    assert_eq!(
        (given.code(), stdout.len(), words.lines().count()),
        (Some(status), 0, 1),
        "{words}"
    );
    assert!(words.contains(remedy), "{words}");
}

fn cargo(folder: impl AsRef<Path>, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(args.split(' ')).current_dir(folder).env("CARGO_NET_OFFLINE", "true");
    command
}

/// What a command prints, and then what it says on standard error.
#[track_caller]
fn succeeds(command: &mut Command) -> [String; 2] {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [printed, said] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{said}");
    [printed, said]
}

fn entries(folder: &tempfile::TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}
