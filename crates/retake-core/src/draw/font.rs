//! Fonts.

use crate::{Error, Result};
use read_fonts::{TableProvider, model};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// A typeface. The two built-in ones (Noto Sans) have Latin, Greek and Cyrillic letters; load
/// another with [`View::font`](crate::View::font).
#[derive(Clone)]
pub struct Font(Source);

#[derive(Clone)]
enum Source {
    BuiltIn { bold: bool },
    Loaded(Arc<FontFile>),
}

impl Font {
    /// The built-in font.
    pub const REGULAR: Self = Self(Source::BuiltIn { bold: false });
    /// The built-in font, in bold.
    pub const BOLD: Self = Self(Source::BuiltIn { bold: true });

    /// From the contents of a TTF or OTF file.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let font = model::Font::new(bytes.to_vec(), 0)
            .filter(|font| matches!(font.kind(), model::Kind::Sfnt(..)))
            .ok_or(Error::new("it is not a TTF or OTF font"))?;
        let tables = font.tables();
        let has_basics = tables.cmap().is_ok() && tables.hmtx().is_ok() && tables.maxp().is_ok();
        if !has_basics || font.outline_glyphs().is_empty() || font.units_per_em() == 0 {
            return Err(Error::new("the font is cut off, damaged, or has no outlines"));
        }
        let id = (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes));
        Ok(Self(Source::Loaded(Arc::new(FontFile { font, id }))))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            Source::BuiltIn { bold: false } => "Font::REGULAR",
            Source::BuiltIn { bold: true } => "Font::BOLD",
            Source::Loaded(_) => "Font",
        })
    }
}

/// A font as the shaper and the rasteriser need it.
pub struct FontFile {
    /// The parsed file.
    pub font: model::Font,
    /// The same for fonts with the same contents.
    pub id: u64,
}

/// A font only fills caches, which a panic cannot leave half filled.
impl std::panic::RefUnwindSafe for FontFile {}

impl FontFile {
    /// The file behind a font.
    pub fn of(font: &Font) -> &Self {
        static REGULAR: LazyLock<FontFile> = LazyLock::new(|| built_in(notosans::REGULAR_TTF, 0));
        static BOLD: LazyLock<FontFile> = LazyLock::new(|| built_in(notosans::BOLD_TTF, 1));
        match &font.0 {
            Source::BuiltIn { bold: false } => &REGULAR,
            Source::BuiltIn { bold: true } => &BOLD,
            Source::Loaded(file) => file,
        }
    }
}

fn built_in(bytes: &'static [u8], id: u64) -> FontFile {
    FontFile { font: model::Font::new(bytes, 0).expect("Noto Sans is a font"), id }
}
