//! Putting images on a canvas.

use super::canvas::{frame_of, snapped_frame};
use super::mipmaps::Mipmaps;
use super::{Canvas, Filter, Image, Quad};
use crate::geometry::{Affine, Bounds};
use crate::{Color, Rect, Transform, Vec2, vec2};

/// More tiles than this in view are too small to see, and are not drawn.
const MOST_TILES: f32 = 1e6;

impl Canvas<'_> {
    /// Draws an image with its centre at a point, or placed by a [`Transform`].
    /// Unless it is turned, it lands on whole pixels of the window and stays sharp.
    #[inline]
    pub fn image(&mut self, image: &Image, place: impl Into<Transform>) {
        let place = place.into();
        if place.angle == 0.0 {
            self.image_in(image, Rect::centered(place.position, image.size() * place.scale));
        } else {
            let transform = self.state.transform.after(place.into());
            self.textured(image, Rect::centered(Vec2::ZERO, image.size()), transform, 0);
        }
    }

    /// Draws an image stretched to fill a rectangle.
    #[inline(always)]
    pub fn image_in(&mut self, image: &Image, rect: Rect) {
        self.textured(image, rect, self.state.transform, 0);
    }

    /// The same, with its edges left between pixels, so that a part of it is not shifted.
    pub(crate) fn image_exactly_in(&mut self, image: &Image, rect: Rect) {
        let is_whole = [rect.x, rect.y, rect.width, rect.height].iter().all(|it| it.fract() == 0.0);
        let shown = rect.size() * self.state.transform.magnification();
        if is_whole || Mipmaps::is_needed(image, shown * shown) {
            return self.image_in(image, rect);
        }
        let is_sharp = image.filter.unwrap_or(self.filter) == Filter::Nearest;
        let style = Quad::TILE | if is_sharp { Quad::NEAREST } else { Quad::LINEAR };
        let (frame, ink) = (frame_of(rect, &self.state.transform), self.ink(Color::WHITE));
        let quad = Quad::new(frame, Quad::detail_for(image.region), ink, style);
        self.push(quad, Some(&image.texture));
    }

    /// As `image_in`, with no seam between it and its neighbours however the canvas is turned.
    #[inline(always)]
    pub(super) fn tile_in(&mut self, image: &Image, rect: Rect) {
        self.textured(image, rect, self.state.transform, Quad::TILE);
    }

    /// Fills a rectangle with copies of an image, one of which has its top left at `origin`.
    pub fn tiled(&mut self, image: &Image, rect: Rect, origin: Vec2) {
        self.within(rect, |canvas| {
            let (size, area) = (image.size(), canvas.visible().intersection(Bounds::from(rect)));
            let skipped = (area.min - origin) / size;
            let first = origin + vec2(skipped.x.floor(), skipped.y.floor()) * size;
            let count = ((area.max - first) / size).max(Vec2::ZERO);
            if count.x.ceil() * count.y.ceil() <= MOST_TILES && count.x.min(count.y) > 0.0 {
                // Whole numbers from a shared origin, so that neighbours agree on their edges.
                canvas.transformed(first, |canvas| {
                    for row in 0..count.y.ceil() as u32 {
                        for column in 0..count.x.ceil() as u32 {
                            let corner = vec2(column as f32, row as f32) * size;
                            canvas.tile_in(image, Rect::between(corner, corner + size));
                        }
                    }
                });
            }
        });
    }

    /// As [`clipped`](Self::clipped), but to the rectangle itself if the canvas is turned.
    fn within(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let (seen, own) = (self.visible(), Bounds::from(rect));
        if self.state.transform.is_upright() || own.grown(0.5).intersection(seen) == seen {
            self.clipped(rect, draw);
        } else {
            self.stencil(|shape| shape.rect(rect, Color::WHITE), draw);
        }
    }

    /// Draws an image as a panel of any size: its corners, `border` pixels square, stay as they
    /// are, and its sides and middle stretch.
    pub fn nine_slice(&mut self, image: &Image, rect: Rect, border: u32) {
        let border = border.min(image.width().min(image.height()) / 2);
        self.bordered(image, rect, [border; 4]);
    }

    /// The same, with a border of its own for the left, the top, the right and the bottom.
    pub(super) fn bordered(&mut self, image: &Image, rect: Rect, borders: [u32; 4]) {
        let source = |side: u32, near: u32, far: u32| {
            [0, near.min(side), side.saturating_sub(far).max(near.min(side)), side]
        };
        let us = source(image.width(), borders[0], borders[2]);
        let vs = source(image.height(), borders[1], borders[3]);
        // The corners keep their shape as they shrink to fit.
        let both = |cuts: [u32; 4]| (cuts[1] + cuts[3] - cuts[2]) as f32;
        let scale = 1f32.min(rect.width / both(us)).min(rect.height / both(vs));
        let target = |from: f32, to: f32, [_, near, far, side]: [u32; 4]| {
            [from, from + near as f32 * scale, to - (side - far) as f32 * scale, to]
        };
        let (xs, ys) = (target(rect.x, rect.right(), us), target(rect.y, rect.bottom(), vs));
        for (i, j) in (0..9).map(|slice| (slice % 3, slice / 3)) {
            if us[i] < us[i + 1] && vs[j] < vs[j + 1] {
                let slice = image.crop(us[i], vs[j], us[i + 1] - us[i], vs[j + 1] - vs[j]);
                self.tile_in(&slice, Rect::between(vec2(xs[i], ys[j]), vec2(xs[i + 1], ys[j + 1])));
            }
        }
    }

    #[inline(always)]
    fn textured(&mut self, image: &Image, rect: Rect, transform: Affine, edges: u32) {
        let kind = match image.filter.unwrap_or(self.filter) {
            Filter::Nearest => Quad::NEAREST,
            Filter::Linear => Quad::LINEAR,
        };
        let (frame, style) = match transform.is_upright() {
            true => (snapped_frame(rect, &transform), kind | Quad::SNAPPED),
            false => (frame_of(rect, &transform), kind | edges),
        };
        let quad = Quad::new(frame, Quad::detail_for(image.region), self.ink(Color::WHITE), style);
        let Affine { x_axis, y_axis, .. } = transform;
        let shown_squared =
            vec2(x_axis.dot(x_axis), y_axis.dot(y_axis)) * rect.size() * rect.size();
        if !Mipmaps::is_needed(image, shown_squared) {
            self.push(quad, Some(&image.texture));
        } else if self.shows(&quad) {
            self.list.push_shrunken(quad, image, shown_squared, self.state.clip);
        }
    }
}
