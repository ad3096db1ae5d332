//! Fonts made of outlines: TTF and OTF files.

use crate::{Error, Result, Vec2, vec2};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use read_fonts::{TableProvider, model};
use std::sync::LazyLock;

/// How many glyphs are looked at to tell a pixel font.
const SAMPLE: u32 = 96;
/// In ems. No pixel font is finer, and its sides may lean by a fraction of this from rounding.
const FINEST_PIXEL: f32 = 1.0 / 64.0;

/// A font as the shaper and the rasteriser need it.
pub struct FontFile {
    /// The parsed file.
    pub font: model::Font,
    /// The same for fonts with the same contents.
    pub id: u64,
    /// If its letters are made of squares, the side of one in ems.
    pub pixel: Option<f32>,
}

/// A font only fills caches, which a panic cannot leave half filled.
impl std::panic::RefUnwindSafe for FontFile {}

impl FontFile {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let font = model::Font::new(bytes.to_vec(), 0)
            .filter(|font| matches!(font.kind(), model::Kind::Sfnt(..)))
            .ok_or(Error::new("it is not a TTF or OTF font"))?;
        let tables = font.tables();
        let has_basics = tables.cmap().is_ok() && tables.hmtx().is_ok() && tables.maxp().is_ok();
        if !has_basics || font.outline_glyphs().is_empty() || font.units_per_em() == 0 {
            return Err(Error::new("the font is cut off, damaged, or has no outlines"));
        }
        let id = (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes));
        Ok(Self { pixel: pixel_of(&font), font, id })
    }

    pub(super) fn built_in(bold: bool) -> &'static Self {
        fn open(bytes: &'static [u8], id: u64) -> FontFile {
            let font = model::Font::new(bytes, 0).expect("Noto Sans is a font");
            FontFile { font, id, pixel: None }
        }
        static REGULAR: LazyLock<FontFile> = LazyLock::new(|| open(notosans::REGULAR_TTF, 0));
        static BOLD: LazyLock<FontFile> = LazyLock::new(|| open(notosans::BOLD_TTF, 1));
        if bold { &BOLD } else { &REGULAR }
    }
}

/// No file says that it is a pixel font, but nearly all the glyphs of one are square at every corner.
fn pixel_of(font: &model::Font) -> Option<f32> {
    let (outlines, units) = (font.outline_glyphs(), f32::from(font.units_per_em()));
    let (mut square, mut others, mut shortest) = (0, 0, f32::INFINITY);
    for outline in (1..=SAMPLE).filter_map(|glyph| outlines.get(glyph.into())) {
        let mut sides = Sides { units, at: Vec2::ZERO, shortest: f32::INFINITY, square: true };
        if outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut sides).is_err() {
            continue;
        }
        if !sides.square {
            others += 1;
        } else if sides.shortest.is_finite() {
            (square, shortest) = (square + 1, shortest.min(sides.shortest));
        }
    }
    (square > 9 * others).then_some(shortest)
}

/// Looks at a glyph's sides, in ems.
struct Sides {
    units: f32,
    at: Vec2,
    shortest: f32,
    square: bool,
}

impl PathSink for Sides {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = vec2(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let side = (std::mem::replace(&mut self.at, vec2(x, y)) - vec2(x, y)).abs() / self.units;
        self.square &= side.x.min(side.y) < FINEST_PIXEL / 4.0;
        if side.x.max(side.y) >= FINEST_PIXEL {
            self.shortest = self.shortest.min(side.x.max(side.y));
        }
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        self.square = false;
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        self.square = false;
    }

    fn close(&mut self) {}
}
