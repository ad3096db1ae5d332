//! From Aseprite files to sheets.

use super::pictures::{check_size, from_buffer};
use crate::draw::{Playback, Sheet};
use crate::{Error, Result};
use ah_asefile::{AnimationDirection, AsepriteFile};

/// One of the 16-bit numbers that the file starts with.
fn header(bytes: &[u8], index: usize) -> u32 {
    bytes.as_chunks().0.get(index).map_or(0, |&pair| u16::from_le_bytes(pair).into())
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    header(bytes, 2) == 0xa5e0
}

pub(super) fn sheet(bytes: &[u8]) -> Result<Sheet> {
    check_size((header(bytes, 4), header(bytes, 5)), header(bytes, 3).into())?;
    // The reader panics on some damage.
    std::panic::catch_unwind(|| read(bytes)).unwrap_or_else(|_| Err(Error::new("it is damaged")))
}

fn read(bytes: &[u8]) -> Result<Sheet> {
    let file = AsepriteFile::read(bytes)
        .map_err(|why| Error::new(format!("it is damaged or cut off ({why})")))?;
    let last = file.num_frames().checked_sub(1).ok_or(Error::new("it has no frames"))?;
    let step = |frame: u32| (frame as usize, file.frame(frame).duration().max(1) as f32 / 1000.0);
    let mut sheet = Sheet::new((0..=last).map(|frame| from_buffer(&file.frame(frame).image())));
    if file.num_tags() == 0 {
        return Ok(sheet.timed_clip("all", (0..=last).map(step)));
    }
    for tag in (0..file.num_tags()).map(|tag| file.tag(tag)) {
        let mut steps: Vec<_> = (tag.from_frame().min(last)
            ..=tag.to_frame().max(tag.from_frame()).min(last))
            .map(step)
            .collect();
        let turns = tag.animation_direction() == AnimationDirection::PingPong;
        if tag.animation_direction() == AnimationDirection::Reverse {
            steps.reverse();
        }
        let playback = match tag.repeat() {
            Some(times) => {
                steps = passes(steps, times.get(), turns);
                Playback::Once
            }
            None if turns => Playback::PingPong,
            None => Playback::Loop,
        };
        sheet = sheet.timed_clip(tag.name(), steps).playback(tag.name(), playback);
    }
    Ok(sheet)
}

/// A tag that plays so many times, written out. Each way of a ping-pong counts as a time.
fn passes<T: Copy>(mut pass: Vec<T>, times: u32, turns: bool) -> Vec<T> {
    let mut all = pass.clone();
    for _ in 1..times.min(1000) {
        if turns {
            pass.reverse();
        }
        all.extend(&pass[usize::from(turns)..]);
    }
    all
}
