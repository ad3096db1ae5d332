use super::{Vec2, vec2};

/// Where and how to draw something: scaled first, then turned, then moved.
/// A plain [`Vec2`] serves as one that only moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// Where the origin goes.
    pub position: Vec2,
    /// In radians, clockwise.
    pub angle: f32,
    /// How much to stretch each axis. A negative part mirrors.
    pub scale: Vec2,
}

impl Transform {
    /// Moves to `position`, and nothing more.
    #[inline]
    pub const fn at(position: Vec2) -> Self {
        Self { position, angle: 0.0, scale: Vec2::ONE }
    }

    /// Turned further, by radians clockwise.
    #[inline]
    pub const fn turned(self, angle: f32) -> Self {
        Self { angle: self.angle + angle, ..self }
    }

    /// Larger or smaller, by the same factor both ways.
    #[inline]
    pub const fn scaled(self, factor: f32) -> Self {
        self.stretched(vec2(factor, factor))
    }

    /// Larger or smaller, by a factor for each axis.
    #[inline]
    pub const fn stretched(self, factors: Vec2) -> Self {
        Self { scale: vec2(self.scale.x * factors.x, self.scale.y * factors.y), ..self }
    }

    /// Mirrored left to right.
    pub const fn flipped_x(self) -> Self {
        self.stretched(vec2(-1.0, 1.0))
    }

    /// Mirrored top to bottom.
    pub const fn flipped_y(self) -> Self {
        self.stretched(vec2(1.0, -1.0))
    }
}

impl From<Vec2> for Transform {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

/// Any chain of transforms, as where the origin and the two axes go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// Where (0, 0) goes.
    pub origin: Vec2,
    /// What a step to the right becomes.
    pub x_axis: Vec2,
    /// What a step down becomes.
    pub y_axis: Vec2,
}

impl Affine {
    /// Where a point goes.
    #[inline]
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.vector(point) + self.origin
    }

    /// What a step becomes.
    #[inline]
    pub fn vector(&self, step: Vec2) -> Vec2 {
        self.x_axis * step.x + self.y_axis * step.y
    }

    /// `inner` first, then this.
    #[inline]
    pub fn after(&self, inner: Self) -> Self {
        Self {
            origin: self.point(inner.origin),
            x_axis: self.vector(inner.x_axis),
            y_axis: self.vector(inner.y_axis),
        }
    }

    /// The transform that undoes this one; not finite if there is none.
    pub fn inverse(&self) -> Self {
        let (x, y, area) = (self.x_axis, self.y_axis, self.area());
        let (x_axis, y_axis) = (vec2(y.y, -x.y) / area, vec2(-y.x, x.x) / area);
        Self { origin: -(x_axis * self.origin.x + y_axis * self.origin.y), x_axis, y_axis }
    }

    /// Whether it only moves, scales and mirrors.
    #[inline]
    pub fn is_upright(&self) -> bool {
        (self.x_axis.y == 0.0) & (self.y_axis.x == 0.0)
    }

    /// How much longer lengths get, on average.
    pub fn magnification(&self) -> f32 {
        self.area().abs().sqrt()
    }

    fn area(&self) -> f32 {
        self.x_axis.perpendicular().dot(self.y_axis)
    }
}

impl From<Transform> for Affine {
    #[inline]
    fn from(Transform { position, angle, scale }: Transform) -> Self {
        let turn = if angle == 0.0 { Vec2::RIGHT } else { Vec2::from_angle(angle) };
        Self { origin: position, x_axis: turn * scale.x, y_axis: turn.perpendicular() * scale.y }
    }
}
