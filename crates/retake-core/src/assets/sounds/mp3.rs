//! MP3 files, whose length is found by counting their packets.

use super::{PLACEHOLDER, big, unknown};
use crate::Result;
use crate::sound::{Contents, SoundFile};

/// In thousands of bits a second: for MPEG 1, and for MPEG 2 and 2.5.
const BIT_RATES: [[u16; 14]; 2] = [
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
/// The frames by which a decoder is late.
const DECODER_DELAY: u64 = 529;

/// What every packet of one file has in common.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    sample_rate: u32,
    channels: usize,
    /// In each packet.
    frames: u64,
}

/// What follows the ID3 tags that a file starts with.
pub fn after_tags(mut bytes: &[u8]) -> Option<&[u8]> {
    while bytes.starts_with(b"ID3") {
        let length = bytes.get(6..10)?.iter().fold(0, |sum, &it| sum << 7 | usize::from(it & 0x7f));
        bytes = bytes.get(10 + length..)?;
    }
    Some(bytes)
}

pub fn read(bytes: &[u8]) -> Result<SoundFile> {
    // Junk may look like one header, but hardly like two in a row.
    let first_at = |at: usize| {
        let (layout, length) = header(&bytes[at..])?;
        let (packet, rest) = bytes[at..].split_at_checked(length)?;
        (rest.len() < 4 || header(rest)?.0 == layout).then_some((layout, packet, rest))
    };
    let damaged = || if bytes.starts_with(&[0; 4]) { unknown() } else { super::cut_off() };
    let (layout, first, mut rest) = (0..bytes.len()).find_map(first_at).ok_or_else(damaged)?;

    let mut frames = 0;
    while !rest.is_empty() {
        let length = header(rest).filter(|it| it.0 == layout && it.1 <= rest.len()).map(|it| it.1);
        frames += length.map_or(0, |_| layout.frames);
        rest = &rest[length.unwrap_or(1)..];
    }
    let frames = match summary(first, layout) {
        Some((Some(stated @ 1..PLACEHOLDER), [delay, padding])) => {
            SoundFile::check_whole(frames, stated, layout.sample_rate)?;
            frames.min(stated.saturating_sub(padding)).saturating_sub(delay)
        }
        Some((_, [delay, _])) => frames.saturating_sub(delay),
        None => frames + layout.frames,
    };
    SoundFile::new(Contents::Packets, layout.channels, layout.sample_rate, frames)
}

/// The layout and the length in bytes of the packet of layer 3 that starts here.
fn header(bytes: &[u8]) -> Option<(Layout, usize)> {
    let [0xff, kind @ 0xe0..=0xff, rates, mode, ..] = *bytes else { return None };
    let halvings = match (kind >> 3 & 3, kind >> 1 & 3) {
        (3, 1) => 0,
        (2, 1) => 1,
        (0, 1) => 2,
        _ => return None,
    };
    let sample_rate = [44_100u32, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
    let bit_rate = *BIT_RATES[halvings.min(1)].get(usize::from(rates >> 4).checked_sub(1)?)?;
    let frames: u32 = if halvings == 0 { 1152 } else { 576 };
    let length = frames * 125 * u32::from(bit_rate) / sample_rate + u32::from(rates >> 1 & 1);
    let channels = if mode >> 6 == 3 { 1 } else { 2 };
    Some((Layout { sample_rate, channels, frames: frames.into() }, length as usize))
}

/// If a packet is an encoder's summary and not sound: the frames that it states, and how many of
/// them at the start and at the end are padding.
fn summary(packet: &[u8], layout: Layout) -> Option<(Option<u64>, [u64; 2])> {
    if packet.get(36..40) == Some(b"VBRI") {
        return Some((big(packet, 50, 4).map(|packets| packets * layout.frames), [0, 0]));
    }
    let tag = packet.get(
        match (layout.frames, layout.channels) {
            (1152, 2) => 36,
            (576, 1) => 13,
            _ => 21,
        }..,
    )?;
    let flags = big(tag, 4, 4).filter(|_| tag.starts_with(b"Xing") || tag.starts_with(b"Info"))?;
    let stated = big(tag, 8, 4).filter(|_| flags & 1 != 0).map(|packets| packets * layout.frames);
    let fields = [(1, 4), (2, 4), (4, 100), (8, 4)]
        .map(|(flag, size)| if flags & flag != 0 { size } else { 0 });
    let encoder = tag.get(8 + fields.iter().sum::<usize>()..).unwrap_or_default();
    let notes_padding = [b"LAME", b"Lavf", b"Lavc"].iter().any(|name| encoder.starts_with(*name));
    let padding = big(encoder, 21, 3).filter(|_| notes_padding).map_or([0, 0], |both| {
        [(both >> 12) + DECODER_DELAY, (both & 0xfff).saturating_sub(DECODER_DELAY)]
    });
    Some((stated, padding))
}
