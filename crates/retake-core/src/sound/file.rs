//! A sound file, and what is known of it with no decoding.

use super::TempoMap;
use crate::{Error, Result};
use std::ops::{Range, RangeInclusive};

const SAMPLE_RATES: RangeInclusive<u32> = 1000..=768_000;
/// The most samples of a compressed file that are decoded ahead: about 11 seconds of stereo.
const MOST_HELD: u64 = 1 << 20;

/// A sound file. Two with the same contents are equal, whatever their names.
pub struct SoundFile {
    pub(super) name: String,
    /// The same for files with the same contents.
    pub id: u64,
    /// The whole file, or nothing if a page is to fetch it later.
    pub bytes: Box<[u8]>,
    /// How the bytes become samples.
    pub contents: Contents,
    /// 1 or 2.
    pub channels: usize,
    /// Frames a second.
    pub sample_rate: u32,
    /// How many frames are played, whatever a decoder makes of it.
    pub frames: u64,
    /// Its own loop points, in frames.
    pub(crate) lap: Option<Range<u64>>,
}

/// What is in a sound file.
pub enum Contents {
    /// Samples, in these of its bytes.
    Samples(Encoding, Range<usize>),
    /// Vorbis, MP3 or FLAC.
    Packets,
    /// MIDI messages, in order of time.
    Song(Vec<MidiEvent>, TempoMap),
}

/// How a WAV file writes its samples. Each number is a count of bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// Whole numbers of this width: signed and little-endian, or a byte about 128.
    Integer(usize),
    /// Floating-point numbers of this width.
    Float(usize),
    /// G.711's A-law.
    ALaw,
    /// G.711's µ-law.
    MuLaw,
    /// IMA's ADPCM, in blocks of this size.
    ImaAdpcm(usize),
    /// Microsoft's ADPCM, in blocks of this size.
    MsAdpcm(usize),
}

impl Encoding {
    /// The bytes that can be decoded on their own: one frame, or a block of ADPCM.
    pub fn block(self, channels: usize) -> usize {
        match self {
            Self::Integer(width) | Self::Float(width) => width * channels,
            Self::ALaw | Self::MuLaw => channels,
            Self::ImaAdpcm(block) | Self::MsAdpcm(block) => block,
        }
    }

    /// The frames in so many bytes. The last block of ADPCM may be short.
    pub fn frames_in(self, bytes: usize, channels: usize) -> u64 {
        let in_block = |bytes: usize| match self {
            Self::ImaAdpcm(_) => (bytes / (4 * channels) * 8).saturating_sub(7),
            Self::MsAdpcm(_) if bytes >= 7 * channels => bytes * 2 / channels - 12,
            Self::MsAdpcm(_) => 0,
            _ => bytes / self.block(channels),
        };
        let block = self.block(channels);
        (bytes / block) as u64 * in_block(block) as u64 + in_block(bytes % block) as u64
    }
}

/// A message, with its frame and its channel from 0 to 15.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "they are named above")]
pub struct MidiEvent {
    pub frame: u32,
    pub channel: u8,
    pub message: MidiMessage,
}

/// The MIDI messages that are played. Values are from 0 to 127, and a bend from -1 to 1.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "these are MIDI's own names")]
pub enum MidiMessage {
    NoteOn { key: u8, velocity: u8 },
    NoteOff { key: u8 },
    Controller { controller: u8, value: u8 },
    Program(u8),
    Bend(f32),
}

impl PartialEq for SoundFile {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.sample_rate) == (other.id, other.sample_rate)
    }
}

impl SoundFile {
    /// In seconds.
    pub(crate) const LONGEST: u64 = 3600;

    /// What a file's header says, if that is within the limits. It is yet to be [filled](Self::fill).
    pub(crate) fn new(
        contents: Contents,
        channels: usize,
        sample_rate: u32,
        frames: u64,
    ) -> Result<Self> {
        Self::check_layout(channels, sample_rate)?;
        if frames == 0 {
            return Err(Error::new("it has no sound in it"));
        }
        if frames > Self::LONGEST * u64::from(sample_rate) {
            return Err(Error::new("it is longer than an hour"));
        }
        let (name, id, bytes, lap) = Default::default();
        Ok(Self { name, id, bytes, contents, channels, sample_rate, frames, lap })
    }

    pub(crate) fn check_layout(channels: usize, sample_rate: u32) -> Result {
        let (least, most) = SAMPLE_RATES.into_inner();
        Err(Error::new(if !(1..=2).contains(&channels) {
            format!("it has {channels} channels; save it as mono or stereo")
        } else if !SAMPLE_RATES.contains(&sample_rate) {
            format!("its sample rate of {sample_rate} is outside {least} to {most}")
        } else {
            return Ok(());
        }))
    }

    /// Fails if far fewer frames are found in a file than it promised. Encoders disagree by a packet
    /// or so on what a header should count.
    pub fn check_whole(found: u64, promised: u64, sample_rate: u32) -> Result {
        if found + (promised / 20).min(4096) >= promised {
            return Ok(());
        }
        let [found, promised] = [found, promised].map(|it| it as f64 / f64::from(sample_rate));
        Err(Error::new(format!(
            "it is cut off or damaged: only {found:.2} of its {promised:.2} seconds are there"
        )))
    }

    pub(crate) fn fill(self, name: &str, bytes: Vec<u8>) -> Self {
        let id = (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(&bytes));
        Self { name: name.into(), id, bytes: bytes.into(), ..self }
    }

    pub(super) fn from_samples(
        name: &str,
        sample_rate: u32,
        samples: &mut dyn Iterator<Item = f32>,
    ) -> Result<Self> {
        Self::check_layout(1, sample_rate)?;
        // An endless iterator must end in the error, and not in a lack of memory.
        let (mut bytes, most) = (Vec::new(), Self::LONGEST as usize * sample_rate as usize);
        for sample in samples.take(most + 1) {
            bytes.extend(((sample * 32767.0) as i16).to_le_bytes());
        }
        let contents = Contents::Samples(Encoding::Integer(2), 0..bytes.len());
        Ok(Self::new(contents, 1, sample_rate, bytes.len() as u64 / 2)?.fill(name, bytes))
    }

    /// Whether it is decoded or synthesised as it plays.
    pub fn is_streamed(&self) -> bool {
        match self.contents {
            Contents::Samples(..) => false,
            Contents::Packets => self.frames * self.channels as u64 > MOST_HELD,
            Contents::Song(..) => true,
        }
    }

    /// Going back in a streamed file takes some work, which must not be done at every frame.
    pub(crate) fn check_lap(&self, lap: &Range<u64>) -> Result {
        match self.is_streamed() && lap.end - lap.start < u64::from(self.sample_rate) / 10 {
            true => Err(Error::new("a loop under 0.1 seconds long needs a short file, or a WAV")),
            false => Ok(()),
        }
    }
}
