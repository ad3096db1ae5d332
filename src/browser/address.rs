//! A page's command line: `?seed=5&mute` stands for `--seed 5 --mute`.

use super::{page, takes};
use crate::options::{Invocation, Options};
use crate::{Error, Game, Result};
use std::ffi::OsString;

/// The standard flags that mean something in a browser.
const FLAGS: [&str; 10] =
    ["headless", "ticks", "seed", "replay", "verify", "dev", "renderer", "fps", "mute", "stats"];

/// The options, with the take that they name fetched.
pub(super) async fn options(game: &Game) -> Result<Options> {
    let args = game.args.clone().unwrap_or_else(|| args_in_address(game));
    let Invocation::Run(options) = Options::parse(args, &game.flags)? else {
        return Err(Error::new(Options::help(&game.name, &game.flags)));
    };
    if options.headless && options.ticks.is_none() && options.replay.is_none() {
        return Err(Error::new(
            "`headless` needs `ticks` or `replay`, or the page would never answer",
        ));
    }
    if let Some(take) = &options.replay {
        takes::fetch(take).await?;
    }
    Ok(*options)
}

/// Those of the options that are about the page, and not about one run.
pub(super) fn for_another_take(options: &Options) -> Options {
    let &Options { dev, renderer, frame_period, mute, stats, .. } = options;
    Options { dev, renderer, frame_period, mute, stats, ..Options::default() }
}

/// Other names are passed over, since hosts and links add their own.
fn args_in_address(game: &Game) -> Vec<OsString> {
    let names = game.flags.iter().map(|flag| flag.name.as_str()).chain(FLAGS);
    let args = page::flags_in_address(&String::from_iter(names.flat_map(|name| [name, "\0"])));
    args.split_terminator('\0').map(OsString::from).collect()
}
