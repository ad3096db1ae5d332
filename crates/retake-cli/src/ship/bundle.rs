//! `retake bundle`: a game and its assets as one thing to hand to players, in each system's way.

mod app;
mod target;
#[cfg(feature = "bundle")]
mod windows;

use super::{Build, build, card::Card, game_workspace, megabytes};
use crate::{Call, Result, cannot};
use std::io::{self, Write};
use std::{ffi::OsString, fs, path::Path};

const HELP: &str = "\
Build the game in this folder as one executable with its assets inside, in target/dist. For macOS
it makes an .app.

Usage: retake bundle [OPTIONS OF cargo build, such as --example NAME or --target TRIPLE]

It is a release build that is optimised across crates, unless --profile says otherwise.
With --target x86_64-pc-windows-gnu and MinGW, any system can make one for Windows.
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

pub fn run(Request { for_cargo }: Request) -> Result {
    let workspace = game_workspace()?;
    target::check(&for_cargo)?;
    let options = SETTINGS.into_iter().map(OsString::from).chain(for_cargo.clone()).collect();
    let Build { program, pack, dist, drafts } = build(&workspace, "release", options)?;
    let code = fs::read(&program.path).map_err(cannot("read", &program.path))?;
    let (draft, card) = (drafts.path().join("new"), || Card::of(&workspace, &program, &for_cargo));
    let mut name = program.path.file_name().unwrap_or_default().to_owned();
    // The copy has the permission to be run.
    let write =
        |code: Vec<u8>| fs::copy(&program.path, &draft).and_then(|_| fs::write(&draft, code));
    match code[..] {
        #[cfg(feature = "bundle")]
        [b'M', b'Z', ..] => {
            write(windows::with_resources(code, &card(), pack)?).map_err(Into::into)
        }
        #[cfg(not(feature = "bundle"))]
        [b'M', b'Z', ..] => {
            drop(drafts);
            return crate::first_use::run_with("bundle");
        }
        [0xcf, 0xfa, 0xed, 0xfe, ..] => {
            let card = card();
            name = app::name(&card, &program).into();
            app::write(&draft, &program, &card, &pack)
        }
        _ => {
            let unknown =
                "a bundle is for Linux, Windows or macOS; for a browser, use `retake web`";
            write(retake_pack::elf::with_pack(code, &pack).ok_or(unknown)?).map_err(Into::into)
        }
    }
    .map_err(cannot("write in", &dist))?;

    let bundle = dist.join(name);
    replace(&bundle, &draft).map_err(|why| {
        cannot("replace", &bundle)(format!("{why}; close whatever has it open, and try again"))
    })?;
    Ok(writeln!(io::stdout(), "Made {} ({})", bundle.display(), megabytes(&bundle)?)?)
}

/// The old one is moved aside first. Windows allows that, and nothing else, while it is running.
fn replace(bundle: &Path, draft: &Path) -> io::Result<()> {
    let old = bundle.with_file_name(".replaced");
    if bundle.exists() {
        fs::create_dir_all(&old)?;
        fs::rename(bundle, tempfile::tempdir_in(&old)?.keep().join("bundle"))?;
    }
    fs::rename(draft, bundle)?;
    // What is still running stays until the next time.
    _ = fs::remove_dir_all(old);
    Ok(())
}
