//! Slopes: asking for Tiled's to be smooth, and making them in code.

use super::{Map, Tile, outline::Form};
use crate::collide::{Piece, split};
use crate::draw::{Image, TileImage};
use crate::{Color, Vec2, math, vec2};

/// A picture with fewer pixels each way is enlarged before it is bent, or its slope would not show.
const FEWEST_PIXELS: u32 = 8;
const ENLARGED: u32 = 64;

impl Map {
    /// Makes the sloping shapes that were drawn in Tiled true slopes, for every body and ray. Until
    /// then they are steps of 2 pixels or more, on which plain dynamic bodies can rest.
    ///
    /// A scene does this by itself once it has a [walker](crate::Body::walker) or a
    /// [rigid](crate::Body::rigid) body.
    pub fn smooth_slopes(&mut self) {
        if !self.0.walls.smooth {
            self.edit().walls.smooth = true;
        }
    }
}

impl Tile {
    /// A like tile that is a slope. `left` and `right` are its heights there, from 0 to 1. Its
    /// picture is pushed down to fit, so a block of grass becomes a grassy ramp.
    ///
    /// # Panics
    /// If both heights are 0.
    #[track_caller]
    pub fn slope(self, left: f32, right: f32) -> Self {
        let (image, [left, right]) = (self.image(), [left, right].map(|it| it.clamp(0.0, 1.0)));
        let shortest = image.width().min(image.height());
        let zoom = if shortest < FEWEST_PIXELS { ENLARGED / shortest.max(1) } else { 1 };
        let size = image.size() * zoom as f32;
        let top = |x: f32| size.y * (1.0 - math::lerp(left, right, x / size.x));
        let bent = Image::from_fn(size.x as u32, size.y as u32, |x, y| {
            let below = y.checked_sub((top(x as f32 + 0.5) - 0.01).round() as u32);
            below.map_or(Color::TRANSPARENT, |below| image.pixel(x / zoom, below / zoom))
        });
        let corners = [vec2(0.0, top(0.0)), vec2(size.x, top(size.x)), size, vec2(0.0, size.y)];
        self.changed(|kind| (kind.picture, kind.frames) = (TileImage::new(bent), Vec::new()))
            .with_outline(&corners)
    }

    /// A like tile that is a wall of this shape, which is given in the pixels of its picture.
    ///
    /// # Panics
    /// If the outline crosses itself or has no area.
    #[track_caller]
    pub fn with_outline(self, points: &[Vec2]) -> Self {
        let pieces = match split(points) {
            Ok(pieces) => pieces.into_iter().map(|convex| (Piece::Convex(convex), Form::Both)),
            Err(flaw) => panic!("this tile's outline {flaw}"),
        };
        self.changed(|kind| kind.shapes = pieces.collect())
    }
}
