//! How text looks, and how large it is.

use super::typesetter::Typesetter;
use super::{Font, Text};
use crate::{Color, Vec2, vec2};
use std::cell::Cell;

/// Which point of a text goes at its position. Its lines are aligned to the same side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the nine points of a box")]
pub enum Align {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Align {
    /// From (0, 0) at the top left to (1, 1) at the bottom right.
    pub(crate) fn anchor(self) -> Vec2 {
        vec2(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }

    /// With left and right changed over.
    pub(crate) fn mirrored(self) -> Self {
        use Align::*;
        [TopRight, Top, TopLeft, Right, Center, Left, BottomRight, Bottom, BottomLeft]
            [self as usize]
    }
}

/// How text looks. It can be a constant:
/// `const TITLE: TextStyle = TextStyle::new(48.0).bold().align(Align::Center);`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font's size in virtual pixels.
    pub size: f32,
    /// White to begin with.
    pub color: Color,
    /// Which point of the text goes at its position.
    pub align: Align,
    /// The width at which lines are broken; infinite to begin with.
    pub wrap: f32,
    /// The distance between lines, as a multiple of the font's own.
    pub line_spacing: f32,
    font: Option<Font>,
    bold: bool,
    /// Its colour and width.
    pub(super) outline: (Color, f32),
    /// Its colour and offset.
    pub(super) shadow: (Color, Vec2),
    pub(super) reveal: usize,
}

impl TextStyle {
    /// White text of this size in the built-in font, hung from its top left corner.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            color: Color::WHITE,
            align: Align::TopLeft,
            wrap: f32::INFINITY,
            line_spacing: 1.0,
            font: None,
            bold: false,
            outline: (Color::TRANSPARENT, 0.0),
            shadow: (Color::TRANSPARENT, Vec2::ZERO),
            reveal: usize::MAX,
        }
    }

    /// In another colour.
    pub const fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Placed by another of its points.
    pub const fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Broken into lines no wider than `width`, between words where it can be.
    pub const fn wrap(mut self, width: f32) -> Self {
        self.wrap = width;
        self
    }

    /// With lines this many times as far apart.
    pub const fn line_spacing(mut self, factor: f32) -> Self {
        self.line_spacing = factor;
        self
    }

    /// In bold. A single font of your own keeps its own weight, unless it is made
    /// [`with_bold`](Font::with_bold).
    pub const fn bold(mut self) -> Self {
        self.bold = true;
        self
    }

    /// In a font of your own.
    pub fn font(self, font: Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// With a line round each letter, up to half as wide as the text's size. It fades with the
    /// text's colour, and takes no room.
    pub const fn outline(mut self, color: Color, width: f32) -> Self {
        self.outline = (color, width);
        self
    }

    /// With a shadow, moved by `offset`. It fades with the text's colour, and takes no room.
    pub const fn shadow(mut self, color: Color, offset: Vec2) -> Self {
        self.shadow = (color, offset);
        self
    }

    /// With only the first so many characters showing, each where it will be once they all do.
    #[doc(alias("typewriter"))]
    pub const fn reveal(mut self, characters: usize) -> Self {
        self.reveal = characters;
        self
    }

    /// The width and height of `text` in this style. It is the same on every machine.
    pub fn measure(&self, text: impl Text) -> Vec2 {
        self.set(&text, |_, size| size)
    }

    /// For text of one line: its width, and how far from its left edge a caret stands at a byte.
    pub(crate) fn caret(&self, text: &str, byte: usize) -> (f32, f32) {
        self.set(&text, |typesetter, size| (size.x, typesetter.caret(byte, text.len())))
    }

    fn set<R>(&self, text: &dyn Text, answer: impl FnOnce(&Typesetter, Vec2) -> R) -> R {
        thread_local! {
            /// Only caches and buffers, which change no answer.
            static SCRATCH: Cell<Option<Box<(Typesetter, String)>>> = const { Cell::new(None) };
        }
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let (typesetter, written) = &mut *scratch;
        written.clear();
        let spans = text.write(written).map_or(&[][..], |rich| &rich.spans);
        let size = typesetter.set(written, spans, self);
        let answer = answer(typesetter, size);
        SCRATCH.set(Some(scratch));
        answer
    }

    pub(super) fn fonts(&self) -> &Font {
        self.font.as_ref().unwrap_or(Font::built_in(false))
    }

    pub(super) fn is_bold(&self) -> bool {
        self.bold && self.font.as_ref().is_none_or(Font::is_list)
    }

    /// How far a line reaches above its baseline and, as a negative number, below it; and the gap
    /// between lines.
    pub(super) fn line(&self) -> [f32; 3] {
        self.fonts().face(0, self.is_bold()).font.shapes().line(self.size)
    }
}
