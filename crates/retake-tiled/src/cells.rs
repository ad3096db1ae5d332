//! Unpacking a layer's cells.

use crate::error::excerpt;
use crate::node::Node;
use crate::{Block, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

#[derive(Clone, Copy)]
enum Compression {
    None,
    Gzip,
    Zlib,
    Zstd,
}

/// The cells in `holder`, which is the `data` element or one of its chunks.
pub(crate) fn read(data: &Node, holder: &Node, corner: [i32; 2], size: [i32; 2]) -> Result<Block> {
    let [width, height] = size.map(|side| side as usize);
    let wanted = width * height;
    let place = |index: usize| {
        let (x, y) = (index % width.max(1), index / width.max(1));
        format!("cell ({}, {})", corner[0] + x as i32, corner[1] + y as i32)
    };
    let cells: Vec<u32> = if data.choice("encoding", &[("csv", false), ("base64", true)])? {
        let bytes = unpack(data, holder, 4 * (wanted as u64 + 1))?;
        bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect()
    } else {
        let words = holder.text.split(|c: char| c == ',' || c.is_ascii_whitespace());
        let words = words.filter(|word| !word.is_empty()).take(wanted + 1).enumerate();
        let number = |(index, word): (usize, &str)| {
            // Some exporters write a flipped tile as a signed number.
            word.parse().or_else(|_| word.parse().map(i32::cast_unsigned)).map_err(|_| {
                let (place, word) = (place(index), excerpt(word, 40));
                holder.error(format!("{place} is `{word}`, which is not a tile's number"))
            })
        };
        words.map(number).collect::<Result<_>>()?
    };
    if cells.len() < wanted {
        let (found, place) = (cells.len(), place(cells.len()));
        Err(holder.error(format!(
            "the data ends before {place}: it has {found} cells, and {width} x {height} are needed"
        )))
    } else if cells.len() > wanted {
        Err(holder.error(format!("the data has more than its {width} x {height} cells")))
    } else {
        Ok(Block { corner, size, cells })
    }
}

/// Up to `most` of the bytes that `holder` has in base64, packed as `data` says.
pub(crate) fn unpack(data: &Node, holder: &Node, most: u64) -> Result<Vec<u8>> {
    let packings = [
        ("none", Compression::None),
        ("gzip", Compression::Gzip),
        ("zlib", Compression::Zlib),
        ("zstd", Compression::Zstd),
    ];
    let packing = data.choice("compression", &packings)?;
    let letters: String = holder.text.split_ascii_whitespace().collect();
    let packed = STANDARD_PAD_INDIFFERENT
        .decode(letters)
        .map_err(|error| holder.error(format!("the data is not base64 ({error})")))?;
    inflate(&packed, packing, most)
        .map_err(|error| holder.error(format!("the data is damaged or cut off ({error})")))
}

fn inflate(packed: &[u8], packing: Compression, most: u64) -> io::Result<Vec<u8>> {
    let stream: Box<dyn Read> = match packing {
        Compression::None => Box::new(packed),
        Compression::Gzip => Box::new(GzDecoder::new(packed)),
        Compression::Zlib => Box::new(ZlibDecoder::new(packed)),
        Compression::Zstd => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let mut bytes = Vec::new();
    stream.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
