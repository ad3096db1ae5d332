//! A MIDI file as one list of timed messages.

use crate::{SAMPLE_RATE, library::LONGEST};
use midly::{Format, Fps, MetaMessage, MidiMessage, Timing, TrackEventKind};
use retake_core::{Error, Result};

const MOST_BYTES: usize = 4 << 20;
/// Far more than a MIDI cable can carry. It bounds the work in any moment of playing.
const MOST_EVENTS_A_SECOND: usize = 20_000;
/// In frames. A shorter song is followed by silence, so that looping it is not a flood either.
const SHORTEST: u32 = SAMPLE_RATE / 10;

pub struct Song {
    /// In order of time.
    pub(super) events: Vec<Event>,
    /// Up to the end of the longest track, which is where a loop joins.
    pub(super) frames: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub frame: u32,
    pub channel: u8,
    pub message: MidiMessage,
}

enum Step {
    Message(u8, MidiMessage),
    /// Microseconds a beat.
    Tempo(u32),
    End,
}

impl Song {
    pub fn is_midi(bytes: &[u8]) -> bool {
        bytes.starts_with(b"MThd")
            || bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"RMID")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::new(format!("it is a MIDI file over {} MiB", MOST_BYTES >> 20)));
        }
        let (timing, steps) = read_steps(bytes)?;
        let mut tick_seconds = seconds_a_tick(timing, 500_000);
        if !tick_seconds.is_finite() {
            return Err(damaged("its header gives no ticks to a beat"));
        }
        let (mut events, mut last_tick, mut seconds, mut frame) = (Vec::new(), 0, 0.0, 0);
        for (tick, step) in steps {
            seconds += (tick - last_tick) as f64 * tick_seconds;
            if seconds > LONGEST as f64 {
                return Err(Error::new("it is longer than an hour"));
            }
            (last_tick, frame) = (tick, (seconds * f64::from(SAMPLE_RATE)).round() as u32);
            match step {
                Step::Message(channel, message) => events.push(Event { frame, channel, message }),
                Step::Tempo(tempo) => tick_seconds = seconds_a_tick(timing, tempo),
                Step::End => {}
            }
        }
        if !events.iter().any(|event| matches!(event.message, MidiMessage::NoteOn { .. })) {
            return Err(Error::new("it has no notes in it"));
        }
        let is_flood = |run: &[Event]| run[run.len() - 1].frame - run[0].frame < SAMPLE_RATE;
        if events.windows(MOST_EVENTS_A_SECOND + 1).any(is_flood) {
            let most = MOST_EVENTS_A_SECOND;
            return Err(Error::new(format!("it has over {most} MIDI events in one second")));
        }
        events.shrink_to_fit();
        Ok(Self { events, frames: frame.max(SHORTEST) })
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / f64::from(SAMPLE_RATE)
    }
}

/// Every track's steps with their ticks, merged in order of time.
fn read_steps(bytes: &[u8]) -> Result<(Timing, Vec<(u64, Step)>)> {
    // midly overflows on this frame rate, which does not exist.
    if bytes.starts_with(b"MThd") && bytes.get(12) == Some(&0x80) {
        return Err(damaged("invalid smpte fps"));
    }
    let (header, mut tracks) =
        midly::parse(bytes).map_err(|error| damaged(error.kind().message()))?;
    if header.format == Format::Sequential {
        return Err(Error::new("MIDI format 2 is not supported; save it as format 0 or 1"));
    }
    let mut steps = Vec::new();
    // midly passes over damage in silence, so a track counts as whole only if its end is reached.
    for number in 1..=tracks.size_hint().0 {
        let (mut tick, mut is_whole) = (0, false);
        for event in tracks.next().into_iter().flatten().flatten().flatten() {
            tick += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Midi { channel, message } => {
                    steps.push((tick, Step::Message(channel.as_int(), message)));
                }
                TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => {
                    steps.push((tick, Step::Tempo(tempo.as_int())));
                }
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => {
                    steps.push((tick, Step::End));
                    is_whole = true;
                    break;
                }
                _ => {}
            }
        }
        if !is_whole {
            return Err(damaged(&format!("track {number} is cut off")));
        }
    }
    steps.sort_by_key(|(tick, _)| *tick);
    Ok((header.timing, steps))
}

fn seconds_a_tick(timing: Timing, microseconds_a_beat: u32) -> f64 {
    match timing {
        Timing::Metrical(ticks) => f64::from(microseconds_a_beat) / 1e6 / f64::from(ticks.as_int()),
        Timing::Timecode(Fps::Fps29, ticks) => 1.001 / 30.0 / f64::from(ticks),
        Timing::Timecode(fps, ticks) => 1.0 / f64::from(fps.as_int()) / f64::from(ticks),
    }
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("it is a damaged MIDI file ({cause})"))
}
