//! Ogg, MP3 and FLAC files. Short ones are decoded ahead; long ones as they play.

use super::decoder::{Decoder, Packets};
use super::{convert, level};
use crate::library::without_panic;
use crate::{frame::Frame, source::Source};
use retake_core::{Result, sound::SoundFile};
use std::sync::Arc;

/// How many packets of a long file are decoded as it loads, to find one that cannot be played.
const TRIED: usize = 32;

/// A compressed file that has been checked.
#[derive(Clone)]
pub enum Compressed {
    /// With its channels.
    Decoded(Arc<[i16]>, usize),
    Streamed(Arc<Packets>),
}

impl Compressed {
    /// Walks all of a file's packets, which finds a cut or a failed checksum in a fraction of the
    /// time that decoding them takes.
    pub fn check(file: &Arc<SoundFile>) -> Result<Self> {
        let packets = Packets::read(file)?;
        SoundFile::check_whole(packets.frames, file.frames, file.sample_rate)?;
        let (mut decoder, mut samples) = (Decoder::new(&packets)?, Vec::new());
        let wanted = if file.is_streamed() { TRIED } else { usize::MAX };
        for (_, packet) in packets.list.iter().take(wanted).filter(|it| it.0 < file.frames) {
            decoder.decode(packet)?;
            samples.extend_from_slice(&decoder.samples);
        }
        Ok(match file.is_streamed() {
            true => Self::Streamed(Arc::new(packets)),
            false => Self::Decoded(samples.into(), file.channels),
        })
    }

    pub fn source(self) -> Box<dyn Source> {
        match self {
            Self::Decoded(samples, channels) => Box::new(Clip { samples, channels, next: 0 }),
            Self::Streamed(packets) => {
                Box::new(Stream { packets, decoder: None, upcoming: 0, next: 0 })
            }
        }
    }
}

/// Plays samples that were decoded ahead.
struct Clip {
    samples: Arc<[i16]>,
    channels: usize,
    next: usize,
}

impl Source for Clip {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        let rest = self.samples.get(self.next * self.channels..).unwrap_or_default();
        let count = convert(rest, self.channels, out, level);
        self.next += count;
        count
    }

    fn seek(&mut self, frame: u64) {
        self.next = frame as usize;
    }
}

/// Decodes a file as it plays.
struct Stream {
    packets: Arc<Packets>,
    /// Made by the first read, off the game's thread.
    decoder: Option<Decoder>,
    /// The packet after the one that the decoder holds.
    upcoming: usize,
    next: u64,
}

impl Stream {
    /// The samples from the next frame to the end of its packet.
    fn decode(&mut self) -> Result<&[i16]> {
        let Packets { ref list, channels, .. } = *self.packets;
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(Decoder::new(&self.packets)?),
        };
        let wanted = list.partition_point(|(start, _)| *start <= self.next) - 1;
        if !(wanted..=wanted + 1).contains(&self.upcoming) {
            decoder.reset();
            self.upcoming = self.packets.run_up(wanted);
        }
        for (_, packet) in list.get(self.upcoming..=wanted).unwrap_or_default() {
            // A bad packet is a moment of silence in the music, not its end.
            _ = decoder.decode(packet);
            decoder.samples.resize(packet.dur.get() as usize * channels, 0);
        }
        self.upcoming = wanted + 1;
        Ok(&decoder.samples[(self.next - list[wanted].0) as usize * channels..])
    }
}

impl Source for Stream {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        if self.next >= self.packets.frames {
            return 0;
        }
        let channels = self.packets.channels;
        let count = without_panic(|| Ok(convert(self.decode()?, channels, out, level)));
        self.next = count.as_ref().map_or(u64::MAX, |&count| self.next + count as u64);
        count.unwrap_or(0)
    }

    fn seek(&mut self, frame: u64) {
        self.next = frame;
    }
}
