//! `retake bundle`: a game's executable, with the pack of its assets at its end.

use super::{Build, build, game_workspace, megabytes};
use crate::{Call, Result, cannot};
use std::{ffi::OsString, fs, io::Write};

const HELP: &str = "\
Build the game in this folder as one executable with its assets inside, in target/dist.

Usage: retake bundle [OPTIONS OF cargo build, such as --example NAME or --target TRIPLE]

It is a release build that is optimised across crates, unless --profile says otherwise.
";

/// They make the game a sixth smaller, and would make each `cargo run --release` take minutes.
const SETTINGS: [&str; 2] =
    ["--config=profile.release.lto=true", "--config=profile.release.codegen-units=1"];

pub struct Request {
    for_cargo: Vec<OsString>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let for_cargo: Vec<_> = parser.raw_args()?.collect();
    let wants_help = for_cargo.iter().any(|arg| arg == "--help" || arg == "-h");
    Ok(if wants_help { Call::Print(HELP) } else { Call::Bundle(Request { for_cargo }) })
}

pub fn run(request: Request) -> Result {
    let options = SETTINGS.into_iter().map(OsString::from).chain(request.for_cargo).collect();
    let Build { program, pack, dist, drafts } = build(&game_workspace()?, "release", options)?;
    let name = program.path.file_name().unwrap_or_default();
    let (draft, bundle) = (drafts.path().join(name), dist.join(name));
    fs::copy(&program.path, &draft)
        .and_then(|_| fs::File::options().append(true).open(&draft)?.write_all(&pack))
        .and_then(|()| fs::rename(&draft, &bundle))
        .map_err(cannot("write", &bundle))?;
    Ok(writeln!(std::io::stdout(), "Made {} ({})", bundle.display(), megabytes(&bundle)?)?)
}
