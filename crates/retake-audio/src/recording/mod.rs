//! WAV, Ogg, MP3 and FLAC files.

mod adpcm;
mod compressed;
mod decoder;
mod samples;

pub use compressed::Compressed;
pub use samples::Samples;

use crate::frame::Frame;

/// Turns interleaved samples of one or two channels into frames, and gives how many fitted.
#[inline]
fn convert<T: Copy>(
    samples: &[T],
    channels: usize,
    out: &mut [Frame],
    level: impl Fn(T) -> f32,
) -> usize {
    if channels == 1 {
        out.iter_mut().zip(samples).for_each(|(out, &both)| *out = Frame::mono(level(both)));
    } else {
        for (out, &[left, right]) in out.iter_mut().zip(samples.as_chunks().0) {
            *out = Frame::new(level(left), level(right));
        }
    }
    out.len().min(samples.len() / channels)
}

fn level(sample: i16) -> f32 {
    f32::from(sample) / 32768.0
}
