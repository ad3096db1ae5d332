//! Putting a map's tiles on a canvas so that no seam shows between them.

use super::canvas::{frame_of, snapped_frame};
use super::{Canvas, Image, Quad};
use crate::{Color, Rect, Vec2};
use std::sync::OnceLock;

/// Keeps the edges of texels off the centres of pixels, where rounding could go either way.
const OFF_THE_CENTRE: f32 = 0.0234;

/// The widths of clear border that a tile can be given, in texels. An edge is smoothed over half a
/// pixel of the surface, so the smaller a tile is drawn, the more it needs.
const BORDERS: [u32; 6] = [0, 1, 2, 4, 8, 16];

/// How a tile is fitted to the surface's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Snapping {
    /// Like any image.
    Alone,
    /// Its edges go to whole pixels, or are left hard if it is turned. Rectangles then meet exactly.
    Edges,
    /// The same, but never filtered, which would thin the slanting edges of diamonds and hexagons.
    Sharp,
    /// Nothing is rounded or filtered, so tiles that interlock agree on every pixel at any scale.
    Exact,
}

/// A tile's picture, and other forms of it that are made when first needed.
#[derive(Clone)]
pub(crate) struct TileImage {
    plain: Image,
    /// With each of the borders, and for each, as it is and with its axes swapped.
    forms: OnceLock<Box<[[OnceLock<Image>; 2]; BORDERS.len()]>>,
}

impl TileImage {
    pub fn new(plain: Image) -> Self {
        Self { plain, forms: OnceLock::new() }
    }

    #[inline]
    pub fn plain(&self) -> &Image {
        &self.plain
    }

    /// `border` is a place in `BORDERS`.
    #[inline]
    fn form(&self, transposed: bool, border: usize) -> &Image {
        if !transposed && border == 0 {
            return &self.plain;
        }
        self.forms.get_or_init(Box::default)[border][usize::from(transposed)].get_or_init(|| {
            let border = BORDERS[border];
            let swap = |x: u32, y: u32| if transposed { (y, x) } else { (x, y) };
            let (width, height) = swap(self.plain.width(), self.plain.height());
            let image = Image::from_fn(width + 2 * border, height + 2 * border, |x, y| {
                let (x, y) = swap(x.wrapping_sub(border), y.wrapping_sub(border));
                self.plain.pixel(x, y)
            });
            Image { filter: self.plain.filter, ..image }
        })
    }
}

impl Canvas<'_> {
    /// The quickest fit that leaves no gaps between diamonds or hexagons at the present scale.
    pub(crate) fn interlocking_fit(&self) -> Snapping {
        let transform = self.state.transform;
        let whole = transform.x_axis.x.fract() == 0.0 && transform.y_axis.y.fract() == 0.0;
        if whole && transform.is_upright() { Snapping::Sharp } else { Snapping::Exact }
    }

    /// Fills `rect`, whose size is negative where the tile is mirrored.
    #[inline(always)]
    pub(crate) fn tile(
        &mut self,
        picture: &TileImage,
        rect: Rect,
        transposed: bool,
        fit: Snapping,
    ) {
        let (image, mut transform) = (picture.form(transposed, 0), self.state.transform);
        let (image, frame, style) = match fit {
            Snapping::Alone => return self.image_in(image, rect),
            Snapping::Edges => return self.tile_in(image, rect),
            Snapping::Sharp => {
                (image, snapped_frame(rect, &transform), Quad::NEAREST | Quad::SNAPPED)
            }
            Snapping::Exact => {
                let texel = rect.size().abs() / image.size() * transform.magnification();
                let bordered = picture.form(transposed, border_for(image, texel.x.min(texel.y)));
                let size = rect.size() * bordered.size() / image.size();
                if transform.is_upright() {
                    transform.origin = transform.origin.round() + Vec2::ONE * OFF_THE_CENTRE;
                }
                (bordered, frame_of(Rect::centered(rect.center(), size), &transform), Quad::NEAREST)
            }
        };
        let quad = Quad::new(frame, Quad::detail_for(image.region), self.ink(Color::WHITE), style);
        self.push(quad, Some(&image.texture));
    }
}

/// The place in `BORDERS` of the narrowest that will do when a texel is so many pixels wide, or
/// else of the widest that the image has room for.
#[inline]
fn border_for(image: &Image, texel: f32) -> usize {
    let room = (super::MAX_IMAGE_SIDE - image.width().max(image.height())) / 2;
    let too_narrow = BORDERS.partition_point(|&border| border as f32 * texel < 0.5);
    too_narrow.min(BORDERS.partition_point(|&border| border <= room) - 1)
}
