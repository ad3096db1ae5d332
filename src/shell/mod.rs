//! What runs a game, with or without a window: its input, its take, its sound and its saved data.

mod controls;
mod cursor;
mod driver;
mod figures;
mod inbox;
mod launcher;
mod panels;
mod recording;
mod replay;
mod session;
mod sound_outputs;
mod warnings;
mod watchdog;

#[cfg(test)]
mod tests;

pub(crate) use cursor::CursorPixels;
pub(crate) use driver::{Driver, Screen};
pub(crate) use inbox::{Inbox, Shortcut};
#[cfg(target_family = "wasm")]
pub(crate) use recording::TakeSoFar;
pub(crate) use replay::Replay;
pub(crate) use session::Session;
pub(crate) use warnings::Warnings;

use crate::options::Options;
use crate::painter::Painter;
use crate::progress::Progress;
use crate::{Error, Result, console, files, interrupt};
use retake_loop::Stats;
use std::borrow::BorrowMut;
use std::panic::{AssertUnwindSafe, catch_unwind};
use web_time::Instant;

/// How a session went: the loop's figures, and the name of the renderer.
pub(crate) type Outcome = Result<(Stats, &'static str)>;

/// Ends a session that `began` then, and writes whatever was asked for.
pub(crate) fn conclude(
    mut session: impl BorrowMut<Session>,
    options: &Options,
    painter: Painter,
    began: Instant,
    played: Outcome,
) -> Result {
    let session = session.borrow_mut();
    let mut painter = painter.for_player(session.local_player());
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

    let verdict = session.judge_replay(options.record.as_deref());
    if options.verify && verdict.is_ok() {
        console::inform(&format!(
            "Verified {ticks} ticks: the game is deterministic on this input"
        ));
    }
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
        console::print(&line.to_string())?;
    }
    verdict
}

pub(crate) fn run_headless(session: &mut Session) -> Outcome {
    let (mut progress, length) = (Progress::new(), session.length());
    while !session.is_over() && !interrupt::is_asked() {
        session.tick(&mut Vec::new())?;
        let tick = session.simulation.view().tick();
        progress.show(tick, length, format_args!("Tick {tick}"));
    }
    Ok((Stats::default(), "none"))
}

/// A picture among the assets: its red, green, blue and alpha bytes, and its size.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn icon(
    assets: &retake_core::assets::Assets,
    path: &str,
) -> Result<(Vec<u8>, [u32; 2])> {
    let image = assets.image(path)?;
    let pixels = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let rgba = pixels
        .map(|(x, y)| image.pixel(x, y))
        .flat_map(|color| [color.r, color.g, color.b, color.a]);
    Ok((rgba.collect(), [image.width(), image.height()]))
}

/// Turns a panic in the game's code into an error, so that its take and saves are still written.
/// The panic's own message has been printed by then.
pub(crate) fn without_panic<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::new("the game panicked")))
}
