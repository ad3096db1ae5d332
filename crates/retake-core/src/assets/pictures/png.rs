//! PNG files.

use super::{check_size, damaged, from_samples};
use crate::{Result, draw::Image};
use png::{BitDepth, Decoder, Transformations};

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let size = decoder.read_header_info().map_err(damaged)?.size().into();
    check_size(size, 1)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let exif = reader.info().exif_metadata.clone();
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("its size"))?];
    if reader.next_frame(&mut samples).map_err(damaged)?.bit_depth == BitDepth::Sixteen {
        let rounded = |&pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(rounded).collect();
    }
    Ok(from_samples(size, &samples, exif.as_deref()))
}
