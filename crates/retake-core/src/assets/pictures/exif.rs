//! Which way up a camera was held.

use super::little_endian;

const ORIENTATION: u16 = 0x0112;

/// Exif's number for how a picture is turned or mirrored, from 1 to 8, if the data has one.
pub fn orientation(exif: &[u8]) -> Option<u16> {
    let is_big_endian = exif.starts_with(b"MM");
    let number = |at: usize, length: usize| {
        let value = little_endian(exif.get(at..)?.get(..length)?);
        Some(if is_big_endian { value.swap_bytes() >> (32 - 8 * length) } else { value })
    };
    // A count, and then entries of twelve bytes: a tag, a type, a count and a value.
    let directory = number(4, 4)? as usize;
    let mut entries = (0..number(directory, 2)? as usize).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION.into()))?;
    number(entry + 8, 2).map(|value| value as u16)
}
