//! `retake web`: a game as a folder for any static host, and a zip of it for itch.io.

#[cfg(feature = "web")]
mod decoders;
#[cfg(feature = "web")]
mod make;
#[cfg(feature = "web")]
mod order;
#[cfg(feature = "web")]
mod pages;
#[cfg(feature = "web")]
mod printing;
#[cfg(feature = "web")]
mod server;
#[cfg(feature = "web")]
mod site;

use super::game_workspace;
use crate::{Call, Result, cargo::has_target};
use lexopt::ValueExt;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::{ffi::OsString, io::ErrorKind};

const HELP: &str = "\
Build the game in this folder for the browser: a folder for any static host, and a zip of it for
itch.io, both in target/dist. Several games, as with --examples, make one gallery.

Usage: retake web [OPTIONS] [OPTIONS OF cargo build, such as --example NAME]

  --serve          Then serve the folder to this machine, and rebuild and reload it at each change
  --port N         Serve it on this port and not 8000; 0 takes any that is free
  --lan[=ADDRESS]  Serve it to the local network too, as for a phone; or only at one address
  --url URL        Where it will be published, for sites that show a picture with a link
  --relay wss://NAME
                   The relay for invitations, in a game with the feature `net`; --serve has its own
";
const TARGET: &str = "wasm32-unknown-unknown";
const USUAL_PORT: u16 = 8000;

#[cfg_attr(not(feature = "web"), allow(dead_code))]
pub struct Request {
    /// Where to serve, if anywhere.
    served: Option<SocketAddr>,
    /// Empty, or with a last slash.
    url: String,
    /// Empty if there is none.
    relay: String,
    for_cargo: Vec<OsString>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let (mut args, mut url, mut for_cargo) = (parser.raw_args()?, String::new(), Vec::new());
    let (mut served, usual) = (None, SocketAddr::from((Ipv4Addr::LOCALHOST, USUAL_PORT)));
    let mut relay = String::new();
    while let Some(arg) = args.next() {
        let text = arg.to_str().unwrap_or_default();
        let (name, given) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
        let given = given.map(OsString::from);
        let mut value =
            || given.clone().or_else(|| args.next()).ok_or(format!("`{name}` needs a value"));
        match name {
            "--help" | "-h" => return Ok(Call::Print(HELP)),
            "--serve" => _ = served.get_or_insert(usual),
            "--port" => served.get_or_insert(usual).set_port(value()?.parse()?),
            "--lan" => {
                let address = given.map_or(Ok(Ipv4Addr::UNSPECIFIED.into()), |it| it.parse())?;
                served.get_or_insert(usual).set_ip(address);
            }
            "--url" => {
                url = format!(
                    "{}/",
                    value()?.string()?.trim_end_matches("index.html").trim_end_matches('/')
                );
                if !url.starts_with("https://") && !url.starts_with("http://") {
                    return Err("`--url` needs a whole address, which starts with https://".into());
                }
            }
            "--relay" => {
                relay = value()?.string()?;
                let name = relay.strip_prefix("wss://").or(relay.strip_prefix("ws://"));
                if name.is_none_or(str::is_empty) {
                    return Err("`--relay` needs a whole address, which starts with wss://".into());
                }
            }
            _ => for_cargo.push(arg),
        }
    }
    Ok(Call::Web(Request { served, url, relay, for_cargo }))
}

pub fn run(request: Request) -> Result {
    let workspace = game_workspace()?;
    let reserved = request.served.map(reserve).transpose()?;
    if !has_target(TARGET)? {
        let cure = format!("run `rustup target add {TARGET}`");
        return Err(format!("Rust cannot build for the browser yet; {cure}").into());
    }
    #[cfg(feature = "web")]
    return make::run(&workspace, &request, reserved);
    #[cfg(not(feature = "web"))]
    {
        drop((workspace, request, reserved));
        crate::first_use::run_with("web")
    }
}

/// Holds a port, so that a busy one is refused before the build and not after.
fn reserve(address: SocketAddr) -> Result<TcpListener> {
    Ok(TcpListener::bind(address).map_err(|why| match why.kind() {
        ErrorKind::AddrNotAvailable => {
            format!("{} is not an address of this machine", address.ip())
        }
        _ => format!(
            "cannot serve on port {}: {why}; choose another with `--port N`",
            address.port()
        ),
    })?)
}

#[test]
fn the_network_is_served_only_on_request() {
    let served = |args: &str| match parse(lexopt::Parser::from_args(args.split(' '))) {
        Ok(Call::Web(request)) => request.served.map(|at| at.to_string()).unwrap_or_default(),
        _ => "refused".into(),
    };
    for (args, address) in [
        ("--example pong", ""),
        ("--serve", "127.0.0.1:8000"),
        ("--port 1 --serve", "127.0.0.1:1"),
        ("--lan --port=2", "0.0.0.0:2"),
        ("--serve --lan=127.0.0.2", "127.0.0.2:8000"),
        ("--lan=phone", "refused"),
        ("--url example.org", "refused"),
        ("--relay example.org", "refused"),
    ] {
        assert_eq!(served(args), address, "{args}");
    }
}
