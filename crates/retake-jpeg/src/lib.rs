//! Internal to Retake; games depend on the `retake` crate.
//!
//! zune-jpeg is generic, so all its code is compiled in the crate that calls it. In `retake-core`, which
//! is always optimised for speed, that would lengthen a first build and swell every bundle.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// A file whose headers have been read. Errors give the cause.
pub struct Jpeg<'a>(JpegDecoder<ZCursor<&'a [u8]>>);

impl<'a> Jpeg<'a> {
    /// A picture of any size is opened, so check that before decoding it.
    #[inline(never)]
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let options = DecoderOptions::default()
            .set_strict_mode(false)
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(|why| why.to_string())?;
        Ok(Self(decoder))
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        let (width, height) = self.0.dimensions().unwrap_or_default();
        [width as u32, height as u32]
    }

    /// The camera's Exif data.
    pub fn exif(&self) -> Option<Vec<u8>> {
        self.0.exif().cloned()
    }

    /// Rows of red, green and blue bytes.
    #[inline(never)]
    pub fn decode(mut self) -> Result<Vec<u8>, String> {
        let [width, height] = self.size().map(|side| side as usize);
        let mut samples = vec![0; 3 * width * height];
        self.0.decode_into(&mut samples).map_err(|why| why.to_string())?;
        Ok(samples)
    }
}
