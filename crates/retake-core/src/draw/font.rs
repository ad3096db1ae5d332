//! Fonts.

use crate::{Error, Result};
use std::{fmt, sync::Arc};

/// A typeface. The two built-in ones (Noto Sans) have Latin, Greek and Cyrillic letters; load
/// another with [`View::font`](crate::View::font).
#[derive(Clone)]
pub struct Font(Source);

#[derive(Clone)]
enum Source {
    BuiltIn { bold: bool },
    Loaded { bytes: Arc<[u8]>, id: u64 },
}

impl Font {
    /// The built-in font.
    pub const REGULAR: Self = Self(Source::BuiltIn { bold: false });
    /// The built-in font, in bold.
    pub const BOLD: Self = Self(Source::BuiltIn { bold: true });

    /// From the contents of a TTF or OTF file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let font = swash::FontRef::from_index(bytes, 0)
            .ok_or(Error::new("it is not a TTF or OTF font"))?;
        let has = |tag: &[u8; 4]| font.table(swash::tag_from_bytes(tag)).is_some();
        let has_outlines = [b"glyf", b"CFF ", b"CFF2"].into_iter().any(has);
        let has_basics = [b"cmap", b"hhea", b"hmtx", b"maxp"].into_iter().all(has);
        if !has_outlines || !has_basics || font.metrics(&[]).units_per_em == 0 {
            return Err(Error::new("the font is cut off, damaged, or has no outlines"));
        }
        let id = (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes));
        Ok(Self(Source::Loaded { bytes: bytes.into(), id }))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            Source::BuiltIn { bold: false } => "Font::REGULAR",
            Source::BuiltIn { bold: true } => "Font::BOLD",
            Source::Loaded { .. } => "Font",
        })
    }
}

/// A font as the shaper and the rasteriser need it.
pub struct FontFile<'a> {
    /// The parsed file.
    pub font: swash::FontRef<'a>,
    /// The same for fonts with the same contents.
    pub id: u64,
}

impl<'a> FontFile<'a> {
    /// Opens a font.
    pub fn of(font: &'a Font) -> Self {
        let (bytes, id) = match &font.0 {
            Source::BuiltIn { bold: false } => (notosans::REGULAR_TTF, 0),
            Source::BuiltIn { bold: true } => (notosans::BOLD_TTF, 1),
            Source::Loaded { bytes, id } => (&**bytes, *id),
        };
        Self { font: swash::FontRef::from_index(bytes, 0).expect("checked when it was made"), id }
    }
}
