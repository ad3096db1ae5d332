//! The named areas that are marked on a sheet in Aseprite: hit boxes, pivots and panels.

use super::{Animation, Canvas, Image, Sheet};
use crate::error::did_you_mean;
use crate::geometry::{Affine, Bounds};
use crate::{Rect, Vec2};
use std::sync::Arc;

/// A named area of a frame, as it was marked in Aseprite. [`Sheet::slice`] gives one in the frame's
/// pixels, and [`Body::slice`](crate::Body::slice) one in the world.
#[derive(Clone, Debug)]
pub struct Slice {
    bounds: Rect,
    pivot: Vec2,
    image: Option<Image>,
    /// The left, top, right and bottom of the image that do not stretch.
    borders: [u32; 4],
}

/// A slice as it is from one frame on. Its middle and its pivot are counted from its corner.
#[derive(Clone, Copy)]
pub(crate) struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    pub middle: Option<Rect>,
    pub pivot: Option<Vec2>,
}

impl Slice {
    /// Its box.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its pivot; or its centre, if it has none.
    pub fn pivot(&self) -> Vec2 {
        self.pivot
    }

    /// The part of the frame that is in it, unless it lies wholly outside.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }

    pub(crate) fn placed(self, place: Affine) -> Self {
        let all = Bounds::of(Bounds::from(self.bounds).corners().map(|at| place.point(at)));
        Self { bounds: Rect::between(all.min, all.max), pivot: place.point(self.pivot), ..self }
    }
}

impl Sheet {
    /// The names of its slices.
    pub fn slices(&self) -> impl Iterator<Item = &str> {
        self.0.slices.iter().map(|(name, _)| name.as_str())
    }

    /// A slice as it is in a frame, or `None` if it is not in that one.
    ///
    /// # Panics
    /// If the sheet has no such slice.
    #[track_caller]
    pub fn slice(&self, name: &str, frame: usize) -> Option<Slice> {
        let Some((_, keys)) = self.0.slices.iter().find(|(known, _)| known == name) else {
            panic!("the sheet has no slice named `{name}`{}", did_you_mean(name, self.slices()));
        };
        let key = keys.iter().filter(|key| key.frame <= frame).max_by_key(|key| key.frame)?;
        let SliceKey { bounds, middle, pivot, .. } = *key;
        let whole = self.frames().get(frame).filter(|_| bounds.width.min(bounds.height) > 0.0)?;
        let shown = bounds.intersection(Rect::between(Vec2::ZERO, whole.size()));
        let borders = middle.zip(shown).map_or([0.0; 4], |(middle, shown)| {
            let middle = middle.moved(bounds.top_left());
            let (near, far) = (
                middle.top_left() - shown.top_left(),
                shown.bottom_right() - middle.bottom_right(),
            );
            [near.x, near.y, far.x, far.y]
        });
        let crop =
            |it: Rect| whole.crop(it.x as u32, it.y as u32, it.width as u32, it.height as u32);
        Some(Slice {
            bounds,
            pivot: pivot.map_or(bounds.center(), |pivot| bounds.top_left() + pivot),
            image: shown.map(crop),
            borders: borders.map(|border| border as u32),
        })
    }

    /// A like sheet whose frames have clear margins that put a slice's pivot in their centres. A
    /// body that shows it then has its position there, and turns about it. Make it once, and keep it.
    ///
    /// # Panics
    /// If the sheet has no such slice, or a frame would be more than 8192 pixels either way.
    #[track_caller]
    pub fn centered_on(mut self, slice: &str) -> Self {
        let (mut frames, mut margins) = (Vec::new(), Vec::new());
        for (number, frame) in self.frames().iter().enumerate() {
            let pivot = self.slice(slice, number).map_or(frame.size() / 2.0, |it| it.pivot);
            let size = (pivot.max(frame.size() - pivot) * 2.0).round();
            let margin = (size / 2.0 - pivot).round();
            let padded = Image::from_fn(size.x as u32, size.y as u32, |x, y| {
                frame.pixel(x.wrapping_sub(margin.x as u32), y.wrapping_sub(margin.y as u32))
            });
            frames.push(Image { filter: frame.filter, ..padded });
            margins.push(margin);
        }
        let sheet = Arc::make_mut(&mut self.0);
        for (_, keys) in &mut sheet.slices {
            let in_frame = |(frame, margin): (usize, &Vec2)| {
                let key =
                    keys.iter().filter(|key| key.frame <= frame).max_by_key(|key| key.frame)?;
                Some(SliceKey { frame, bounds: key.bounds.moved(*margin), ..*key })
            };
            *keys = margins.iter().enumerate().filter_map(in_frame).collect();
        }
        sheet.frames = frames;
        self
    }

    /// Every number of a key must be whole.
    pub(crate) fn with_slices(mut self, slices: Vec<(String, Vec<SliceKey>)>) -> Self {
        Arc::make_mut(&mut self.0).slices = slices;
        self
    }
}

impl Animation {
    /// A [slice](Sheet::slice) of the frame that shows.
    #[track_caller]
    pub(crate) fn slice(&self, name: &str) -> Option<Slice> {
        self.sheet.slice(name, self.frame())
    }
}

impl Canvas<'_> {
    /// Draws a slice to fill a rectangle. If it is a nine-slice, its corners stay as they are.
    pub fn slice(&mut self, slice: &Slice, rect: Rect) {
        if let Some(image) = &slice.image {
            self.bordered(image, rect, slice.borders);
        }
    }
}
