use super::{Vec2, vec2};

/// An upright rectangle, given by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The size across.
    pub width: f32,
    /// The size down.
    pub height: f32,
}

impl Rect {
    /// From its top left corner and its size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// From its centre and its size.
    #[inline]
    #[doc(alias("from_center"))]
    pub const fn centered(center: Vec2, size: Vec2) -> Self {
        Self::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// From two opposite corners, in either order.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let (corner, size) = (a.min(b), (b - a).abs());
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The right edge.
    #[inline]
    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    /// The bottom edge.
    #[inline]
    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The top left corner.
    #[inline]
    pub const fn top_left(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline]
    pub const fn bottom_right(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// The centre.
    #[inline]
    pub const fn center(self) -> Vec2 {
        vec2(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Vec2 {
        vec2(self.width, self.height)
    }

    /// Whether a point is inside. The top and left edges count; the other two belong to the
    /// neighbours, so a point is in just one cell of a grid.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the two share some area. Sharing only an edge is not enough.
    #[doc(alias("intersects", "colliderect"))]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let from = self.top_left().max(other.top_left());
        let to = self.bottom_right().min(other.bottom_right());
        (from.x < to.x && from.y < to.y).then(|| Self::between(from, to))
    }

    /// The point in the rectangle that is nearest to `point`.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.max(self.top_left()).min(self.bottom_right())
    }

    /// Larger by `margin` on every side; smaller if it is negative.
    #[doc(alias("inflate", "expand"))]
    pub const fn grown(self, margin: f32) -> Self {
        let both = 2.0 * margin;
        Self::new(self.x - margin, self.y - margin, self.width + both, self.height + both)
    }

    /// The same size, somewhere else.
    #[doc(alias("translate", "offset"))]
    pub const fn moved(self, by: Vec2) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.width, self.height)
    }
}
