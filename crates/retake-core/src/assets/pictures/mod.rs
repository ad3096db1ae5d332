//! From picture files to images and sheets. A file's format is told by its first bytes.

mod bmp;
mod bytes;
mod exif;
mod gif;
pub(super) mod jpeg;
mod png;

pub(super) use bytes::{Bytes, little_endian};

use super::aseprite;
use crate::draw::{Image, MAX_IMAGE_SIDE, Sheet};
use crate::{Color, Error, Result};

/// The most pixels in all the frames of one file: as many as in the largest image.
pub(super) const MOST_PIXELS: u64 = MAX_IMAGE_SIDE as u64 * MAX_IMAGE_SIDE as u64;

enum Format {
    Aseprite,
    Bmp,
    Gif,
    Jpeg,
    Png,
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Self> {
        Ok(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            // Before the two below, as it starts with its length, which can look like their marks.
            [_, _, _, _, 0xe0, 0xa5, ..] => Self::Aseprite,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'B', b'M', ..] => Self::Bmp,
            _ => return Err(Error::new("it is not a PNG, JPEG, GIF, BMP or Aseprite picture")),
        })
    }
}

/// A picture, or the first frame of an animation.
pub fn image(bytes: &[u8]) -> Result<Image> {
    image_with(bytes, jpeg::decode)
}

pub(super) fn image_with(bytes: &[u8], jpeg: impl Fn(&[u8]) -> Result<Image>) -> Result<Image> {
    match Format::of(bytes)? {
        Format::Aseprite => aseprite::first_frame(bytes, ""),
        Format::Bmp => bmp::decode(bytes),
        Format::Gif => gif::first_frame(bytes),
        Format::Jpeg => jpeg(bytes),
        Format::Png => png::decode(bytes),
    }
}

pub(super) fn sheet(bytes: &[u8]) -> Result<Sheet> {
    match Format::of(bytes)? {
        Format::Aseprite => aseprite::sheet(bytes, ""),
        Format::Gif => gif::sheet(bytes),
        _ => Err(Error::new(
            "it is a still picture; load it with `image`, and cut it up with `Sheet::grid`",
        )),
    }
}

/// The same bytes, if they are of the one format that has layers.
pub(super) fn as_aseprite(bytes: &[u8]) -> Result<&[u8]> {
    match Format::of(bytes)? {
        Format::Aseprite => Ok(bytes),
        _ => Err(Error::new("it is not an Aseprite file, so it has no layers to choose from")),
    }
}

pub(super) fn check_size([width, height]: [u32; 2], frames: u64) -> Result {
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

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("it is damaged or cut off ({})", why.to_string().trim()))
}

/// An upright image from rows of grey, grey and alpha, RGB or RGBA bytes, and a camera's Exif data.
fn from_samples([width, height]: [u32; 2], samples: &[u8], exif: Option<&[u8]>) -> Image {
    let channels = samples.len() / (width * height) as usize;
    let color = |x: u32, y: u32| match samples[(y * width + x) as usize * channels..][..channels] {
        [grey] => Color::rgb(grey, grey, grey),
        [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
        [red, green, blue] => Color::rgb(red, green, blue),
        [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha),
        _ => unreachable!("no decoder is asked for more channels"),
    };
    let (right, bottom) = (width - 1, height - 1);
    let orientation = exif.and_then(exif::orientation).unwrap_or(1);
    let [across, down] =
        if (5..=8).contains(&orientation) { [height, width] } else { [width, height] };
    Image::from_fn(across, down, |x, y| {
        let (x, y) = match orientation {
            2 => (right - x, y),
            3 => (right - x, bottom - y),
            4 => (x, bottom - y),
            5 => (y, x),
            6 => (y, bottom - x),
            7 => (right - y, bottom - x),
            8 => (right - y, x),
            _ => (x, y),
        };
        color(x, y)
    })
}
