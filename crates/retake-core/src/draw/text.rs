//! Text and its styles.

use super::{Canvas, Font, Glyph, Item, Run, TextRun, typesetter::Typesetter};
use crate::{Color, Rect, Transform, Vec2, vec2};
use std::cell::RefCell;
use std::fmt::{Display, Write};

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
}

impl TextStyle {
    /// White text of this size in the built-in font, hung from its top left corner.
    pub const fn new(size: f32) -> Self {
        let (color, align, wrap) = (Color::WHITE, Align::TopLeft, f32::INFINITY);
        Self { size, color, align, wrap, line_spacing: 1.0, font: None, bold: false }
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

    /// In the bold weight of the built-in font. A font of your own has its own weight.
    pub const fn bold(mut self) -> Self {
        self.bold = true;
        self
    }

    /// In a font of your own.
    pub fn font(self, font: Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// The width and height of `text` in this style. It is the same on every machine.
    pub fn measure(&self, text: &str) -> Vec2 {
        thread_local! {
            /// Only caches and buffers, which change no answer.
            static SCRATCH: RefCell<(Typesetter, Vec<Glyph>)> = RefCell::default();
        }
        SCRATCH.with_borrow_mut(|(typesetter, glyphs)| {
            glyphs.clear();
            typesetter.set(text, self, glyphs)
        })
    }

    pub(super) fn face(&self) -> Font {
        self.font.clone().unwrap_or(if self.bold { Font::BOLD } else { Font::REGULAR })
    }
}

impl Canvas<'_> {
    /// Draws text, or a number, at a point or placed by a [`Transform`]. It is sharp at any size
    /// of window. A character that the font lacks shows as a box.
    pub fn text(&mut self, text: impl Display, place: impl Into<Transform>, style: &TextStyle) {
        self.transformed(place, |canvas| {
            let (transform, color) = (canvas.state.transform, canvas.ink(style.color));
            let (list, size) = (&mut *canvas.list, style.size);
            if !(size > 0.0 && (transform.point(vec2(size, size))).is_finite()) || color == 0 {
                return;
            }
            let (first_byte, first_glyph) = (list.text.len(), list.glyphs.len());
            write!(list.text, "{text}").expect("a String takes any write");
            list.typesetter.set(&list.text[first_byte..], style, &mut list.glyphs);

            let (text, glyphs) = (first_byte..list.text.len(), first_glyph..list.glyphs.len());
            let run = TextRun {
                text,
                glyphs: glyphs.clone(),
                font: style.face(),
                size,
                transform,
                color,
            };
            list.runs.push(Run { item: Item::Text(run), clip: canvas.state.clip });

            // Drawn here, as some fonts leave their own sign for a missing character blank.
            for index in glyphs {
                let glyph = canvas.list.glyphs[index];
                if glyph.id == 0 {
                    let rect = Rect::new(0.08 * size, -0.7 * size, 0.44 * size, 0.7 * size);
                    canvas.rect(rect.moved(glyph.position), style.color.outline(0.07 * size));
                }
            }
        });
    }
}
