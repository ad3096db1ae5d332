//! Ogg files, with Vorbis or FLAC in them.

use super::{big, cut_off, flac, little, tags, unsupported};
use crate::sound::{Contents, SoundFile};
use crate::{Error, Result};

const VORBIS: &[u8] = b"\x01vorbis";
const FLAC: &[u8] = b"\x7fFLAC";

struct Page<'a> {
    stream: u64,
    /// The frames that its stream has reached, unless no packet ends on it.
    granule: Option<u64>,
    is_last: bool,
    /// Of its segments. One under 255 ends a packet.
    sizes: &'a [u8],
    body: &'a [u8],
}

pub fn read(bytes: &[u8]) -> Result<SoundFile> {
    let mut pages = pages(bytes)?;
    let is_sound = |page: &&Page| page.body.starts_with(VORBIS) || page.body.starts_with(FLAC);
    let first = pages.iter().find(is_sound).ok_or_else(|| unsupported("an Ogg with no Vorbis"))?;
    let (stream, header) = (first.stream, first.body);
    pages.retain(|page| page.stream == stream);

    let field = |at, width| little(header, at, width).ok_or_else(cut_off);
    let (channels, sample_rate, longest_packet, before_comments) = if header.starts_with(VORBIS) {
        (field(11, 1)? as usize, field(12, 4)? as u32, (1 << (field(28, 1)? >> 4)) / 2, 7)
    } else {
        let (channels, sample_rate, _) = flac::stream_info(header.get(17..).ok_or_else(cut_off)?)?;
        (channels, sample_rate, big(header, 19, 2).ok_or_else(cut_off)?, 4)
    };
    // A file that was cut from a broadcast does not start at 0. Its first packets show about where.
    let mut sound =
        pages.iter().filter_map(|page| Some((page.granule.filter(|&it| it > 0)?, page)));
    let start = sound.clone().next().map_or(0, |(granule, page)| {
        let packets = page.sizes.iter().filter(|&&size| size < 255).count() as u64;
        granule.saturating_sub(packets * longest_packet)
    });
    let frames = sound.next_back().map_or(0, |(end, _)| end.saturating_sub(start));
    let file = SoundFile::new(Contents::Packets, channels, sample_rate, frames)?;
    tags::with_tagged_lap(file, second_packet(&pages).get(before_comments..).unwrap_or_default())
}

/// The first packet has a page to itself.
fn second_packet(pages: &[Page]) -> Vec<u8> {
    let mut packet = Vec::new();
    for Page { sizes, body, .. } in &pages[1..] {
        match sizes.iter().position(|&size| size < 255) {
            Some(last) => {
                return [&packet, &body[..255 * last + usize::from(sizes[last])]].concat();
            }
            None => packet.extend(*body),
        }
    }
    packet
}

/// Every page, if all are whole. A decoder skips those that are not, so a cut would go unnoticed.
fn pages(bytes: &[u8]) -> Result<Vec<Page<'_>>> {
    let (mut pages, mut rest) = (Vec::<Page>::new(), bytes);
    // What follows the last page is left alone, as some tools put tags there.
    while !rest.is_empty()
        && (rest.starts_with(b"OggS") || pages.last().is_none_or(|it| !it.is_last))
    {
        let at = bytes.len() - rest.len();
        let damaged = || Error::new(format!("it is cut off or damaged after {at} bytes"));
        pages.push(next_page(&mut rest).ok_or_else(damaged)?);
    }
    Ok(pages)
}

/// A page is a 27-byte header, the sizes of its segments, and those.
fn next_page<'a>(rest: &mut &'a [u8]) -> Option<Page<'a>> {
    let header = rest.split_off(..27)?;
    let sizes = rest.split_off(..usize::from(header[26]))?;
    let body = rest.split_off(..sizes.iter().copied().map(usize::from).sum::<usize>())?;
    let sum = [&header[..22], &[0; 4], &header[26..], sizes, body].into_iter().fold(0, checksum);
    (header[22..26] == sum.to_le_bytes()).then_some(Page {
        stream: little(header, 14, 4)?,
        granule: little(header, 6, 8).filter(|&granule| granule != u64::MAX),
        is_last: header[5] & 4 != 0,
        sizes,
        body,
    })
}

/// Ogg's checksum is the usual CRC-32 with every bit in the other order, and no inversions.
fn checksum(so_far: u32, bytes: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new_with_initial(!so_far.reverse_bits());
    for part in bytes.chunks(256) {
        let mut reversed = [0; 256];
        reversed.iter_mut().zip(part).for_each(|(reversed, byte)| *reversed = byte.reverse_bits());
        crc.update(&reversed[..part.len()]);
    }
    (!crc.finalize()).reverse_bits()
}
