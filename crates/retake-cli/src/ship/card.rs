//! Learning a game's title, size and pictures, by asking a build of it for this machine.

use crate::Result;
use crate::cargo::{self, Program, Workspace};
use serde_json::Value;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{ffi::OsString, fs, path::Path, thread};

/// How long a game has to answer. One that never calls `Game::run` never does.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Card {
    /// The name that is given to `Game::new`. It can be any text.
    pub title: String,
    /// Of the game's virtual screen.
    pub size: [u32; 2],
    /// A PNG of 256 x 256: the game's own icon, or else its initial on a disc.
    pub icon: Vec<u8>,
    /// A PNG of the game a moment after it starts, in the shape of `size`.
    pub preview: Option<Vec<u8>>,
}

impl Card {
    /// The card of a `program` that was built with these options of cargo. If the game does not
    /// answer, there is one warning, and what is missing is made up.
    pub fn of(workspace: &Workspace, program: &Program, options: &[OsString]) -> Self {
        Self::with_stand_ins(workspace, program, options, &[]).0
    }

    /// The same, and for each of some `assets` that is long music, what can take its place in a pack.
    pub fn with_stand_ins(
        workspace: &Workspace,
        program: &Program,
        options: &[OsString],
        assets: &[&str],
    ) -> (Self, Vec<Option<Vec<u8>>>) {
        let (title, icon) = (program.name.clone(), include_bytes!("icon.png").to_vec());
        let mut card = Self { title, size: [640, 480], icon, preview: None };
        let mut stand_ins = Vec::new();
        let asked = tempfile::tempdir().map_err(Into::into).and_then(|folder| {
            fs::write(folder.path().join("large.json"), Value::from(assets).to_string())?;
            let asked = card.ask(workspace, program, options, folder.path());
            let read = |index| fs::read(folder.path().join(format!("{index}.stand-in"))).ok();
            stand_ins.extend((0..assets.len()).map(read));
            asked
        });
        if let Err(why) = asked {
            let name = &program.name;
            eprintln!("Warning: `{name}` did not give all of its title, icon and picture: {why}");
        }
        (card, stand_ins)
    }

    fn ask(
        &mut self,
        workspace: &Workspace,
        program: &Program,
        options: &[OsString],
        folder: &Path,
    ) -> Result {
        let is_same =
            |other: &Program| (&other.name, &other.home) == (&program.name, &program.home);
        let native = native_builds(workspace, options)?.into_iter().find(is_same);
        let ran = run(&native.ok_or("it does not build for this machine")?, folder);

        let read = |name| fs::read(folder.join(name)).ok();
        let facts: Value =
            serde_json::from_slice(&read("card.json").unwrap_or_default()).unwrap_or_default();
        if let (Some(title), Ok(size), Some(icon)) = (
            facts["title"].as_str(),
            serde_json::from_value(facts["size"].clone()),
            read("icon.png"),
        ) {
            (self.title, self.size, self.icon) = (title.into(), size, icon);
        }
        ran?;
        self.preview = Some(read("preview.png").ok_or("it ended without running a `Game`")?);
        Ok(())
    }
}

/// What these options build for this machine; nothing if that fails.
pub fn native_builds(workspace: &Workspace, options: &[OsString]) -> Result<Vec<Program>> {
    let built = cargo::programs_of(workspace.build_command().args(for_this_machine(options)))?;
    Ok(built.unwrap_or_default())
}

/// Without the target and the profile, so that it is the build that `cargo run` has already made.
fn for_this_machine(options: &[OsString]) -> Vec<&OsString> {
    let (mut kept, mut options) = (Vec::new(), options.iter());
    while let Some(option) = options.next() {
        match option.to_str().unwrap_or_default() {
            "--target" | "--profile" => drop(options.next()),
            "--release" | "-r" => {}
            text if text.starts_with("--target=") || text.starts_with("--profile=") => {}
            _ => kept.push(option),
        }
    }
    kept
}

fn run(program: &Program, folder: &Path) -> Result {
    // A file, as a pipe that nobody reads would stop a game that says much.
    let mut said = tempfile::tempfile()?;
    let mut command = Command::new(&program.path);
    command.arg("--retake-card").arg(folder).env("CARGO_MANIFEST_DIR", &program.home);
    command.current_dir(&program.home).stdin(Stdio::null()).stdout(Stdio::null());
    let (mut game, began) = (command.stderr(said.try_clone()?).spawn()?, Instant::now());
    let status = loop {
        match game.try_wait()? {
            Some(status) => break status,
            None if began.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(10)),
            None => {
                game.kill().and_then(|()| game.wait())?;
                return Err(format!("it had not ended after {} s", PATIENCE.as_secs()).into());
            }
        }
    };
    let mut words = Vec::new();
    said.rewind().and_then(|()| said.take(1000).read_to_end(&mut words))?;
    let words = Vec::from_iter(String::from_utf8_lossy(&words).lines().take(3).map(String::from));
    if status.success() {
        Ok(())
    } else {
        Err(format!("{} ({status})", words.join(" ").trim()).into())
    }
}

#[test]
fn the_target_and_the_profile_are_left_out() {
    let options = "--target a --example b -r --profile=c --features d --target-dir e --target=f";
    let options = Vec::from_iter(options.split(' ').map(OsString::from));
    assert_eq!(
        for_this_machine(&options),
        ["--example", "b", "--features", "d", "--target-dir", "e"]
    );
}
