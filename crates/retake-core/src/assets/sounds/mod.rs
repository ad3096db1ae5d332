//! What a sound file is, how long it lasts and where it loops. A tick can read those, so they are
//! found here, and are the same whether or not anything decodes the file.

mod flac;
mod midi;
mod mp3;
mod ogg;
pub(super) mod stand_in;
mod tags;
mod wav;

use crate::sound::{Sound, SoundFile};
use crate::{Error, Result};
use std::ops::Range;

const MOST_BYTES: usize = 256 << 20;
/// A tool that writes to a pipe cannot know the length, and states at least this many frames.
const PLACEHOLDER: u64 = 250_000_000;

/// A sound from the contents of a file. The error gives the cause; the caller adds the name.
pub fn sound(name: &str, bytes: Vec<u8>) -> Result<Sound> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(format!("it is larger than {} MiB", MOST_BYTES >> 20)));
    }
    let file = match *bytes {
        [] => return Err(Error::new("the file is empty")),
        _ if midi::is_midi(&bytes) => midi::read(&bytes),
        [b'R', b'I', b'F', b'F', ..] => wav::read(&bytes),
        [b'O', b'g', b'g', b'S', ..] => ogg::read(&bytes),
        [b'f', b'L', b'a', b'C', ..] => flac::read(&bytes),
        [b'I', b'D', b'3', ..] => match mp3::after_tags(&bytes).ok_or_else(cut_off)? {
            rest if rest.starts_with(b"fLaC") => flac::read(rest),
            rest => mp3::read(rest),
        },
        [0xff, 0xe0..=0xff, ..] | [0, 0, 0, 0, ..] => mp3::read(&bytes),
        _ => Err(unknown()),
    }?;
    Ok(Sound::from_file(file.fill(name, bytes)))
}

fn unknown() -> Error {
    Error::new("it is not a WAV, Ogg Vorbis, MP3, FLAC or MIDI file")
}

fn cut_off() -> Error {
    Error::new("it is cut off or damaged")
}

fn unsupported(encoding: &str) -> Error {
    Error::new(format!(
        "it is damaged, or its encoding is not supported ({encoding}); \
         save it as PCM WAV, Ogg Vorbis, MP3 or FLAC"
    ))
}

/// Gives a file the loop points that it stores.
fn with_lap(mut file: SoundFile, lap: Option<Range<u64>>) -> Result<SoundFile> {
    let Some(Range { start, end }) = lap else { return Ok(file) };
    // Editors disagree on whether a loop's end is its last frame or the one after.
    let (frames, lap) = (file.frames, start..end.min(file.frames));
    if lap.is_empty() || end > frames + 1 {
        return Err(Error::new(format!(
            "its loop points, at frames {start} and {end}, do not mark a part of its {frames} \
             frames; move or remove them in a sound editor"
        )));
    }
    file.check_lap(&lap)?;
    file.lap = Some(lap);
    Ok(file)
}

/// A little-endian number of so many bytes, up to 8.
fn little(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..)?.get(..width)?.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

/// A big-endian number of so many bytes, up to 8.
fn big(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..)?.get(..width)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

/// Where a tag next stands, from `start` on.
fn find(bytes: &[u8], start: usize, tag: &[u8; 4]) -> Option<usize> {
    Some(start + bytes.get(start..)?.array_windows().position(|four| four == tag)?)
}
