use crate::math;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point, size or direction in virtual pixels. x grows to the right and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// Makes a [`Vec2`].
#[inline]
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = vec2(0.0, 0.0);
    /// (1, 1).
    pub const ONE: Self = vec2(1.0, 1.0);
    /// (-1, 0).
    pub const LEFT: Self = vec2(-1.0, 0.0);
    /// (1, 0).
    pub const RIGHT: Self = vec2(1.0, 0.0);
    /// (0, -1).
    pub const UP: Self = vec2(0.0, -1.0);
    /// (0, 1).
    pub const DOWN: Self = vec2(0.0, 1.0);

    /// The vector of length 1 at an angle in radians, clockwise from the right.
    pub fn from_angle(angle: f32) -> Self {
        // The same bits as `math::sin` and `math::cos` give, and quicker than both.
        let (sin, cos) = libm::sincosf(angle);
        vec2(cos, sin)
    }

    /// Its angle in radians, clockwise from the right, from -π to π.
    pub fn angle(self) -> f32 {
        math::atan2(self.y, self.x)
    }

    /// How long it is.
    #[inline]
    #[doc(alias("magnitude"))]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// How far it is to another point.
    #[inline]
    #[doc(alias("distance"))]
    pub fn distance_to(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction with length 1. Zero stays zero.
    #[inline]
    #[doc(alias("normalize", "normalize_or_zero"))]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The way to another point, with length 1; zero if they are the same.
    pub fn direction_to(self, other: Self) -> Self {
        (other - self).normalized()
    }

    /// The same direction, shortened if it is longer than `length`.
    #[inline]
    #[doc(alias("clamp_length_max", "clamp_length"))]
    pub fn limited(self, length: f32) -> Self {
        if self.dot(self) > length * length { self.normalized() * length } else { self }
    }

    /// Turned clockwise by an angle in radians.
    #[doc(alias("rotate", "rotated"))]
    pub fn turned(self, angle: f32) -> Self {
        let turn = Self::from_angle(angle);
        turn * self.x + turn.perpendicular() * self.y
    }

    /// Turned a quarter of the way round, clockwise.
    #[inline]
    pub fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    /// The dot product: above zero if the two point the same way.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// This point at 0, `to` at 1, and in proportion between and beyond.
    #[inline]
    pub fn lerp(self, to: Self, amount: f32) -> Self {
        vec2(math::lerp(self.x, to.x, amount), math::lerp(self.y, to.y, amount))
    }

    /// Moved toward `to` by at most `step`.
    #[doc(alias("move_toward", "move_towards"))]
    pub fn approach(self, to: Self, step: f32) -> Self {
        if self.distance_to(to) <= step { to } else { self + self.direction_to(to) * step }
    }

    /// Both parts without their signs.
    #[inline]
    pub fn abs(self) -> Self {
        vec2(self.x.abs(), self.y.abs())
    }

    /// The smaller x and the smaller y.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        vec2(self.x.min(other.x), self.y.min(other.y))
    }

    /// The larger x and the larger y.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        vec2(self.x.max(other.x), self.y.max(other.y))
    }

    /// Both parts rounded to whole numbers.
    pub fn round(self) -> Self {
        vec2(self.x.round(), self.y.round())
    }

    /// Whether neither part is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign:ident $assign_method:ident, $op:tt, $right:ty, $as_vec2:expr) => {
        impl $trait<$right> for Vec2 {
            type Output = Vec2;

            #[inline]
            fn $method(self, right: $right) -> Vec2 {
                let right = $as_vec2(right);
                vec2(self.x $op right.x, self.y $op right.y)
            }
        }

        impl $assign<$right> for Vec2 {
            #[inline]
            fn $assign_method(&mut self, right: $right) {
                *self = *self $op right;
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, +, Vec2, Vec2::from);
operator!(Sub sub, SubAssign sub_assign, -, Vec2, Vec2::from);
operator!(Mul mul, MulAssign mul_assign, *, Vec2, Vec2::from);
operator!(Div div, DivAssign div_assign, /, Vec2, Vec2::from);
operator!(Mul mul, MulAssign mul_assign, *, f32, |both| vec2(both, both));
operator!(Div div, DivAssign div_assign, /, f32, |both| vec2(both, both));

impl Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Neg for Vec2 {
    type Output = Vec2;

    #[inline]
    fn neg(self) -> Vec2 {
        vec2(-self.x, -self.y)
    }
}

impl std::iter::Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        vec2(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<mint::Vector2<f32>> for Vec2 {
    fn from(vector: mint::Vector2<f32>) -> Self {
        vec2(vector.x, vector.y)
    }
}

impl From<Vec2> for mint::Vector2<f32> {
    fn from(vector: Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}
