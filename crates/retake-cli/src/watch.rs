//! `retake watch`: rebuilds a game when its source changes, and takes it back to the same moment.

use crate::cargo::{self, Program, Workspace};
use crate::{Call, Result, cannot};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

const HELP: &str = "\
Run the game in this folder. When its source changes, rebuild it, start it again, and run it forward
through what you have played. If it does not compile, the old one keeps running.

Usage: retake watch [OPTIONS OF cargo build] [-- FLAGS OF THE GAME]

Press Enter here to start from the beginning. Close the game to stop.
";
const POLL: Duration = Duration::from_millis(200);
/// How long a game has to close its take before it is killed.
const GRACE: Duration = Duration::from_secs(3);

pub struct Request {
    for_cargo: Vec<OsString>,
    for_game: Vec<OsString>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let mut args = parser.raw_args()?;
    let for_cargo: Vec<_> = args.by_ref().take_while(|arg| arg != "--").collect();
    let wants_help = for_cargo.iter().any(|arg| arg == "--help" || arg == "-h");
    Ok(if wants_help {
        Call::Print(HELP)
    } else {
        Call::Watch(Request { for_cargo, for_game: args.collect() })
    })
}

pub fn run(request: Request) -> Result {
    let (workspace, scratch, enter) =
        (Workspace::here()?, tempfile::tempdir()?, presses_of_enter());
    let take = scratch.path().join("so-far.take");
    let (mut game, mut built_from): (Option<Running>, _) = (None, None);
    loop {
        let (sources, afresh) = (Some(sources(&workspace.root)), enter.try_recv().is_ok());
        if afresh || sources != built_from {
            built_from = sources;
            if let Some(programs) = workspace.build(&request.for_cargo)? {
                let program = cargo::only(programs)?;
                drop(game.take());
                game = Some(Running::start(
                    &program,
                    &take,
                    !afresh && take.exists(),
                    &request.for_game,
                )?);
            } else {
                eprintln!(
                    "It does not build{}.",
                    if game.is_some() { ", so the old game keeps running" } else { " yet" }
                );
            }
        }
        match game.as_mut().map(|running| running.game.try_wait()).transpose()?.flatten() {
            Some(status) if status.success() => return Ok(()),
            Some(status) if status.code() == Some(2) => {
                return Err("the game refused its flags".into());
            }
            Some(_) => {
                eprintln!(
                    "The game failed. Save a fix to go on from there, or press Enter to start again."
                );
                game = None;
            }
            None => thread::sleep(POLL),
        }
    }
}

/// A game, which is asked to end when this is dropped.
struct Running {
    game: Child,
    _copy: TempDir,
}

impl Running {
    fn start(program: &Program, take: &Path, resume: bool, flags: &[OsString]) -> Result<Self> {
        // A copy, since Windows does not let the next build replace a program that is running.
        // Each has a folder of its own, as the last may stay locked for a while after it has ended.
        let folder = tempfile::tempdir_in(take.parent().expect("a file is in a folder"))?;
        let copy = folder.path().join(program.path.file_name().unwrap_or_default());
        fs::copy(&program.path, &copy).map_err(cannot("copy", &program.path))?;
        let mut command = Command::new(&copy);
        command.args(flags).arg("--dev").arg("--record").arg(take);
        if resume {
            command.arg("--resume").arg(take);
        }
        command.env("RETAKE_WATCH", "1").env("CARGO_MANIFEST_DIR", &program.home);
        let game = command.stdin(Stdio::piped()).spawn().map_err(cannot("run", &copy))?;
        Ok(Self { game, _copy: folder })
    }
}

impl Drop for Running {
    /// Under `RETAKE_WATCH`, a game ends when its standard input closes.
    fn drop(&mut self) {
        self.game.stdin = None;
        let asked = Instant::now();
        while matches!(self.game.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(10));
        }
        _ = self.game.kill();
        _ = self.game.wait();
    }
}

/// Each source file, and when it was last written.
pub(crate) fn sources(root: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_output = |entry: &DirEntry| {
        entry.file_name() == "target" || entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(root).sort_by_file_name().min_depth(1).into_iter();
    let entries = entries
        .filter_entry(|entry| !(is_hidden(entry) || entry.file_type().is_dir() && is_output(entry)))
        .flatten();
    let sources = entries.filter(|entry| {
        entry.path().extension().is_some_and(|ending| ending == "rs" || ending == "toml")
    });
    sources
        .map(|entry| {
            (entry.path().into(), entry.metadata().ok().and_then(|facts| facts.modified().ok()))
        })
        .collect()
}

fn presses_of_enter() -> Receiver<()> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(io::Result::ok).try_for_each(|_| sender.send(()))
    });
    receiver
}
