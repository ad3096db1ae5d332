//! WAV files. Many tools slip in the lengths that they write, so none is trusted further than it must be.

use super::{cut_off, find, little, unsupported, with_lap};
use crate::Result;
use crate::sound::{Contents, Encoding, SoundFile};
use std::ops::Range;

/// A tool that writes to a pipe cannot know the length, and states at least this many bytes.
const PLACEHOLDER: usize = 0x7000_0000;
/// A length that counts the headers too is out by less than this many bytes.
const HEADERS: usize = 64;
const EXTENSIBLE: u64 = 0xfffe;

pub fn read(bytes: &[u8]) -> Result<SoundFile> {
    if bytes.get(8..12).ok_or_else(cut_off)? != b"WAVE" {
        return Err(super::unknown());
    }
    let format = chunk(bytes, b"fmt ").ok_or_else(cut_off)?;
    let (encoding, channels, sample_rate) = format_of(&bytes[format.start..])?;
    let stated = chunk(bytes, b"data").ok_or_else(cut_off)?;
    let is_unstated =
        stated.len() >= PLACEHOLDER || stated.is_empty() && !is_chunk(bytes, stated.end);
    let data = stated.start..if is_unstated { bytes.len() } else { stated.end.min(bytes.len()) };

    let [mut frames, promised] = [&data, &stated].map(|it| encoding.frames_in(it.len(), channels));
    if !is_unstated && stated.len() - data.len() > HEADERS {
        SoundFile::check_whole(frames, promised, sample_rate)?;
    }
    // The last block of ADPCM is padded, and this chunk says to what.
    let in_block = encoding.frames_in(encoding.block(channels), channels);
    let exact = chunk(bytes, b"fact").and_then(|fact| little(bytes, fact.start, 4));
    frames = exact.filter(|&it| it > 0 && it < frames && frames - it < in_block).unwrap_or(frames);

    let file = SoundFile::new(Contents::Samples(encoding, data), channels, sample_rate, frames)?;
    with_lap(file, chunk(bytes, b"smpl").and_then(|sampler| first_loop(&bytes[sampler.start..])))
}

/// The body of the first chunk with a tag, by its stated length, which may reach past the file's end.
fn chunk(bytes: &[u8], tag: &[u8; 4]) -> Option<Range<usize>> {
    let (mut at, mut has_searched) = (12usize, false);
    loop {
        let start = at + 8;
        let end = start.saturating_add(little(bytes, at + 4, 4)? as usize);
        let own_tag = &bytes[at..at + 4];
        if own_tag == tag {
            return Some(start..end);
        }
        // An odd length should be followed by a byte of padding, and often is not.
        let padded = end.saturating_add((end - start) % 2);
        at = match [padded, end].into_iter().find(|&next| is_chunk(bytes, next)) {
            Some(next) => next,
            None if tag == b"fmt " => find(bytes, start, tag)?,
            // Samples may spell anything, so no other chunk is sought among them.
            None if tag != b"data" && (own_tag == b"data" || has_searched) => return None,
            None => {
                has_searched = true;
                let wanted = find(bytes, start, tag)?;
                find(&bytes[..wanted], start, b"data").unwrap_or(wanted)
            }
        };
    }
}

/// Whether what stands here looks like the header of a chunk.
fn is_chunk(bytes: &[u8], at: usize) -> bool {
    let Some(header) = bytes.get(at..).and_then(|rest| rest.get(..8)) else { return false };
    let (tag, length) = (&header[..4], little(header, 4, 4).unwrap_or(0));
    let is_name = tag.iter().all(|&byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
    is_name && (tag == b"data" || length <= (bytes.len() - at) as u64)
}

/// The encoding, the channels and the sample rate.
fn format_of(format: &[u8]) -> Result<(Encoding, usize, u32)> {
    let field = |at, width| little(format, at, width).ok_or_else(cut_off);
    let (channels, sample_rate) = (field(2, 2)? as usize, field(4, 4)? as u32);
    SoundFile::check_layout(channels, sample_rate)?;
    let (block, bits) = (field(12, 2)? as usize, field(14, 2)? as usize);
    let code = if field(0, 2)? == EXTENSIBLE { field(24, 2)? } else { field(0, 2)? };
    let encoding = match (code, bits) {
        (1, 17..=24) if block == 4 * channels => Encoding::Integer(4),
        (1, 1..=32) => Encoding::Integer(bits.div_ceil(8)),
        (2, 4) if block > 7 * channels => Encoding::MsAdpcm(block),
        (3, 32 | 64) => Encoding::Float(bits / 8),
        (6, _) => Encoding::ALaw,
        (7, _) => Encoding::MuLaw,
        (0x11, 4) if block >= 8 * channels => Encoding::ImaAdpcm(block),
        _ => return Err(unsupported(&format!("WAV format {code:#x}, with {bits} bits"))),
    };
    Ok((encoding, channels, sample_rate))
}

/// The first loop in a sampler's chunk. It names its last frame, and two zeros stand for no loop.
fn first_loop(sampler: &[u8]) -> Option<Range<u64>> {
    let [loops, first, last] = [28, 44, 48].map(|at| little(sampler, at, 4));
    (loops? > 0 && (first?, last?) != (0, 0)).then_some(first?..last? + 1)
}
