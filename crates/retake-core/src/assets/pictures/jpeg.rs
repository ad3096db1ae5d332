//! JPEG files.

use super::{check_size, damaged, from_samples};
use crate::{Result, draw::Image};
use retake_jpeg::Jpeg;

/// A JPEG picture. The error gives the cause; the caller adds the name.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    let file = Jpeg::open(bytes).map_err(damaged)?;
    let (size, exif) = (file.size(), file.exif());
    check_size(size, 1)?;
    Ok(from_samples(size, &file.decode().map_err(damaged)?, exif.as_deref()))
}
