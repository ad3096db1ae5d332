//! Pixels of a surface, and where the screen lies among them.

use crate::geometry::Bounds;
use crate::{Rect, Vec2, vec2};

/// Whole pixels of a surface. The right and bottom edges are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the four edges")]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// No pixels.
    pub const NONE: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// The smallest that has the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// What it covers on a picture of half the size.
    pub(super) fn halved(self) -> Self {
        let Self { left, top, right, bottom } = self;
        let half =
            Self { left: left / 2, top: top / 2, right: (right + 1) / 2, bottom: (bottom + 1) / 2 };
        if self.is_empty() { Self::NONE } else { half }
    }

    /// The pixels of this area whose centres are within `bounds`.
    #[inline(always)]
    #[expect(
        unsafe_code,
        reason = "measured: checked casts were most of the cost of binning a quad"
    )]
    pub fn within(self, bounds: Bounds) -> Self {
        let edge = |at: f32, least: i32, most: i32| {
            let at = if at + 0.5 > -1e9 { at + 0.5 } else { -1e9 };
            // Cutting off the fraction rounds down here, since only positive results are kept.
            // SAFETY: it is now from -1e9 to 1e9, as NaN has failed the first test.
            let whole: i32 = unsafe { if at < 1e9 { at } else { 1e9 }.to_int_unchecked() };
            whole.max(least).min(most)
        };
        let (left, top) =
            (edge(bounds.min.x, self.left, self.right), edge(bounds.min.y, self.top, self.bottom));
        let right = edge(bounds.max.x, left, self.right);
        Self { left, top, right, bottom: edge(bounds.max.y, top, self.bottom) }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    /// Whether it has no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.right <= self.left) | (self.bottom <= self.top)
    }

    /// Its outer edges.
    #[inline]
    pub fn bounds(self) -> Bounds {
        let Self { left, top, right, bottom } = self;
        Bounds { min: vec2(left as f32, top as f32), max: vec2(right as f32, bottom as f32) }
    }
}

/// Where a game's virtual screen lies on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The size of the surface in its own pixels.
    pub surface: [u32; 2],
    /// The size of the screen in virtual pixels.
    pub screen: Vec2,
    /// Where the screen's top left corner is on the surface.
    pub offset: Vec2,
    /// Surface pixels to a virtual one. Always above zero.
    pub scale: f32,
}

impl Viewport {
    /// The screen centred and as large as fits; with `whole`, by a whole factor if any fits.
    pub fn fit(screen: Vec2, surface: [u32; 2], whole: bool) -> Self {
        let room = vec2(surface[0].max(1) as f32, surface[1].max(1) as f32);
        let scale = (room.x / screen.x).min(room.y / screen.y);
        let scale = if whole && scale >= 1.0 { scale.floor() } else { scale };
        let margin = ((room - screen * scale) / 2.0).max(Vec2::ZERO);
        Self { surface, screen, offset: vec2(margin.x.floor(), margin.y.floor()), scale }
    }

    /// The virtual position of a point on the surface.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.scale
    }

    /// The pixels that the screen covers.
    pub fn area(&self) -> Area {
        let [right, bottom] = self.surface.map(|side| side as i32);
        let screen = Rect::between(self.offset, self.offset + self.screen * self.scale);
        Area { left: 0, top: 0, right, bottom }.within(screen.into())
    }
}
