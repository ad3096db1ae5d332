//! From the command line to a side of a match.

use crate::options::{Options, Side};
use crate::{Error, Result, console};
use retake_net::{Code, Link, Match, Relayed, Role, Settings};
use std::time::Duration;

/// How long a guest looks for its room at a relay. The host of a page may be a phone, which sleeps
/// while its owner sends the link.
const SEARCH: Duration = Duration::from_secs(if cfg!(target_family = "wasm") { 45 } else { 5 });
/// How long a host holds the game for a silent player: in a window, and with none, where a script's
/// lines must land on their ticks.
const PATIENCE: [Duration; 2] = [Duration::from_millis(700), Duration::from_secs(5)];

pub(super) struct Opened {
    pub play: Match,
    pub code: Code,
    /// Where others can join: `on port 7777`.
    pub place: String,
}

/// If this side may host, how many players it waits for.
pub(super) fn seats(options: &Options) -> Option<u8> {
    match options.side.as_ref()? {
        Side::Join(_) => None,
        Side::Relay(_) if given_code(options).is_some() => options.seats,
        _ => options.seats.or(Some(2)),
    }
}

/// A game's own flag may hide `--code`, so there is a variable too.
fn given_code(options: &Options) -> Option<String> {
    options.code.clone().or_else(|| std::env::var("RETAKE_CODE").ok())
}

pub(super) fn open(
    side: &Side,
    options: &Options,
    tick_rate: u32,
    offer: Option<(u8, Vec<u8>)>,
) -> Result<Opened> {
    let code = match (given_code(options), side) {
        (Some(text), _) => Code::new(&text)?,
        (None, Side::Join(host)) => {
            return Err(Error::new(format!(
                "cannot join {host} without the match's code: ask the host for it, and add `--code CODE`"
            )));
        }
        (None, _) => Code::make_up(matches!(side, Side::Relay(_)))?,
    };
    let (link, role, place): (Box<dyn Link>, _, _) = match side {
        Side::Relay(address) => {
            let socket = cfg_select! {
                target_family = "wasm" => crate::browser::room::PageSocket,
                _ => retake_net::WebSocket::default(),
            };
            let link = Relayed::new(socket, address, &code, offer.is_some(), SEARCH)?;
            if offer.is_some() && code.is_short() {
                console::warn(
                    "whoever keeps the relay could guess so short a code; with no `--code`, a safe one is made up",
                );
            }
            (Box::new(link), Role::Seeking(None), format!("through {address}"))
        }
        #[cfg(not(target_family = "wasm"))]
        Side::Host(address) => (
            Box::new(retake_net::Udp::listen(*address)?),
            Role::Host,
            format!("on port {}", address.port()),
        ),
        #[cfg(not(target_family = "wasm"))]
        Side::Join(host) => {
            let (link, address) = retake_net::Udp::toward(host)?;
            (Box::new(link), Role::Guest(retake_net::Peer::At(address)), format!("at {host}"))
        }
        #[cfg(target_family = "wasm")]
        _ => return Err(Error::new("a browser can play only through a relay")),
    };
    let settings = Settings {
        code: code.clone(),
        name: options.name.clone(),
        offer,
        tick_rate,
        delay: options.delay,
        ticks: options.ticks,
        patience: PATIENCE[usize::from(options.headless)],
    };
    Ok(Opened { play: Match::new(link, role, settings)?, code, place })
}
