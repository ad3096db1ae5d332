//! Symphonia's readers and codecs, with errors in plain words.

use retake_core::sound::SoundFile;
use retake_core::{Error, Result};
use std::{io::Cursor, sync::Arc};
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

/// How many bytes before it an MP3 packet's bits may begin, with the headers among them.
const RESERVOIR: usize = 1024;

/// A file taken apart, so that a decoder can start anywhere in it.
pub struct Packets {
    format: AudioCodecParameters,
    pub channels: usize,
    /// Each with its first frame.
    pub list: Vec<(u64, Packet)>,
    pub frames: u64,
}

struct Contents(Arc<SoundFile>);

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl Packets {
    pub fn read(file: &Arc<SoundFile>) -> Result<Self> {
        // Given a source that can seek, symphonia guesses the length of an MP3 and stops there.
        let source = ReadOnlySource::new(Cursor::new(Contents(file.clone())));
        let stream = MediaSourceStream::new(Box::new(source), <_>::default());
        let mut reader = symphonia::default::get_probe()
            .probe(&<_>::default(), stream, <_>::default(), <_>::default())
            .map_err(explain)?;
        let (track, format) = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?.clone())))
            .ok_or(Error::new("it has no sound in it"))?;
        let mut packets = Self { format, channels: file.channels, list: Vec::new(), frames: 0 };
        loop {
            match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != track => {}
                Ok(Some(mut packet)) => {
                    // For an MP3, symphonia counts the padding that its decoder then leaves out.
                    if packets.is_mp3() {
                        let whole: u64 = if file.sample_rate >= 32_000 { 1152 } else { 576 };
                        let padding = packet.trim_start.saturating_add(packet.trim_end);
                        packet.dur = whole.saturating_sub(padding.get()).into();
                    }
                    let end = packets.frames.saturating_add(packet.dur.get());
                    packets.list.push((std::mem::replace(&mut packets.frames, end), packet));
                }
                // Reading from memory fails only at the end; the length tells if that came early.
                Ok(None) | Err(Fault::IoError(_)) => return Ok(packets),
                Err(fault) => return Err(explain(fault)),
            }
        }
    }

    /// The packet that a decoder must start from for this one to come out right. Each overlaps the
    /// one before. In an MP3 that overlaps another, whose bits may begin well before it.
    pub fn run_up(&self, wanted: usize) -> usize {
        if !self.is_mp3() {
            return wanted.saturating_sub(1);
        }
        let (mut first, mut bytes) = (wanted.saturating_sub(2), 0);
        while first > 0 && bytes < RESERVOIR {
            first -= 1;
            bytes += self.list[first].1.data.len();
        }
        first
    }

    fn is_mp3(&self) -> bool {
        self.format.codec == CODEC_ID_MP3
    }
}

pub struct Decoder {
    codec: Box<dyn AudioDecoder>,
    channels: usize,
    /// Those of the last packet, interleaved.
    pub samples: Vec<i16>,
}

impl Decoder {
    pub fn new(packets: &Packets) -> Result<Self> {
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(&packets.format, &<_>::default())
            .map_err(explain)?;
        Ok(Self { codec, channels: packets.channels, samples: Vec::new() })
    }

    /// Gets ready for a packet that does not follow the last.
    pub fn reset(&mut self) {
        self.codec.reset();
    }

    pub fn decode(&mut self, packet: &Packet) -> Result {
        self.samples.clear();
        let decoded = self.codec.decode(packet).map_err(explain)?;
        if decoded.num_planes() != self.channels {
            return Err(Error::new("its number of channels changes part way through"));
        }
        decoded.copy_to_vec_interleaved(&mut self.samples);
        Ok(())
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
