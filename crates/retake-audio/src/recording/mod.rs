//! WAV, Ogg, MP3 and FLAC files. Short ones are decoded ahead; long ones as they play.

mod decoder;

use crate::frame::Frame;
use crate::library::{LONGEST, without_panic};
use crate::source::Source;
use decoder::Decoder;
use retake_core::{Error, Result};
use std::sync::Arc;

const MOST_BYTES: usize = 256 << 20;
/// The most samples of one file that are decoded ahead: 2 MiB, about 11 seconds of stereo.
const MOST_HELD: usize = 1 << 20;

/// A recording that has been checked.
#[derive(Clone)]
pub struct Recording {
    layout: Layout,
    frames: u64,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    Samples(Arc<[i16]>),
    File(Arc<[u8]>),
}

#[derive(Clone, Copy)]
struct Layout {
    sample_rate: u32,
    /// 1 or 2.
    channels: usize,
}

impl Layout {
    fn append(self, samples: &[i16], block: &mut Vec<Frame>) {
        block.extend(samples.chunks_exact(self.channels).map(|frame| {
            Frame::new(f32::from(frame[0]), f32::from(frame[self.channels - 1])) / 32768.0
        }));
    }
}

impl Recording {
    /// Decodes a file's start, and walks the packets of the rest, which finds a cut or a failed
    /// checksum in a fraction of the time.
    pub fn check(bytes: &Arc<[u8]>) -> Result<Self> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::new(format!("it is larger than {} MiB", MOST_BYTES >> 20)));
        }
        decoder::check_ogg_pages(bytes)?;
        let mut decoder = Decoder::open(bytes)?;
        let (layout, promised) = (decoder.layout, decoder.promised_frames);
        let (mut held, mut frames) = (Vec::new(), 0);
        let check_length = |frames| match frames > LONGEST * u64::from(layout.sample_rate) {
            true => Err(Error::new("it is longer than an hour")),
            false => Ok(()),
        };
        while let Some(packet) = decoder.next_packet()? {
            if held.len() <= MOST_HELD {
                held.extend_from_slice(decoder.decode(&packet)?);
                frames = (held.len() / layout.channels) as u64;
            } else {
                frames += packet.dur.get();
            }
            check_length(frames)?;
        }
        // Encoders disagree by a packet or so on what a header should count.
        if frames + (promised / 20).min(4096) < promised {
            let seconds = |frames| frames as f64 / f64::from(layout.sample_rate);
            return Err(Error::new(format!(
                "it is cut off or damaged: only {:.2} of its {:.2} seconds are there",
                seconds(frames),
                seconds(promised)
            )));
        }
        if frames == 0 {
            return Err(Error::new("it has no sound in it"));
        }
        let contents = match held.len() <= MOST_HELD {
            true => Contents::Samples(held.into()),
            false => Contents::File(bytes.clone()),
        };
        // The packets that were only walked may count an encoder's padding.
        let frames = if promised > 0 { frames.min(promised) } else { frames };
        Ok(Self { layout, frames, contents })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.layout.sample_rate)
    }

    pub fn source(self) -> Box<dyn Source> {
        let layout = self.layout;
        match self.contents {
            Contents::Samples(samples) => Box::new(Clip { layout, samples, next: 0 }),
            Contents::File(bytes) => Box::new(Stream { layout, bytes, decoder: None }),
        }
    }
}

/// Plays samples that were decoded ahead.
struct Clip {
    layout: Layout,
    samples: Arc<[i16]>,
    next: usize,
}

impl Source for Clip {
    fn sample_rate(&self) -> u32 {
        self.layout.sample_rate
    }

    fn read(&mut self, block: &mut Vec<Frame>, looping: bool) {
        if looping && self.next == self.samples.len() {
            self.next = 0;
        }
        let end = self.samples.len().min(self.next + 128);
        self.layout.append(&self.samples[self.next..end], block);
        self.next = end;
    }
}

/// Decodes a file as it plays.
struct Stream {
    layout: Layout,
    bytes: Arc<[u8]>,
    /// Opened by the first read, off the game's thread.
    decoder: Option<Decoder>,
}

impl Stream {
    fn read_packet(&mut self, block: &mut Vec<Frame>) -> Result<()> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => self.decoder.insert(Decoder::open(&self.bytes)?),
        };
        while block.is_empty()
            && let Some(packet) = decoder.next_packet()?
        {
            // A bad packet is a skip in the music, not its end.
            self.layout.append(decoder.decode(&packet).unwrap_or_default(), block);
        }
        Ok(())
    }
}

impl Source for Stream {
    fn sample_rate(&self) -> u32 {
        self.layout.sample_rate
    }

    fn read(&mut self, block: &mut Vec<Frame>, looping: bool) {
        let _ = without_panic(|| self.read_packet(block));
        if block.is_empty() && looping {
            // A fresh decoder repeats the first pass exactly, which seeking does not promise.
            self.decoder = None;
            let _ = without_panic(|| self.read_packet(block));
        }
    }
}
