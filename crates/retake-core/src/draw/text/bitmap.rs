//! Fonts made of pictures.

use super::Font;
use crate::draw::{Filter, Image};
use crate::{Checksum, Color, Vec2, seldom};
use std::collections::BTreeMap;

/// A character's picture. Lengths are in the font's own pixels.
pub(crate) struct BitmapGlyph {
    pub character: char,
    /// `None` for a space.
    pub image: Option<Image>,
    /// From the pen, on the baseline, to the picture's top left corner.
    pub offset: Vec2,
    pub advance: f32,
}

/// Lengths are in the font's own pixels.
pub(crate) struct BitmapFont {
    /// The size of text at which it is drawn pixel for pixel.
    pub size: f32,
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// Fewer than 65,535. A glyph's id is one more than its place here.
    pub glyphs: Vec<BitmapGlyph>,
    pub kerning: BTreeMap<(char, char), f32>,
}

impl BitmapFont {
    /// Of two glyphs for one character, the first is kept.
    pub fn into_font(mut self) -> Font {
        seldom::sort_by_key(&mut self.glyphs, |glyph| glyph.character);
        self.glyphs.dedup_by_key(|glyph| glyph.character);
        let mut measures = Checksum::new();
        measures.add([self.size, self.line_height, self.ascent]);
        for glyph in &self.glyphs {
            measures.add(u32::from(glyph.character)).add(glyph.advance);
        }
        for (&(first, second), &amount) in &self.kerning {
            measures.add([u32::from(first), u32::from(second)]).add(amount);
        }
        Font::of_bitmap(self, measures.finish())
    }

    /// The picture that glyphs are cut from. With nothing clear in it, it is light letters on black.
    /// With no soft edges, it is pixel art.
    pub fn page(image: &Image) -> Image {
        let alphas = || {
            (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| image.pixel(x, y).a))
        };
        if alphas().all(|alpha| alpha == 255) && image.has_black() {
            return Self::page(&Image::from_fn(image.width(), image.height(), |x, y| {
                let Color { r, g, b, .. } = image.pixel(x, y);
                Color::rgba(255, 255, 255, r.max(g).max(b))
            }));
        }
        let hard = alphas().all(|alpha| matches!(alpha, 0 | 255));
        let filter = image.filter.or(hard.then_some(Filter::Nearest));
        Image { filter, ..image.clone() }
    }

    /// 0 if it has none. Many such fonts have letters of only one case, which then serve for both.
    pub(super) fn id_of(&self, character: char) -> u16 {
        let find = |wanted| self.glyphs.binary_search_by_key(&wanted, |glyph| glyph.character).ok();
        let other_case = character.to_uppercase().take(1).chain(character.to_lowercase().take(1));
        std::iter::once(character).chain(other_case).find_map(find).map_or(0, |at| at as u16 + 1)
    }

    pub(super) fn glyph(&self, id: u16) -> Option<&BitmapGlyph> {
        self.glyphs.get(usize::from(id).checked_sub(1)?)
    }
}

impl Image {
    fn has_black(&self) -> bool {
        (0..self.height()).any(|y| (0..self.width()).any(|x| self.pixel(x, y) == Color::BLACK))
    }
}

impl Font {
    /// From an image cut into cells of one size, which hold `characters` along each row in turn. A
    /// `\n` goes to the start of the next row. At a size of `cell_height`, it is drawn pixel for pixel.
    ///
    /// # Panics
    /// If the image has too few cells.
    #[track_caller]
    pub fn grid(image: &Image, cell_width: u32, cell_height: u32, characters: &str) -> Self {
        image.crop(0, 0, cell_width, cell_height);
        let (columns, rows) = (image.width() / cell_width, image.height() / cell_height);
        let (page, advance, size) =
            (BitmapFont::page(image), cell_width as f32, cell_height as f32);
        let (mut glyphs, mut cell, offset) = (Vec::new(), 0_u32, Vec2::UP * size);
        for line in characters.lines() {
            for character in line.chars() {
                assert!(
                    cell < (columns * rows).min(u32::from(u16::MAX) - 1),
                    "{image:?} has {columns} x {rows} cells of {cell_width} x {cell_height}, \
                     so there is none for `{character}`"
                );
                let (x, y) = (cell % columns * cell_width, cell / columns * cell_height);
                let image = Some(page.crop(x, y, cell_width, cell_height));
                glyphs.push(BitmapGlyph { character, image, offset, advance });
                cell += 1;
            }
            cell = (cell + u32::from(line.is_empty())).next_multiple_of(columns);
        }
        glyphs.push(BitmapGlyph { character: ' ', image: None, offset, advance });
        let kerning = BTreeMap::new();
        BitmapFont { size, line_height: size, ascent: size, glyphs, kerning }.into_font()
    }
}
