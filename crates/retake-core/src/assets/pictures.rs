//! From picture files to images and sheets.

use super::aseprite;
use crate::draw::{Image, MAX_IMAGE_SIDE, Sheet};
use crate::{Error, Result};
use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
};
use std::io::Cursor;

/// The most pixels in all the frames of one file: as many as in the largest image.
const MOST_PIXELS: u64 = MAX_IMAGE_SIDE as u64 * MAX_IMAGE_SIDE as u64;

pub(crate) fn image(bytes: &[u8]) -> Result<Image> {
    if aseprite::is_aseprite(bytes) {
        return Ok(aseprite::sheet(bytes)?.frames()[0].clone());
    }
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()
        .map_err(explain)?;
    check_size(decoder.dimensions(), 1)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    Ok(from_buffer(&picture.into_rgba8()))
}

pub(super) fn sheet(bytes: &[u8]) -> Result<Sheet> {
    if aseprite::is_aseprite(bytes) {
        return aseprite::sheet(bytes);
    }
    if image::guess_format(bytes).map_err(explain)? != ImageFormat::Gif {
        return Err(Error::new(
            "it is a still picture; load it with `image`, and cut it up with `Sheet::grid`",
        ));
    }
    let decoder = GifDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    let (size, mut frames, mut times) = (decoder.dimensions(), Vec::new(), Vec::new());
    check_size(size, 1)?;
    for frame in decoder.into_frames() {
        check_size(size, frames.len() as u64 + 1)?;
        let frame = frame.map_err(explain)?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f32();
        // Browsers take no delay to mean a tenth of a second, and files rely on it.
        times.push(if seconds > 0.0 { seconds } else { 0.1 });
        frames.push(from_buffer(frame.buffer()));
    }
    if frames.is_empty() {
        return Err(Error::new("it has no frames"));
    }
    Ok(Sheet::new(frames).timed_clip("all", times.into_iter().enumerate()))
}

pub(super) fn check_size((width, height): (u32, u32), frames: u64) -> Result {
    if ![width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        let limit = format!("each side must be from 1 to {MAX_IMAGE_SIDE}");
        return Err(Error::new(format!("it is {width} x {height} pixels, and {limit}")));
    }
    if u64::from(width * height) * frames > MOST_PIXELS {
        return Err(Error::new(format!(
            "its frames come to more than the limit of {MOST_PIXELS} pixels"
        )));
    }
    Ok(())
}

pub(super) fn from_buffer(buffer: &RgbaImage) -> Image {
    Image::from_rgba(buffer.width(), buffer.height(), buffer)
}

fn explain(error: ImageError) -> Error {
    Error::new(match error {
        ImageError::Unsupported(why) => {
            format!("it is not a PNG, JPEG, GIF, BMP or Aseprite picture that can be read ({why})")
        }
        ImageError::Limits(_) => {
            format!("it is too large; the limit is {MAX_IMAGE_SIDE} pixels a side")
        }
        why => format!("it is damaged or cut off ({why})"),
    })
}
