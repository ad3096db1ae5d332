//! What runs a game, with or without a window: its input, its take, its sound and its saved data.

mod driver;
mod figures;
mod inbox;
mod launcher;
mod painter;
mod recording;
mod replay;
mod session;
mod sounds;

#[cfg(test)]
mod tests;

pub(crate) use driver::{Driver, Screen};
pub(crate) use inbox::{Inbox, Shortcut};
pub(crate) use painter::{Painter, gpu_refused};
pub(crate) use session::Session;
pub(crate) use sounds::Sounds;

use crate::options::Options;
use crate::{Error, Game, Result, files, window};
use retake_loop::Stats;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

/// Runs a game to its end, and then writes whatever was asked for.
pub(crate) fn run(game: Game, options: &Options, mut session: Session) -> Result {
    let (began, mut painter) = (Instant::now(), Painter::new(&game, session.workers.clone()));
    let played = match options.headless {
        true => run_headless(&mut session).map(|()| (Stats::default(), "none")),
        false => window::run(game, options, &mut session),
    };
    let (seconds, simulation) = (began.elapsed().as_secs_f64(), &mut session.simulation);
    let (ticks, checksum) = (simulation.view().tick(), simulation.checksum());
    let pictured = played.and_then(|played| {
        if let Some(path) = &options.screenshot {
            files::write_png(
                path,
                &without_panic(|| painter.picture(simulation, options.renderer))?,
            )?;
        }
        Ok(played)
    });
    let (stats, renderer) = session.finish(pictured)?;

    if options.stats {
        let milliseconds = |time: std::time::Duration| time.as_secs_f64() * 1e3;
        let line = serde_json::json!({
            "ticks": ticks,
            "frames": stats.frames,
            "seconds": seconds,
            "checksum": format!("{checksum:016x}"),
            "seed": session.simulation.view().seed(),
            "renderer": renderer,
            "fps": stats.fps,
            "ups": stats.ups,
            "game_seconds": ticks as f64 / f64::from(session.tick_rate),
            "update_ms": milliseconds(stats.update_time),
            "draw_ms": milliseconds(stats.draw_time),
            "dropped_seconds": stats.dropped_time.as_secs_f64(),
        });
        print(&line.to_string())?;
    }
    Ok(())
}

/// A line on standard output. Unlike `println!`, it does not panic if nobody is reading.
pub(crate) fn print(line: &str) -> Result {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

fn run_headless(session: &mut Session) -> Result {
    while !session.is_over() {
        session.tick(&mut Vec::new())?;
    }
    Ok(())
}

/// Turns a panic in the game's code into an error, so that its take and saves are still written.
/// The panic's own message has been printed by then.
fn without_panic<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::new("the game panicked")))
}
