//! A MIDI file as one list of timed messages.
//!
//! A track's stated length and its end mark are each often wrong or missing, so either will do.

use super::{big, find};
use crate::sound::{Contents, MidiEvent, MidiMessage, SAMPLE_RATE, SoundFile, TempoMap};
use crate::{Error, Result, seldom};

const MOST_BYTES: usize = 4 << 20;
/// Far more than a MIDI cable can carry. It bounds the work in any moment of playing.
const MOST_EVENTS_A_SECOND: usize = 20_000;
/// In frames. A shorter song is followed by silence, so that looping it is not a flood either.
const SHORTEST: u32 = SAMPLE_RATE / 10;
/// The bytes in an end mark, with its time.
const END_MARK: usize = 4;

enum Step {
    Message(u8, MidiMessage),
    /// Seconds a quarter note.
    Tempo(f64),
    /// Quarter notes in a bar.
    Bar(f64),
    /// Only its time counts.
    Other,
    End,
}

pub fn is_midi(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MThd") || bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"RMID")
}

pub fn read(bytes: &[u8]) -> Result<SoundFile> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(format!("it is a MIDI file over {} MiB", MOST_BYTES >> 20)));
    }
    let bytes = &bytes[find(bytes, 0, b"MThd").unwrap_or(bytes.len())..];
    let field = |at| big(bytes, at, 2).ok_or_else(|| damaged("its header is cut off"));
    let (format, tracks, division) = (field(8)?, field(10)?, field(12)? as u16);
    if format == 2 {
        return Err(Error::new("MIDI format 2 is not supported; save it as format 0 or 1"));
    }
    let mut tick_seconds = seconds_a_tick(division, 0.5)?;
    let (mut events, mut tempo_map) = (Vec::new(), TempoMap::new());
    let (mut last_tick, mut seconds, mut frame) = (0, 0.0, 0);
    for (tick, step) in steps(bytes, tracks)? {
        seconds += (tick - last_tick) as f64 * tick_seconds;
        if seconds > SoundFile::LONGEST as f64 {
            return Err(Error::new("it is longer than an hour"));
        }
        (last_tick, frame) = (tick, (seconds * f64::from(SAMPLE_RATE)).round() as u32);
        match step {
            Step::Message(channel, message) => events.push(MidiEvent { frame, channel, message }),
            Step::Tempo(seconds_a_beat) => {
                tick_seconds = seconds_a_tick(division, seconds_a_beat)?;
                tempo_map.change_tempo(seconds, seconds_a_beat);
            }
            Step::Bar(beats) => tempo_map.change_bar(seconds, beats),
            Step::Other | Step::End => {}
        }
    }
    if !events.iter().any(|event| matches!(event.message, MidiMessage::NoteOn { .. })) {
        return Err(Error::new("it has no notes in it"));
    }
    let is_flood = |run: &[MidiEvent]| run[run.len() - 1].frame - run[0].frame < SAMPLE_RATE;
    if events.windows(MOST_EVENTS_A_SECOND + 1).any(is_flood) {
        let most = MOST_EVENTS_A_SECOND;
        return Err(Error::new(format!("it has over {most} MIDI events in one second")));
    }
    events.shrink_to_fit();
    SoundFile::new(Contents::Song(events, tempo_map), 2, SAMPLE_RATE, frame.max(SHORTEST).into())
}

fn seconds_a_tick(division: u16, seconds_a_beat: f64) -> Result<f64> {
    let [frame_rate, ticks] = division.to_be_bytes();
    let seconds = match frame_rate.cast_signed() {
        0.. => seconds_a_beat / f64::from(division),
        -29 => 1.001 / 30.0 / f64::from(ticks),
        rate @ (-24 | -25 | -30) => 1.0 / f64::from(-rate) / f64::from(ticks),
        _ => return Err(damaged("its smpte frame rate does not exist")),
    };
    if seconds.is_finite() { Ok(seconds) } else { Err(damaged("it gives no ticks to a beat")) }
}

