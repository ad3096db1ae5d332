//! The program `retake-relay`.

use lexopt::{Arg, ValueExt};
use retake_relay::{Limits, Relay};
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{error::Error, io::Write};

const HELP: &str = "\
Pass packets between the players of Retake games. It keeps nothing on disk, and ends at Ctrl+C.

Usage: retake-relay [OPTIONS]

  --listen ADDRESS:PORT  Where to listen. It is 127.0.0.1:7777, which only this machine can reach
  --behind-proxy         Take each player's address from the proxy's X-Forwarded-For
  --rooms N              The most rooms at once (1000)
  --per-address N        The most connections from one address (64)
  --guesses N            Wrong codes and new rooms a minute from one address (60)

GET /health answers `ok`, and GET /figures gives counts as JSON.
";

static STOP: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    let (error, status): (Box<dyn Error>, u8) = match parse() {
        Ok(None) => return ExitCode::from(u8::from(write!(std::io::stdout(), "{HELP}").is_err())),
        Ok(Some((address, limits))) => match serve(address, limits) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(why) => (why, 1),
        },
        Err(why) => (format!("{why}; `--help` lists the options").into(), 2),
    };
    eprintln!("Error: {error}");
    ExitCode::from(status)
}

/// `None` asks for help.
fn parse() -> Result<Option<(SocketAddr, Limits)>, lexopt::Error> {
    let (mut parser, mut limits) = (lexopt::Parser::from_env(), Limits::default());
    let mut address = SocketAddr::from((Ipv4Addr::LOCALHOST, 7777));
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Long("listen") => {
                let text = parser.value()?.string()?;
                let on_loopback = text.parse().map(|port| (Ipv4Addr::LOCALHOST, port).into());
                let wrong =
                    format!("`--listen` takes ADDRESS:PORT, as in 127.0.0.1:7777, not `{text}`");
                address = on_loopback.ok().or(text.parse().ok()).ok_or(wrong)?;
            }
            Arg::Long("behind-proxy") => limits.behind_proxy = true,
            Arg::Long("rooms") => {
                limits.rooms = parser.value()?.parse().map(NonZero::<usize>::get)?
            }
            Arg::Long("per-address") => {
                limits.per_address = parser.value()?.parse().map(NonZero::<usize>::get)?
            }
            Arg::Long("guesses") => {
                limits.guesses = parser.value()?.parse().map(NonZero::<u32>::get)?
            }
            Arg::Long("help") | Arg::Short('h') => return Ok(None),
            other => return Err(other.unexpected()),
        }
    }
    Ok(Some((address, limits)))
}

fn serve(address: SocketAddr, limits: Limits) -> Result<(), Box<dyn Error>> {
    let relay =
        Relay::bind(address, limits).map_err(|why| format!("cannot listen on {address}: {why}"))?;
    ctrlc::set_handler(|| STOP.store(true, Relaxed))?;
    writeln!(std::io::stdout(), "Relaying at {}", relay.address()?)?;
    Ok(relay.run(&STOP)?)
}
