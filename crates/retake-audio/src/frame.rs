//! One moment of stereo sound.

use std::f32::consts::SQRT_2;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A sample, or a gain, for each side. Samples are from -1 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub left: f32,
    pub right: f32,
}

impl Frame {
    pub const ZERO: Self = Self::mono(0.0);

    pub const fn new(left: f32, right: f32) -> Self {
        Self { left, right }
    }

    pub const fn mono(both: f32) -> Self {
        Self::new(both, both)
    }

    /// The gains for a place from -1, the left, to 1. The power is the same at every place.
    pub fn panned(gain: f32, pan: f32) -> Self {
        if pan == 0.0 {
            return Self::mono(gain);
        }
        let rightward = (pan.clamp(-1.0, 1.0) + 1.0) / 2.0;
        Self::new(gain * (1.0 - rightward).sqrt(), gain * rightward.sqrt()) * SQRT_2
    }
}

impl Add for Frame {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.left + other.left, self.right + other.right)
    }
}

impl AddAssign for Frame {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Frame {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.left - other.left, self.right - other.right)
    }
}

impl Mul<f32> for Frame {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.left * factor, self.right * factor)
    }
}

impl Div<f32> for Frame {
    type Output = Self;

    fn div(self, divisor: f32) -> Self {
        Self::new(self.left / divisor, self.right / divisor)
    }
}

/// A frame as two parts that are yet to be added. They fill a vector register, so voices are
/// summed in this form, and the parts are added once for them all.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Halves([f32; 4]);

impl Halves {
    pub const ZERO: Self = Self([0.0; 4]);

    #[inline(always)]
    pub fn new(one: Frame, other: Frame) -> Self {
        Self([one.left, one.right, other.left, other.right])
    }

    /// A gain, for each part.
    pub fn both(gain: Frame) -> Self {
        Self::new(gain, gain)
    }

    /// Gives the whole frame, and leaves silence.
    pub fn take(&mut self) -> Frame {
        let [a, b, c, d] = std::mem::replace(self, Self::ZERO).0;
        Frame::new(a + c, b + d)
    }
}

impl Add for Halves {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]])
    }
}

impl Mul for Halves {
    type Output = Self;

    #[inline(always)]
    fn mul(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]])
    }
}
