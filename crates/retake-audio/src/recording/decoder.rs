//! Symphonia's readers and codecs, with errors in plain words.

use super::Layout;
use retake_core::{Error, Result};
use std::{io::Cursor, ops::RangeInclusive, sync::Arc};
use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, Monitor, ReadOnlySource};
use symphonia::core::packet::Packet;

const SAMPLE_RATES: RangeInclusive<u32> = 1000..=768_000;
/// A tool that writes to a pipe cannot know the length, and states at least this many frames.
const PLACEHOLDER: u64 = 250_000_000;

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub layout: Layout,
    /// The length that the file states, or 0.
    pub promised_frames: u64,
    samples: Vec<i16>,
}

impl Decoder {
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self> {
        let unknown = || Error::new("it is not a WAV, Ogg Vorbis, MP3, FLAC or MIDI file");
        // Left to itself, the probe hunts through any file for what looks like an MP3 frame.
        if !matches!(
            **bytes,
            [b'R', b'I', b'F', b'F', ..]
                | [b'O', b'g', b'g', b'S', ..]
                | [b'f', b'L', b'a', b'C', ..]
                | [b'I', b'D', b'3', ..]
                | [0xff, 0xe0..=0xff, ..]
                | [0, 0, 0, 0, ..]
        ) {
            return Err(unknown());
        }
        // Given a source that can seek, symphonia guesses the length of an MP3 and stops there.
        let source = ReadOnlySource::new(Cursor::new(bytes.clone()));
        let stream = MediaSourceStream::new(Box::new(source), <_>::default());
        let reader = symphonia::default::get_probe()
            .probe(&<_>::default(), stream, <_>::default(), <_>::default())
            .map_err(explain)?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(unknown)?;
        let format = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(unknown)?;
        let layout = Layout {
            sample_rate: format.sample_rate.unwrap_or(0),
            channels: format.channels.as_ref().map_or(0, |channels| channels.count()),
        };
        let Layout { sample_rate, channels } = layout;
        if !(1..=2).contains(&channels) {
            return Err(Error::new(format!(
                "it has {channels} channels; save it as mono or stereo"
            )));
        }
        if !SAMPLE_RATES.contains(&sample_rate) {
            let (least, most) = SAMPLE_RATES.into_inner();
            let message = format!("its sample rate of {sample_rate} is outside {least} to {most}");
            return Err(Error::new(message));
        }
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(format, &<_>::default())
            .map_err(explain)?;
        let promised_frames = track.num_frames.filter(|&frames| frames < PLACEHOLDER).unwrap_or(0);
        Ok(Self { track: track.id, reader, codec, layout, promised_frames, samples: Vec::new() })
    }

    pub fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(packet) => return Ok(packet),
                // Reading from memory fails only at the end; the length tells if that came early.
                Err(Fault::IoError(_)) => return Ok(None),
                Err(fault) => return Err(explain(fault)),
            }
        }
    }

    /// A packet's samples, interleaved.
    pub fn decode(&mut self, packet: &Packet) -> Result<&[i16]> {
        let decoded = self.codec.decode(packet).map_err(explain)?;
        if decoded.num_planes() != self.layout.channels {
            return Err(Error::new("its number of channels changes part way through"));
        }
        decoded.copy_to_vec_interleaved(&mut self.samples);
        Ok(&self.samples)
    }
}

fn explain(fault: Fault) -> Error {
    Error::new(match fault {
        Fault::IoError(_) => "it is cut off or damaged".to_owned(),
        Fault::DecodeError(cause) | Fault::LimitError(cause) => format!("it is damaged ({cause})"),
        Fault::Unsupported(cause) => format!(
            "it is damaged, or its encoding is not supported ({cause}); \
             save it as PCM WAV, Ogg Vorbis, MP3 or FLAC"
        ),
        Fault::ResetRequired => "it is several recordings chained together; save it as one".into(),
        other => format!("it cannot be decoded ({other})"),
    })
}

/// Checks that every page of an Ogg file is whole. Symphonia skips those that are not, and the file
/// states no length, so a cut would go unnoticed.
pub fn check_ogg_pages(bytes: &[u8]) -> Result<()> {
    let mut rest = if bytes.starts_with(b"OggS") { bytes } else { &[] };
    while !rest.is_empty() {
        let Some(page) = whole_ogg_page(rest) else {
            let at = bytes.len() - rest.len();
            return Err(Error::new(format!("it is cut off or damaged after {at} bytes")));
        };
        // What follows the last page is left alone, as some tools put tags there.
        let is_last = page[5] & 4 != 0;
        rest = if is_last { &[] } else { &rest[page.len()..] };
    }
    Ok(())
}

/// The page that `bytes` start with: a 27-byte header, the sizes of its segments, and those.
fn whole_ogg_page(bytes: &[u8]) -> Option<&[u8]> {
    let sizes = bytes.get(27..27 + usize::from(*bytes.get(26)?))?;
    let body: usize = sizes.iter().copied().map(usize::from).sum();
    let page = bytes.get(..27 + sizes.len() + body)?;
    let mut checksum = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        checksum.process_buf_bytes(part);
    }
    (page[22..26] == checksum.crc().to_le_bytes()).then_some(page)
}
