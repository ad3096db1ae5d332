//! From Aseprite files to sheets. No crate draws all that the editor can save, so this reads them.

mod blend;
pub(super) mod export;
mod file;
mod flatten;
mod layers;

use crate::Result;
use crate::draw::{Image, Playback, Sheet};
use file::{File, Tag};
use flatten::flatten;

pub(super) const ENDINGS: [&str; 2] = [".aseprite", ".ase"];

/// `layers` is a list for [`File::choose_layers`].
pub(super) fn first_frame(bytes: &[u8], layers: &str) -> Result<Image> {
    let mut file = File::read(bytes)?;
    file.choose_layers(layers)?;
    Ok(flatten(&file, &file.frames[..1])?.remove(0))
}

pub(super) fn sheet(bytes: &[u8], layers: &str) -> Result<Sheet> {
    let mut file = File::read(bytes)?;
    file.choose_layers(layers)?;
    let times = Vec::from_iter(file.frames.iter().map(|frame| frame.milliseconds));
    Ok(assemble(flatten(&file, &file.frames)?, &times, &file.tags).with_slices(file.slices))
}

/// A sheet of some frames, each with its milliseconds, and a clip for each tag.
fn assemble(frames: Vec<Image>, times: &[u16], tags: &[Tag]) -> Sheet {
    let (mut sheet, last) = (Sheet::new(frames), times.len() - 1);
    let step = |frame: usize| (frame, f32::from(times[frame].max(1)) / 1000.0);
    if tags.is_empty() {
        return sheet.timed_clip("all", (0..=last).map(step));
    }
    for tag in tags {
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
    sheet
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
