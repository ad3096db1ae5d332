//! Loop points among the comments of an Ogg or FLAC file.

use super::{little, with_lap};
use crate::sound::SoundFile;
use crate::{Error, Result};

/// Gives a file the loop that `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, mark in a list of comments.
pub fn with_tagged_lap(file: SoundFile, comments: &[u8]) -> Result<SoundFile> {
    let (mut start, mut length, mut end) = (None, None, None);
    for comment in list(comments) {
        let Some((key, value)) = str::from_utf8(comment).ok().and_then(|it| it.split_once('='))
        else {
            continue;
        };
        let point = match key.to_ascii_uppercase().as_str() {
            _ if value.trim().is_empty() => continue,
            "LOOPSTART" | "LOOP_START" => &mut start,
            "LOOPLENGTH" | "LOOP_LENGTH" => &mut length,
            "LOOPEND" | "LOOP_END" => &mut end,
            _ => continue,
        };
        let unreadable =
            || Error::new(format!("its tag `{key}` is not a count of frames or a time"));
        *point = Some(frame_of(value.trim(), file.sample_rate).ok_or_else(unreadable)?);
    }
    let by_length = length.map(|length| length.saturating_add(start.unwrap_or(0)));
    let end = by_length.filter(|_| length != Some(0)).or(end.filter(|&end| end > 0));
    let lap = start.or(end).map(|_| start.unwrap_or(0)..end.unwrap_or(file.frames));
    with_lap(file, lap)
}

/// Each is a length and some text. The encoder's name comes first, and then a count.
fn list(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    fn next<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let length = little(rest.split_off(..4)?, 0, 4)?;
        rest.split_off(..length as usize)
    }

    let count = next(&mut rest).and_then(|_| little(rest.split_off(..4)?, 0, 4));
    std::iter::from_fn(move || next(&mut rest)).take(count.unwrap_or(0) as usize)
}

/// A count of frames, or a time such as `2.5` or `1:02.5`.
fn frame_of(value: &str, sample_rate: u32) -> Option<u64> {
    value.parse().ok().or_else(|| {
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
        let seconds = value.split(':').try_fold(0.0, add).filter(|&seconds| seconds >= 0.0)?;
        Some((seconds * f64::from(sample_rate)).round() as u64)
    })
}
