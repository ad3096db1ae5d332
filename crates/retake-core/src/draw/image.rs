//! Images: shared, and never changed once made.

use super::Texture;
use crate::geometry::{Affine, Bounds};
use crate::weight;
use crate::{Color, Rect, Transform, Vec2, vec2};
use std::{fmt, sync::Arc};

/// The most pixels on an image's side. Desktop GPUs all take this much.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// How an image is sampled when it is scaled or turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
// A whole word, or the copy of a body's look in each tick waits for a store of one byte.
#[repr(u32)]
pub enum Filter {
    /// Sharp squares, for pixel art.
    Nearest,
    /// Smooth.
    #[default]
    Linear,
}

/// A picture. Clones and crops share its pixels, so they cost next to nothing.
///
/// Load one with [`View::image`](crate::View::image), or make one here. Each side must be from
/// 1 to 8192 pixels, or the constructor panics.
pub struct Image {
    pub(super) texture: Arc<Texture>,
    /// x, y, width and height within the texture.
    pub(super) region: [u16; 4],
    pub(super) filter: Option<Filter>,
}

impl Clone for Image {
    #[inline]
    fn clone(&self) -> Self {
        Self { texture: weight::cloned(&self.texture), ..*self }
    }
}

impl Image {
    /// A clone, which takes over a `spare` hold on the pixels if they are the same.
    #[inline(always)]
    pub(crate) fn copy_over(&self, spare: Option<Arc<Texture>>) -> Self {
        let same = spare.filter(|spare| Arc::ptr_eq(spare, &self.texture));
        Self { texture: same.unwrap_or_else(|| Arc::clone(&self.texture)), ..*self }
    }

    #[inline(always)]
    pub(crate) fn into_texture(self) -> Arc<Texture> {
        self.texture
    }

    /// What is the same for it and its clones alone.
    #[inline(always)]
    pub(crate) fn identity(&self) -> (usize, u64, Option<Filter>) {
        (Arc::as_ptr(&self.texture).addr(), bytemuck::cast(self.region), self.filter)
    }

    /// From a function that gives the colour at each x and y.
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        assert!(
            [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)),
            "an image's sides must be from 1 to {MAX_IMAGE_SIDE} pixels, not {width} x {height}"
        );
        let pixels = (0..width * height).map(|at| color(at % width, at / width).premultiplied());
        Self::of_texture(Arc::new(Texture::new(width, height, pixels.collect())), None)
    }

    /// All of a texture.
    #[doc(hidden)]
    pub fn of_texture(texture: Arc<Texture>, filter: Option<Filter>) -> Self {
        Self { region: [0, 0, texture.width as u16, texture.height as u16], texture, filter }
    }

    /// From red, green, blue and alpha bytes, row by row.
    ///
    /// # Panics
    /// If there are not four bytes for each pixel.
    #[track_caller]
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        let (needed, given) = (u64::from(width) * u64::from(height) * 4, rgba.len() as u64);
        assert!(needed == given, "a {width} x {height} image needs {needed} bytes, not {given}");
        Self::from_fn(width, height, |x, y| {
            let [r, g, b, a] = rgba.as_chunks().0[(y * width + x) as usize];
            Color::rgba(r, g, b, a)
        })
    }

    /// Pixel art from rows of characters, each with its colour in `palette`. Spaces, dots and the
    /// ends of short rows are clear. It is drawn with [`Filter::Nearest`].
    ///
    /// # Panics
    /// If some other character is not in the palette.
    #[track_caller]
    pub fn from_rows(rows: &[&str], palette: &[(char, Color)]) -> Self {
        let mut colors = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let mut row_colors = Vec::new();
            for symbol in row.chars() {
                row_colors.push(match palette.iter().find(|(known, _)| *known == symbol) {
                    Some(&(_, color)) => color,
                    None if matches!(symbol, ' ' | '.') => Color::TRANSPARENT,
                    None => panic!("`{symbol}` in row {number} of the image is not in its palette"),
                });
            }
            colors.push(row_colors);
        }
        let width = colors.iter().map(Vec::len).max().unwrap_or(0);
        let color =
            |x: u32, y: u32| *colors[y as usize].get(x as usize).unwrap_or(&Color::TRANSPARENT);
        Self::from_fn(width as u32, rows.len() as u32, color).filter(Filter::Nearest)
    }

    /// The same image, with a filter of its own in place of the game's.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// A part of the image. Nothing outside that part ever shows when it is drawn.
    ///
    /// # Panics
    /// If the part is empty or reaches outside the image.
    #[track_caller]
    pub fn crop(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let fits = |from: u32, size: u32, all: u32| size > 0 && from.saturating_add(size) <= all;
        assert!(
            fits(x, width, self.width()) && fits(y, height, self.height()),
            "{width} x {height} at ({x}, {y}) is not a part of {self:?}"
        );
        let [left, top, ..] = self.region;
        Self {
            region: [left + x as u16, top + y as u16, width as u16, height as u16],
            ..self.clone()
        }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.region[2].into()
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.region[3].into()
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.region[2].into(), self.region[3].into())
    }

    /// The colour at a pixel; transparent outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        Color::from_premultiplied(self.texel(x, y))
    }

    /// Whether a visible pixel of this image, placed as by [`Canvas::image`](crate::Canvas::image),
    /// lies on one of `other`. It is tested at the centre of each pixel of the finer image.
    pub fn overlaps(
        &self,
        place: impl Into<Transform>,
        other: &Self,
        other_place: impl Into<Transform>,
    ) -> bool {
        let mut pair = [(self, place.into()), (other, other_place.into())].map(|(image, place)| {
            (image, Affine::from(place).after(Transform::at(-image.size() / 2.0).into()))
        });
        if pair[0].1.magnification().total_cmp(&pair[1].1.magnification()).is_gt() {
            pair.reverse();
        }
        let [(fine, fine_place), (coarse, coarse_place)] = pair;
        let across = coarse_place.inverse().after(fine_place);
        let back = across.inverse();
        let corners = Bounds::from(Rect::between(Vec2::ZERO, coarse.size())).corners();
        let shared = Bounds::of(corners.map(|corner| back.point(corner)));
        let span = |from: f32, to: f32, side: u32| from as u32..(to.ceil() as u32).min(side);
        span(shared.min.y, shared.max.y, fine.height()).any(|y| {
            span(shared.min.x, shared.max.x, fine.width()).any(|x| {
                let at = across.point(vec2(x as f32 + 0.5, y as f32 + 0.5));
                let inside = at.x >= 0.0 && at.y >= 0.0;
                inside && fine.texel(x, y) != 0 && coarse.texel(at.x as u32, at.y as u32) != 0
            })
        })
    }

    fn texel(&self, x: u32, y: u32) -> u32 {
        let [left, top, width, height] = self.region.map(u32::from);
        let at = || ((top + y) * self.texture.width + left + x) as usize;
        if x < width && y < height { self.texture.pixels[at()] } else { 0 }
    }
}

/// Images are equal if they have the same size and pixels.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        let same_row = |y| (0..self.width()).all(|x| self.texel(x, y) == other.texel(x, y));
        let shared = Arc::ptr_eq(&self.texture, &other.texture) && self.region == other.region;
        shared || self.size() == other.size() && (0..self.height()).all(same_row)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}
