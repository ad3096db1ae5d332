//! Fonts, and lists of them to fall back through.

use super::{BitmapFont, FontFile};
use crate::{Checksum, Result};
use std::fmt;
use std::sync::Arc;

/// More than any game needs, and few enough to count in a byte.
const MOST_FACES: usize = 100;

/// A typeface, or a list of them. The two built-in ones (Noto Sans) have Latin, Greek and Cyrillic
/// letters, and stand behind every other. Load another with [`View::font`](crate::View::font).
#[derive(Clone)]
pub struct Font(Source);

#[derive(Clone)]
enum Source {
    BuiltIn {
        bold: bool,
    },
    File(Arc<FontFile>),
    Bitmap(Arc<BitmapFont>, u64),
    /// None of its members is a list.
    List(Arc<[Member]>, u64),
}

#[derive(Clone)]
struct Member {
    regular: Font,
    bold: Option<Font>,
}

/// What one font is made of.
#[derive(Clone, Copy)]
pub(super) enum Shapes<'a> {
    Outlines(&'a FontFile),
    Pictures(&'a BitmapFont),
}

/// One font of a list, in one weight.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub font: &'a Font,
    /// Whether it stands in for a bold one, and so must be thickened.
    pub thickened: bool,
}

impl Font {
    /// The built-in font.
    pub const REGULAR: Self = Self(Source::BuiltIn { bold: false });
    /// The built-in font, in bold.
    pub const BOLD: Self = Self(Source::BuiltIn { bold: true });

    /// From the contents of a TTF or OTF file, such as a crate of fonts gives. Make it once, and
    /// keep it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Source::File(Arc::new(FontFile::parse(bytes)?))))
    }

    /// This font, and `fallback` for the characters that it lacks. The first font of a list sets the
    /// height of its lines.
    ///
    /// # Panics
    /// If that makes a list of more than 100.
    #[track_caller]
    #[doc(alias("fallback"))]
    pub fn or(self, fallback: Self) -> Self {
        Self::list([self.members(), fallback.members()].concat())
    }

    /// The same, with a font for its bold weight. Without one, its own letters are thickened.
    /// For a list, it is the bold of the last font.
    pub fn with_bold(self, bold: Self) -> Self {
        let mut members = self.members();
        members.last_mut().expect("no list is empty").bold = Some(bold.members().remove(0).regular);
        Self::list(members)
    }

    pub(super) fn of_bitmap(font: BitmapFont, id: u64) -> Self {
        Self(Source::Bitmap(Arc::new(font), id))
    }

    #[track_caller]
    fn list(members: Vec<Member>) -> Self {
        assert!(members.len() <= MOST_FACES, "a list of fonts can have at most {MOST_FACES}");
        let mut id = Checksum::new();
        for Member { regular, bold } in &members {
            id.add([regular.id(), bold.as_ref().map_or(u64::MAX, Self::id)]);
        }
        Self(Source::List(members.into(), id.finish()))
    }

    fn members(self) -> Vec<Member> {
        match self.0 {
            Source::List(members, _) => members.to_vec(),
            _ => vec![Member { regular: self, bold: None }],
        }
    }

    /// Its file, unless it is made of pictures.
    pub(crate) fn file(&self) -> Option<&FontFile> {
        if let Shapes::Outlines(file) = self.shapes() { Some(file) } else { None }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.0, Source::List(..))
    }

    /// The same for fonts that lay text out alike.
    pub(super) fn id(&self) -> u64 {
        match &self.0 {
            Source::BuiltIn { bold } => u64::from(*bold),
            Source::File(file) => file.id,
            Source::Bitmap(_, id) | Source::List(_, id) => *id,
        }
    }

    pub(super) fn built_in(bold: bool) -> &'static Self {
        static BOTH: [Font; 2] = [Font::REGULAR, Font::BOLD];
        &BOTH[usize::from(bold)]
    }

    /// How many fonts there are to try, the built-in one included.
    pub(super) fn face_count(&self) -> u8 {
        match &self.0 {
            Source::BuiltIn { .. } => 1,
            Source::List(members, _) => members.len() as u8 + 1,
            _ => 2,
        }
    }

    pub(super) fn face(&self, index: u8, bold: bool) -> Face<'_> {
        let (regular, its_bold) = match &self.0 {
            _ if index > 0 && index + 1 >= self.face_count() => (Self::built_in(false), None),
            Source::List(members, _) => {
                let member = &members[usize::from(index)];
                (&member.regular, member.bold.as_ref())
            }
            _ => (self, None),
        };
        let built_in = matches!(regular.0, Source::BuiltIn { .. }).then(|| Self::built_in(true));
        match its_bold.or(built_in).filter(|_| bold) {
            Some(font) => Face { font, thickened: false },
            None => Face { font: regular, thickened: bold },
        }
    }

    /// Of a list, its first font's.
    pub(super) fn shapes(&self) -> Shapes<'_> {
        match &self.0 {
            Source::BuiltIn { bold } => Shapes::Outlines(FontFile::built_in(*bold)),
            Source::File(file) => Shapes::Outlines(file),
            Source::Bitmap(bitmap, _) => Shapes::Pictures(bitmap),
            Source::List(members, _) => members[0].regular.shapes(),
        }
    }
}

impl Shapes<'_> {
    /// If it is a pixel font or a bitmap font, the side of one of its pixels in ems.
    pub fn pixel(self) -> Option<f32> {
        match self {
            Self::Outlines(file) => file.pixel,
            Self::Pictures(bitmap) => Some(1.0 / bitmap.size),
        }
    }

    /// For text of a size: how far a line reaches above its baseline and, as a negative number,
    /// below it; and the gap between lines.
    pub fn line(self, size: f32) -> [f32; 3] {
        match self {
            Self::Outlines(file) => {
                let line = file.font.metrics().h_line().unwrap_or_default();
                let scale = size / f32::from(file.font.units_per_em());
                [line.ascender, line.descender, line.line_gap].map(|units| units.to_f32() * scale)
            }
            Self::Pictures(bitmap) => [bitmap.ascent, bitmap.ascent - bitmap.line_height, 0.0]
                .map(|pixels| pixels * (size / bitmap.size)),
        }
    }
}

impl FontFile {
    /// The file behind the font of a [`TextRun`](crate::draw::TextRun).
    pub fn of(font: &Font) -> &Self {
        match font.shapes() {
            Shapes::Outlines(file) => file,
            Shapes::Pictures(_) => unreachable!("a bitmap font is drawn as quads"),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            Source::BuiltIn { bold: false } => "Font::REGULAR",
            Source::BuiltIn { bold: true } => "Font::BOLD",
            _ => "Font",
        })
    }
}
