//! Numbers that differ from pixel to pixel, and choices between them.

use super::graph::apply;
use super::program::Op;
use super::{Point, Rgba};
use crate::math::{PI, TAU};
use std::ops::{
    Add, AddAssign, BitAnd, BitOr, Div, DivAssign, Mul, MulAssign, Neg, Not, Sub, SubAssign,
};

/// A number in a [`Shader`](super::Shader). It works like an `f32`, and mixes with one.
///
/// Dividing by zero gives 0, as does the root of a negative number.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub(super) graph: u32,
    pub(super) place: u16,
}

/// NaN and the infinities count as 0.
impl From<f32> for Number {
    fn from(number: f32) -> Self {
        apply(Op::Constant(if number.is_finite() { number.to_bits() } else { 0 }), &[])
    }
}

impl Number {
    /// One of the numbers that a program is given.
    pub(crate) fn value(slot: usize) -> Self {
        apply(Op::Value(slot as u8), &[])
    }

    /// The smaller of the two.
    pub fn min(self, other: impl Into<Self>) -> Self {
        apply(Op::Min, &[self, other.into()])
    }

    /// The larger of the two.
    pub fn max(self, other: impl Into<Self>) -> Self {
        apply(Op::Max, &[self, other.into()])
    }

    /// No less than `least`, and no more than `most`.
    pub fn clamp(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        apply(Op::Clamp, &[self, least.into(), most.into()])
    }

    /// Without its sign.
    pub fn abs(self) -> Self {
        apply(Op::Abs, &[self])
    }

    /// Rounded down.
    pub fn floor(self) -> Self {
        apply(Op::Floor, &[self])
    }

    /// How far it is above its [`floor`](Self::floor).
    pub fn fract(self) -> Self {
        self - self.floor()
    }

    /// Its square root.
    pub fn sqrt(self) -> Self {
        apply(Op::Sqrt, &[self])
    }

    /// To a power. A negative number counts as 0.
    pub fn pow(self, exponent: impl Into<Self>) -> Self {
        apply(Op::Exp2, &[apply(Op::Log2, &[self]) * exponent])
    }

    /// The sine of an angle in radians. It is a polynomial, as GPUs differ on their own.
    pub fn sin(self) -> Self {
        let turns = self * (1.0 / TAU);
        let turns = turns - (turns + 0.5).floor();
        let angle = (turns.clamp(-0.25, 0.25) * 2.0 - turns) * TAU;
        angle.odd_polynomial(&[0.999_996_6, -0.166_648_24, 0.008_306_29, -0.000_183_63])
    }

    /// The cosine of an angle in radians.
    pub fn cos(self) -> Self {
        (self + PI / 2.0).sin()
    }

    /// Itself at 0, `to` at 1, and a mixture between.
    #[doc(alias("mix"))]
    pub fn lerp(self, to: impl Into<Self>, amount: impl Into<Self>) -> Self {
        self + (to.into() - self) * amount
    }

    /// 0 where it is at `from` or before, 1 where it is at `to` or beyond, and eased between.
    /// `from` may be the larger.
    pub fn smoothstep(self, from: impl Into<Self>, to: impl Into<Self>) -> Self {
        let from = from.into();
        let share = ((self - from) * (1.0 / (to.into() - from))).clamp(0.0, 1.0);
        share * share * (share * -2.0 + 3.0)
    }

    /// Whether it is less than `other`.
    pub fn below(self, other: impl Into<Self>) -> Condition {
        Condition(self - other)
    }

    /// Whether it is more than `other`.
    pub fn above(self, other: impl Into<Self>) -> Condition {
        other.into().below(self)
    }

    /// With the factors of x, x³, x⁵ and so on.
    pub(super) fn odd_polynomial(self, factors: &[f32]) -> Self {
        let factors = factors.iter().rev().map(|&factor| Self::from(factor));
        self * factors.reduce(|sum, factor| sum * (self * self) + factor).expect("one or more")
    }
}

/// True in some pixels and false in others. Join conditions with `&`, `|` and `!`.
#[derive(Clone, Copy, Debug)]
pub struct Condition(
    /// Negative where it is true.
    pub(super) Number,
);

impl Condition {
    /// A shader's `if`: one [`Number`], [`Point`] or [`Rgba`] where it is true, and another elsewhere.
    pub fn select<T: Numbers>(self, if_true: T, if_false: impl Into<T>) -> T {
        if_true.zip(if_false.into(), &|yes, no| apply(Op::IfNegative, &[self.0, yes, no]))
    }
}

impl BitAnd for Condition {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

impl BitOr for Condition {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.select(Number::from(1.0), -1.0))
    }
}

/// A [`Number`], a [`Point`] or an [`Rgba`]. Arithmetic works on each of its parts.
pub trait Numbers: Copy {
    #[doc(hidden)]
    fn zip(self, other: Self, join: &dyn Fn(Number, Number) -> Number) -> Self;
}

impl Numbers for Number {
    fn zip(self, other: Self, join: &dyn Fn(Number, Number) -> Number) -> Self {
        join(self, other)
    }
}

macro_rules! arithmetic {
    ($($type:ty),+) => {$(
        arithmetic!($type: Add add, AddAssign add_assign, Add);
        arithmetic!($type: Sub sub, SubAssign sub_assign, Subtract);
        arithmetic!($type: Mul mul, MulAssign mul_assign, Multiply);
        arithmetic!($type: Div div, DivAssign div_assign, Divide);

        impl Neg for $type {
            type Output = Self;

            fn neg(self) -> Self {
                self * -1.0
            }
        }
    )+};
    ($type:ty: $trait:ident $method:ident, $assign:ident $assign_method:ident, $op:ident) => {
        impl<T: Into<$type>> $trait<T> for $type {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.zip(other.into(), &|a, b| apply(Op::$op, &[a, b]))
            }
        }

        impl $trait<$type> for f32 {
            type Output = $type;

            fn $method(self, other: $type) -> $type {
                <$type>::from(self).$method(other)
            }
        }

        impl<T: Into<$type>> $assign<T> for $type {
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

arithmetic!(Number, Point, Rgba);
