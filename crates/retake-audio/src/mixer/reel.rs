//! A source as one unbroken run of frames: silence before its start, its laps end to end, and
//! silence after it.

use crate::{frame::Frame, source::Source};
use retake_core::sound::{Contents, Origin, SoundData, Voice};
use std::ops::Range;

pub struct Reel {
    source: Box<dyn Source>,
    /// The length that the game goes by, which holds whatever the source makes of it.
    frames: u64,
    /// Whether the source may go on past that, as the last notes of a song do.
    rings_on: bool,
    lap: Option<Range<u64>>,
    /// Frames of silence still to come before its start.
    lead_in: u64,
    next: u64,
    pub frames_past_end: usize,
}

impl Reel {
    pub fn new(source: Box<dyn Source>, voice: &Voice) -> Self {
        let origin = &SoundData::of(&voice.sound).origin;
        let rings_on =
            matches!(origin, Origin::File(it) if matches!(it.contents, Contents::Song(..)));
        let (frames, lap) = (origin.frames(), voice.lap.clone());
        Self { source, frames, rings_on, lap, lead_in: 0, next: 0, frames_past_end: 0 }
    }

    /// Sets where it starts, in frames played. Below 0, that is so long before the sound does.
    pub fn start_at(&mut self, played: i64) {
        (self.lead_in, self.next) = (played.min(0).unsigned_abs(), played.max(0).unsigned_abs());
        if let Some(lap) = self.lap.as_ref().filter(|lap| self.next >= lap.end) {
            self.next = lap.start + (self.next - lap.start) % (lap.end - lap.start);
        }
        if self.next > 0 {
            self.source.seek(self.next);
        }
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        let (silence, mut out) = out.split_at_mut(self.lead_in.min(out.len() as u64) as usize);
        silence.fill(Frame::ZERO);
        self.lead_in -= silence.len() as u64;
        while !out.is_empty() {
            if let Some(lap) = self.lap.as_ref().filter(|lap| self.next == lap.end) {
                self.next = lap.start;
                self.source.seek(lap.start);
            }
            let end = self.lap.as_ref().map_or(self.frames, |lap| lap.end);
            let left = end.saturating_sub(self.next).min(out.len() as u64) as usize;
            let count = match left {
                0 if self.rings_on => self.source.read(out),
                0 => 0,
                _ => match self.source.read(&mut out[..left]) {
                    0 => {
                        out[..left].fill(Frame::ZERO);
                        left
                    }
                    count => count,
                },
            };
            if count == 0 {
                self.frames_past_end += out.len();
                return out.fill(Frame::ZERO);
            }
            self.next += count as u64;
            out = &mut out[count..];
        }
    }
}
