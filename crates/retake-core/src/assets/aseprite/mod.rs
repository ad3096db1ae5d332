//! From Aseprite files to sheets. No crate draws all that the editor can save, so this reads them.

mod blend;
mod file;
mod flatten;

use crate::Result;
use crate::draw::{Image, Playback, Sheet};
use file::File;
use flatten::flatten;

pub(super) fn first_frame(bytes: &[u8]) -> Result<Image> {
    let file = File::read(bytes)?;
    Ok(flatten(&file, &file.frames[..1])?.remove(0))
}

pub(super) fn sheet(bytes: &[u8]) -> Result<Sheet> {
    let file = File::read(bytes)?;
    let (mut sheet, last) = (Sheet::new(flatten(&file, &file.frames)?), file.frames.len() - 1);
    let step = |frame: usize| (frame, f32::from(file.frames[frame].milliseconds.max(1)) / 1000.0);
    if file.tags.is_empty() {
        return Ok(sheet.timed_clip("all", (0..=last).map(step)));
    }
    for tag in &file.tags {
        let frames = tag.first.min(last)..=tag.last.max(tag.first).min(last);
        let mut steps: Vec<_> = frames.map(step).collect();
        if tag.is_reversed {
            steps.reverse();
        }
        let playback = match tag.times {
            0 if tag.is_ping_pong => Playback::PingPong,
            0 => Playback::Loop,
            times => {
                steps = passes(steps, times, tag.is_ping_pong);
                Playback::Once
            }
        };
        sheet = sheet.timed_clip(&tag.name, steps).playback(&tag.name, playback);
    }
    Ok(sheet)
}

/// A tag that plays so many times, written out. Each way of a ping-pong counts as a time.
fn passes<T: Copy>(mut pass: Vec<T>, times: u16, turns: bool) -> Vec<T> {
    let mut all = pass.clone();
    for _ in 1..times.min(1000) {
        if turns {
            pass.reverse();
        }
        all.extend(&pass[usize::from(turns)..]);
    }
    all
}
