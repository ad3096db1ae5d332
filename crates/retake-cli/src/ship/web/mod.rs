//! `retake web`: a game as a folder for any static host, and a zip of it for itch.io.

#[cfg(feature = "web")]
mod make;
#[cfg(feature = "web")]
mod server;
#[cfg(feature = "web")]
mod site;

use super::game_workspace;
use crate::{Call, Result, cargo::has_target};
use lexopt::ValueExt;
use std::ffi::OsString;
use std::net::{Ipv4Addr, TcpListener};

const HELP: &str = "\
Build the game in this folder for the browser: a folder for any static host, and a zip of it for
itch.io, both in target/dist.

Usage: retake web [--serve] [--port N] [OPTIONS OF cargo build, such as --example NAME]

  --serve     Then serve the folder, to this machine only
  --port N    Serve it on this port and not 8000; 0 takes any that is free
";
const TARGET: &str = "wasm32-unknown-unknown";
const USUAL_PORT: u16 = 8000;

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
    #[cfg(feature = "web")]
    return make::run(&workspace, request.for_cargo, reserved);
    #[cfg(not(feature = "web"))]
    {
        drop((workspace, request.for_cargo, reserved));
        crate::first_use::run_with("web")
    }
}

/// Holds a port of this machine alone, so that a busy one is refused before the build and not after.
fn reserve(port: u16) -> Result<TcpListener> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
        format!("cannot serve on port {port}: {why}; choose another with `--port N`")
    })?)
}
