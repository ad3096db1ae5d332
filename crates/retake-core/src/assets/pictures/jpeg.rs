//! JPEG files.

use super::{check_size, damaged, from_samples};
use crate::{Result, draw::Image};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// A JPEG picture. The error gives the cause; the caller adds the name.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    // With no limit of the decoder's own, so that the error for a large picture is the usual one.
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = [width as u32, height as u32];
    check_size(size, 1)?;

    let (exif, mut samples) = (decoder.exif().cloned(), vec![0; 3 * width * height]);
    decoder.decode_into(&mut samples).map_err(damaged)?;
    Ok(from_samples(size, &samples, exif.as_deref()))
}