/// Every track's steps with their ticks, merged in order of time.
fn steps(bytes: &[u8], tracks: u64) -> Result<Vec<(u64, Step)>> {
    let (mut steps, mut at) = (Vec::new(), 14);
    for number in 1..=tracks.max(1) {
        let bad = || damaged(&format!("track {number} is cut off, or is not MIDI events"));
        at = match find(bytes, at, b"MTrk") {
            Some(start) => read_track(bytes, start, &mut steps).ok_or_else(bad)?,
            // The header counts more tracks than were written.
            None if number > 1 && at == bytes.len() => break,
            None => return Err(bad()),
        };
    }
    seldom::sort_by_key(&mut steps, |(tick, _)| *tick);
    Ok(steps)
}

/// Adds the steps of the track that starts here, and gives where it ends.
fn read_track(bytes: &[u8], start: usize, steps: &mut Vec<(u64, Step)>) -> Option<usize> {
    let stated_end = (start + 8).saturating_add(big(bytes, start + 4, 4)? as usize);
    let mut track = Track { rest: &bytes[start + 8..], status: None };
    // How many steps there were at the stated end, in case what follows is not more of them.
    let (mut tick, mut as_stated) = (0, None);
    loop {
        let at = bytes.len() - track.rest.len();
        if track.rest.starts_with(b"MTrk\0") {
            return Some(at);
        } else if at == stated_end {
            as_stated = Some(steps.len());
        }
        let Some((ticks, step)) = track.event() else {
            if let Some(count) = as_stated {
                steps.truncate(count);
                return find(bytes, stated_end, b"MTrk").is_none().then_some(stated_end);
            }
            // No more than its end mark is missing.
            let is_whole = stated_end <= bytes.len() + END_MARK && bytes.len() - at < 2 * END_MARK;
            return is_whole.then_some(bytes.len());
        };
        tick += ticks;
        if let (_, Step::End) = steps.push_mut((tick, step)) {
            return Some(bytes.len() - track.rest.len());
        }
    }
}

struct Track<'a> {
    rest: &'a [u8],
    /// Of the last message. The next may leave its own out, even with other events between them.
    status: Option<u8>,
}

impl<'a> Track<'a> {
    /// The ticks until the next event, and that.
    fn event(&mut self) -> Option<(u64, Step)> {
        let ticks = self.number()?;
        let status = if *self.rest.first()? < 0x80 { self.status? } else { self.take(1)?[0] };
        let step = match status {
            0xff => match (self.take(1)?[0], self.counted()?) {
                (0x2f, _) => Step::End,
                (0x51, tempo @ [_, _, _, ..]) => Step::Tempo(big(tempo, 0, 3)?.max(1) as f64 / 1e6),
                (0x58, &[notes @ 1..=255, halvings @ 0..=7, ..]) => {
                    Step::Bar(4.0 * f64::from(notes) / f64::from(1u8 << halvings))
                }
                _ => Step::Other,
            },
            0xf0 | 0xf7 => self.counted().map(|_| Step::Other)?,
            0xf1 | 0xf3 => self.take(1).map(|_| Step::Other)?,
            0xf2 => self.take(2).map(|_| Step::Other)?,
            0xf4.. => Step::Other,
            _ => self.message(status)?,
        };
        Some((ticks, step))
    }

    fn message(&mut self, status: u8) -> Option<Step> {
        self.status = Some(status);
        let data = self.take(if let 0xc0..=0xdf = status { 1 } else { 2 })?;
        let (first, last) = (data[0] & 0x7f, data[data.len() - 1] & 0x7f);
        let message = match status >> 4 {
            0x9 if last > 0 => MidiMessage::NoteOn { key: first, velocity: last },
            0x8 | 0x9 => MidiMessage::NoteOff { key: first },
            0xb => MidiMessage::Controller { controller: first, value: last },
            0xc => MidiMessage::Program(first),
            0xe => MidiMessage::Bend((f32::from(last) * 128.0 + f32::from(first)) / 8192.0 - 1.0),
            _ => return Some(Step::Other),
        };
        Some(Step::Message(status & 15, message))
    }

    /// Up to four bytes of seven bits each, of which all but the last have the eighth set.
    fn number(&mut self) -> Option<u64> {
        let width = self.rest.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        Some(self.take(width)?.iter().fold(0, |sum, &byte| sum << 7 | u64::from(byte & 0x7f)))
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("it is a damaged MIDI file ({cause})"))
}
