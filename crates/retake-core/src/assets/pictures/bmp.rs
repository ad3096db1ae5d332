//! BMP files. Of the small crates for these, none reads both alpha and every kind of padded row.

use super::{Bytes, check_size, damaged, little_endian};
use crate::{Color, Error, Result, draw::Image};

/// The lengths of the oldest header, and of the usual one, which later ones add to.
const OS2_HEADER: u32 = 12;
const WINDOWS_HEADER: u32 = 40;
const FILE_HEADER: usize = 14;

const PLAIN: u32 = 0;
const RUNS_OF_8_BITS: u32 = 1;
const RUNS_OF_4_BITS: u32 = 2;
const MASKED: u32 = 3;

struct Header {
    size: [u32; 2],
    is_top_down: bool,
    bits: usize,
    compression: u32,
    /// Which bits of a pixel are its red, green, blue and alpha, where there are more than eight.
    masks: [u32; 4],
    palette: [Color; 256],
    pixels_start: usize,
}

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let Header {
        size: size @ [width, height],
        is_top_down,
        bits,
        compression,
        masks,
        palette,
        pixels_start,
    } = Header::read(bytes)?;
    let mut data = Bytes(bytes);
    data.skip(pixels_start)?;
    let row_of = |y: u32| (if is_top_down { y } else { height - 1 - y }) as usize;

    if matches!(compression, RUNS_OF_8_BITS | RUNS_OF_4_BITS) {
        let indices = expand_runs(data, size, bits)?;
        return Ok(Image::from_fn(width, height, |x, y| {
            let index = indices[row_of(y) * width as usize + x as usize];
            index.map_or(Color::BLACK, |index| palette[usize::from(index)])
        }));
    }
    let stride = (width as usize * bits).div_ceil(32) * 4;
    let rows = data.take(stride * height as usize)?;
    Ok(Image::from_fn(width, height, |x, y| {
        let (row, x) = (&rows[row_of(y) * stride..], x as usize);
        if bits <= 8 {
            return palette[usize::from(packed_index(row, x, bits))];
        }
        let pixel = little_endian(&row[x * bits / 8..][..bits / 8]);
        let [red, green, blue, alpha] = masks.map(|mask| channel(pixel, mask));
        Color::rgba(red, green, blue, alpha)
    }))
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self> {
        let mut fields = Bytes(bytes);
        fields.skip(10)?;
        let (pixels_start, length) = (fields.u32()? as usize, fields.u32()?);
        let mut side = || match length {
            OS2_HEADER => fields.u16().map(i32::from),
            WINDOWS_HEADER..=124 => fields.u32().map(u32::cast_signed),
            _ => Err(damaged(format!("a BMP header of {length} bytes"))),
        };
        let (width, height) = (side()?, side()?);
        let size = [width.max(0).unsigned_abs(), height.unsigned_abs()];
        check_size(size, 1)?;
        fields.skip(2)?;
        let bits = usize::from(fields.u16()?);

        let (mut compression, mut colors) = (PLAIN, 0);
        if length != OS2_HEADER {
            compression = fields.u32()?;
            fields.skip(12)?;
            colors = fields.u32()? as usize;
            fields.skip(4)?;
        }
        let masks = match (compression, bits) {
            (PLAIN, 1 | 2 | 4 | 8) | (RUNS_OF_8_BITS, 8) | (RUNS_OF_4_BITS, 4) => [0; 4],
            (PLAIN, 16) => [0x7c00, 0x03e0, 0x001f, 0],
            (PLAIN, 24 | 32) => [0xff_0000, 0xff00, 0xff, 0],
            (MASKED, 16 | 32) => {
                let [red, green, blue] = [fields.u32()?, fields.u32()?, fields.u32()?];
                [red, green, blue, if length >= 56 { fields.u32()? } else { 0 }]
            }
            _ => {
                return Err(Error::new(format!(
                    "it is a kind of BMP that cannot be read ({bits} bits a pixel, \
                     compression {compression}); save it as a PNG"
                )));
            }
        };

        let (mut palette, mut entries) = ([Color::BLACK; 256], Bytes(bytes));
        if bits <= 8 {
            entries.skip(FILE_HEADER + length as usize)?;
            let colors = if colors == 0 { 1 << bits } else { colors };
            for color in palette.iter_mut().take(colors) {
                let entry = entries.take(if length == OS2_HEADER { 3 } else { 4 })?;
                *color = Color::rgb(entry[2], entry[1], entry[0]);
            }
        }
        Ok(Self { size, is_top_down: height < 0, bits, compression, masks, palette, pixels_start })
    }
}

/// One of several indices that share bytes, highest bits first.
fn packed_index(row: &[u8], x: usize, bits: usize) -> u8 {
    row[x * bits / 8] << (x * bits % 8) >> (8 - bits)
}

/// The bits of `pixel` under `mask`, out of 255. A channel with no bits is full.
fn channel(pixel: u32, mask: u32) -> u8 {
    if mask == 0 {
        return 255;
    }
    // Only its highest eight bits count.
    let shift = mask.trailing_zeros().max(24u32.saturating_sub(mask.leading_zeros()));
    let (value, most) = ((pixel & mask) >> shift, mask >> shift);
    ((value * 255 + most / 2) / most) as u8
}

/// Undoes run-length encoding. A pixel that the file skips has no index.
fn expand_runs(mut data: Bytes, size: [u32; 2], bits: usize) -> Result<Vec<Option<u8>>> {
    let [width, height] = size.map(|side| side as usize);
    let (mut indices, mut x, mut y) = (vec![None; width * height], 0usize, 0);
    while y < height {
        let [first, second] = data.array()?;
        let (count, source) = match (first, second) {
            (0, 0) => {
                (x, y) = (0, y + 1);
                continue;
            }
            (0, 1) => break,
            (0, 2) => {
                (x, y) = (x.saturating_add(data.u8()?.into()), y + usize::from(data.u8()?));
                continue;
            }
            (0, count) => (count, data.take((usize::from(count) * bits).div_ceil(16) * 2)?),
            (count, _) => (count, std::slice::from_ref(&second)),
        };
        let row = &mut indices[y * width..][..width];
        for (at, index) in row.iter_mut().skip(x).take(count.into()).enumerate() {
            *index = Some(packed_index(source, at % (source.len() * 8 / bits), bits));
        }
        x = x.saturating_add(count.into());
    }
    Ok(indices)
}
