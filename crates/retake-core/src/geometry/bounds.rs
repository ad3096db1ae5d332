use super::{Rect, Vec2, vec2};

/// A closed box given by its corners: the form that overlap tests want.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// From a centre and half the size.
    #[inline]
    pub fn around(center: Vec2, half: Vec2) -> Self {
        Self { min: center - half, max: center + half }
    }

    /// The smallest that holds all the points; inside out if there are none.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let none = Self { min: Vec2::ONE * f32::INFINITY, max: Vec2::ONE * f32::NEG_INFINITY };
        points.into_iter().fold(none, |all, point| all.union(Self { min: point, max: point }))
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The smallest that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share; inside out if nothing.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Everything that it covers while it moves by `travel`.
    #[inline]
    pub fn swept(self, travel: Vec2) -> Self {
        self.union(Self { min: self.min + travel, max: self.max + travel })
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - vec2(margin, margin), max: self.max + vec2(margin, margin) }
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        let (a, b) = (rect.top_left(), rect.bottom_right());
        Self { min: a.min(b), max: a.max(b) }
    }
}
