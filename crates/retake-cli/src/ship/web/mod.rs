//! `retake web`: a game as a folder for any static host, and a zip of it for itch.io.

mod server;
mod site;

use super::{Build, build, game_workspace, megabytes};
use crate::{Call, Result, cannot, cargo::has_target};
use lexopt::ValueExt;
use std::net::{Ipv4Addr, TcpListener};
use std::{ffi::OsString, fs, io::Write};

const HELP: &str = "\
Build the game in this folder for the browser: a folder for any static host, and a zip of it for
itch.io, both in target/dist.

Usage: retake web [--serve] [--port N] [OPTIONS OF cargo build, such as --example NAME]

  --serve     Then serve the folder, to this machine only
  --port N    Serve it on this port and not 8000; 0 takes any that is free
";
const TARGET: &str = "wasm32-unknown-unknown";
const USUAL_PORT: u16 = 8000;
/// Small code, but for the loops over pixels. Optimising across crates would make every rebuild slow.
const SETTINGS: [&str; 8] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    "profile.web.lto=false",
    "profile.web.codegen-units=1",
    // Stripping more would take away what the glue is made from.
    "profile.web.strip='debuginfo'",
    "profile.web.panic='abort'",
    "profile.web.package.retake-render.opt-level=3",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
];

pub struct Request {
    port: Option<u16>,
    for_cargo: Vec<OsString>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let (mut args, mut port, mut for_cargo) = (parser.raw_args()?, None, Vec::new());
    while let Some(arg) = args.next() {
        match arg.to_str().unwrap_or_default() {
            "--help" | "-h" => return Ok(Call::Print(HELP)),
            "--serve" => port = port.or(Some(USUAL_PORT)),
            "--port" => port = Some(args.next().ok_or("`--port` needs a number")?.parse()?),
            other => match other.strip_prefix("--port=") {
                Some(number) => port = Some(OsString::from(number).parse()?),
                None => for_cargo.push(arg),
            },
        }
    }
    Ok(Call::Web(Request { port, for_cargo }))
}

pub fn run(request: Request) -> Result {
    let workspace = game_workspace()?;
    let reserved = request.port.map(reserve).transpose()?;
    if !has_target(TARGET)? {
        let cure = format!("run `rustup target add {TARGET}`");
        return Err(format!("Rust cannot build for the browser yet; {cure}").into());
    }
    let settings = SETTINGS.iter().map(|setting| format!("--config={setting}"));
    let ours = settings.chain([format!("--target={TARGET}")]).map(OsString::from);
    let Build { program, pack, dist, drafts } =
        build(&workspace, "web", ours.chain(request.for_cargo).collect())?;

    let [draft, draft_zip, old] = ["new", "new.zip", "old"].map(|name| drafts.path().join(name));
    let [folder, zip] =
        ["", ".zip"].map(|ending| dist.join(format!("{}-web{ending}", program.name)));
    site::write(&program, &pack, &draft)?;
    site::zip(&draft, &draft_zip).map_err(cannot("write", &zip))?;
    if folder.exists() {
        fs::rename(&folder, old).map_err(cannot("replace", &folder))?;
    }
    fs::rename(draft, &folder).map_err(cannot("write", &folder))?;
    fs::rename(draft_zip, &zip).map_err(cannot("write", &zip))?;
    drop(drafts);

    let mut out = std::io::stdout();
    writeln!(out, "Made {}\nMade {} ({})", folder.display(), zip.display(), megabytes(&zip)?)?;
    let Some(reserved) = reserved else { return Ok(()) };
    let address = reserved.local_addr()?;
    let server = server::start(reserved, folder)?;
    writeln!(out, "Play it at http://{address}/ until you press Ctrl+C")?;
    Ok(server.join()?)
}

/// Holds a port of this machine alone, so that a busy one is refused before the build and not after.
fn reserve(port: u16) -> Result<TcpListener> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
        format!("cannot serve on port {port}: {why}; choose another with `--port N`")
    })?)
}
