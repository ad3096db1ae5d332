//! Mathematics that gives the same bits on every machine.
//!
//! The standard library's `sin`, `atan2` and `powf` differ between platforms, so a game that uses
//! them may not replay elsewhere. Its `sqrt`, `abs`, `floor` and arithmetic are safe.
//! Angles are radians: 0 points right, and they grow clockwise on screen.

pub use std::f32::consts::{PI, TAU};

macro_rules! from_libm {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )+};
}

from_libm! {
    /// The sine of an angle.
    sin(angle) = sinf;
    /// The cosine of an angle.
    cos(angle) = cosf;
    /// The tangent of an angle.
    tan(angle) = tanf;
    /// The angle whose sine is `x`.
    asin(x) = asinf;
    /// The angle whose cosine is `x`.
    acos(x) = acosf;
    /// The angle of the point (`x`, `y`), from -π to π.
    atan2(y, x) = atan2f;
    /// `base` to the power of `exponent`.
    pow(base, exponent) = powf;
    /// e to the power of `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
}

/// Adding this to a small number rounds it, and leaves it in the lowest bits.
pub(crate) const NO_FRACTION: f32 = 12_582_912.0;

/// `from` at 0, exactly `to` at 1, and in proportion between and beyond.
#[inline]
pub fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    if amount == 1.0 { to } else { from + (to - from) * amount }
}

/// `from`, moved toward `to` by at most `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    if (to - from).abs() <= step { to } else { from + step.copysign(to - from) }
}

/// The shortest turn from one angle to another, from -π to π.
pub fn turn_between(from: f32, to: f32) -> f32 {
    libm::remainderf(to - from, TAU)
}
