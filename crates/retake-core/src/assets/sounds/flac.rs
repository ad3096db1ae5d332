//! FLAC files.

use super::{PLACEHOLDER, big, cut_off, tags};
use crate::Result;
use crate::sound::{Contents, SoundFile};

const COMMENTS: u8 = 4;

pub fn read(bytes: &[u8]) -> Result<SoundFile> {
    let (mut rest, mut comments) = (&bytes[4..], &[][..]);
    loop {
        let header = rest.split_off(..4).ok_or_else(cut_off)?;
        let block = big(header, 1, 3).and_then(|length| rest.split_off(..length as usize));
        let block = block.ok_or_else(cut_off)?;
        if header[0] & 0x7f == COMMENTS {
            comments = block;
        }
        if header[0] & 0x80 != 0 {
            break;
        }
    }
    let (channels, sample_rate, stated) = stream_info(&bytes[8..])?;
    let frames = match stated {
        1..PLACEHOLDER => stated,
        _ => frames_by_headers(rest),
    };
    tags::with_tagged_lap(
        SoundFile::new(Contents::Packets, channels, sample_rate, frames)?,
        comments,
    )
}

/// The channels, the sample rate and the frames that the first block states.
pub fn stream_info(block: &[u8]) -> Result<(usize, u32, u64)> {
    let bits = big(block, 10, 8).ok_or_else(cut_off)?;
    Ok(((bits >> 41 & 7) as usize + 1, (bits >> 44) as u32, bits & ((1 << 36) - 1)))
}

/// Adds up the packets, for a file that was written to a pipe. Their lengths in bytes are not
/// stated, so each is known by a header that has the right checksum and the next number.
fn frames_by_headers(packets: &[u8]) -> u64 {
    let (mut count, mut frames) = (0, 0);
    for at in 0..packets.len() {
        if let [0xff, start @ (0xf8 | 0xf9), ..] = packets[at..]
            && let Some((number, size)) = packet_header(&packets[at..])
            && number == if start == 0xf8 { count } else { frames }
        {
            (count, frames) = (count + 1, frames + size);
        }
    }
    frames
}

/// A packet's number, or that of its first frame, and how many frames it has.
fn packet_header(packet: &[u8]) -> Option<(u64, u64)> {
    let (sizes, first) = (*packet.get(2)?, *packet.get(4)?);
    // The number is written as UTF-8 would write a letter.
    let width = first.leading_ones().min(7) as usize;
    let mut end = 4 + width.max(1);
    let add = |number: u64, byte: &u8| number << 6 | u64::from(byte & 0x3f);
    let number = packet.get(5..end)?.iter().fold(u64::from(first & 0x7f >> width), add);
    let frames = match sizes >> 4 {
        0 => return None,
        1 => 192,
        code @ 2..=5 => 144 << code,
        code @ (6 | 7) => {
            let width = usize::from(code) - 5;
            end += width;
            big(packet, end - width, width)? + 1
        }
        code => 1 << code,
    };
    end += match sizes & 15 {
        12 => 1,
        13 | 14 => 2,
        _ => 0,
    };
    let crc8 = |crc: u8, byte: &u8| (0..8).fold(crc ^ byte, |crc, _| (crc << 1) ^ ((crc >> 7) * 7));
    (packet.get(..=end)?.iter().fold(0, crc8) == 0).then_some((number, frames))
}
