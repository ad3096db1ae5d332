//! Plays a WAV file straight from its bytes.

use super::{adpcm, convert, level};
use crate::{frame::Frame, source::Source};
use retake_core::sound::{Contents, Encoding, SoundFile};
use std::sync::Arc;

pub struct Samples {
    file: Arc<SoundFile>,
    next: usize,
    /// For ADPCM: the number of the block that was decoded last, and its samples.
    block: (Option<usize>, Vec<i16>),
}

impl Samples {
    pub fn new(file: Arc<SoundFile>) -> Self {
        Self { file, next: 0, block: (None, Vec::new()) }
    }
}

impl Source for Samples {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        let Contents::Samples(encoding, ref data) = self.file.contents else { return 0 };
        let (data, channels) = (&self.file.bytes[data.clone()], self.file.channels);
        let size = encoding.block(channels);
        let count = if let Encoding::ImaAdpcm(_) | Encoding::MsAdpcm(_) = encoding {
            let frames = encoding.frames_in(size, channels) as usize;
            let (number, (decoded, samples)) = (self.next / frames, &mut self.block);
            if decoded.replace(number) != Some(number) {
                let block = data.chunks(size).nth(number).unwrap_or_default();
                adpcm::decode(encoding, channels, block, samples);
            }
            let rest = samples.get(self.next % frames * channels..).unwrap_or_default();
            convert(rest, channels, out, level)
        } else {
            decode(encoding, channels, data.get(self.next * size..).unwrap_or_default(), out)
        };
        self.next += count;
        count
    }

    fn seek(&mut self, frame: u64) {
        self.next = frame as usize;
    }
}

fn decode(encoding: Encoding, channels: usize, bytes: &[u8], out: &mut [Frame]) -> usize {
    if encoding == Encoding::Integer(2) {
        return convert(bytes.as_chunks().0, channels, out, |it| level(i16::from_le_bytes(it)));
    }
    let (width, frames) = (encoding.block(1), bytes.chunks_exact(encoding.block(channels)));
    let sample = |bytes: &[u8]| match (encoding, bytes) {
        (Encoding::ALaw, &[byte]) => level(a_law(byte)),
        (Encoding::MuLaw, &[byte]) => level(mu_law(byte)),
        (Encoding::Float(4), _) => bounded(f32::from_le_bytes(bytes.as_chunks().0[0])),
        (Encoding::Float(_), _) => bounded(f64::from_le_bytes(bytes.as_chunks().0[0]) as f32),
        (_, &[.., low, high]) => level(i16::from_le_bytes([low, high])),
        _ => (f32::from(bytes[0]) - 128.0) / 128.0,
    };
    let count = out.len().min(frames.len());
    for (out, frame) in out.iter_mut().zip(frames) {
        *out = Frame::new(sample(&frame[..width]), sample(&frame[frame.len() - width..]));
    }
    count
}

/// One NaN would silence the mix for good.
fn bounded(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

/// G.711's two laws each have a sign, an exponent of three bits and a mantissa of four.
fn a_law(byte: u8) -> i16 {
    let bits = i16::from(byte ^ 0x55);
    let size = match (bits >> 4 & 7, (bits & 15) * 16 + 8) {
        (0, mantissa) => mantissa,
        (exponent, mantissa) => (mantissa + 256) << (exponent - 1),
    };
    if bits & 0x80 == 0 { -size } else { size }
}

fn mu_law(byte: u8) -> i16 {
    let (bits, bias) = (i16::from(!byte), 132);
    let size = (((bits & 15) * 8 + bias) << (bits >> 4 & 7)) - bias;
    if bits & 0x80 == 0 { size } else { -size }
}
