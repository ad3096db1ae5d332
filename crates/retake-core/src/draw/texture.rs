//! Pixels, as the renderers read them.

use crate::{Color, weight::Part};
use std::{fmt, sync::OnceLock};

/// The pixels behind one or more [`Image`](super::Image)s.
#[derive(Clone)]
pub struct Texture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Row by row, `0xAARRGGBB`. Premultiplied, so the colour of an invisible pixel cannot bleed.
    pub pixels: Vec<u32>,
    /// Whether every pixel is solid.
    pub opaque: bool,
    solid: OnceLock<Box<[u32]>>,
}

impl Texture {
    /// From premultiplied pixels.
    pub fn new(width: u32, height: u32, pixels: Vec<u32>) -> Self {
        let opaque = pixels.iter().all(|pixel| pixel >> 24 == 255);
        Self { width, height, opaque, pixels, solid: OnceLock::new() }
    }

    /// The pixels, for a painting to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        (self.opaque, self.solid) = (false, OnceLock::new());
        &mut self.pixels
    }

    /// A bit for each pixel that is solid. A word is 32 rows of one column, the top one lowest, and
    /// the words go row by row. There are 32 clear rows above the picture, and 64 or more below.
    #[inline]
    pub fn solid_bits(&self) -> &[u32] {
        self.solid.get_or_init(|| {
            let width = self.width as usize;
            let mut words = vec![0; (self.height as usize / 32 + 4) * width.max(16)];
            for (y, row) in self.pixels.chunks(width).enumerate() {
                for (word, pixel) in words[(y / 32 + 1) * width..].iter_mut().zip(row) {
                    *word |= u32::from(pixel >> 24 == 255) << (y % 32);
                }
            }
            words.into()
        })
    }

    /// The pixels as red, green, blue and alpha bytes, not premultiplied.
    pub fn to_rgba(&self) -> Vec<u8> {
        let colors = self.pixels.iter().map(|&pixel| Color::from_premultiplied(pixel));
        colors.flat_map(|color| [color.r, color.g, color.b, color.a]).collect()
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.pixels == other.pixels
    }
}

impl Part for Texture {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.pixels)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({}x{})", self.width, self.height)
    }
}
