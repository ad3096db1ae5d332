//! The seeded generator. Its algorithm (SplitMix64) is part of the simulation's rules.

use std::cell::Cell;
use std::ops::{Bound, RangeBounds};

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a number so that near inputs give unrelated outputs.
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A stream of random numbers that depends on its seed alone.
///
/// Gameplay uses [`World::random`](crate::World::random). Make one of these for decoration that
/// should look the same in every frame, such as a field of stars.
#[derive(Clone, Debug)]
pub struct Dice {
    // In a cell so that `world.spawn(.., world.random(..))` borrows the world only once.
    state: Cell<u64>,
}

impl Dice {
    /// The stream for a seed.
    pub fn new(seed: u64) -> Self {
        Self { state: Cell::new(seed) }
    }

    /// A number in a range, such as `0.0..640.0` or `1..=6`.
    ///
    /// # Panics
    /// If there is no number in the range. An `f32` range with equal ends gives that number.
    #[track_caller]
    pub fn random<T: RandomNumber>(&self, range: impl RangeBounds<T>) -> T {
        let number = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(&from), Bound::Excluded(&to)) => T::pick(self.bits(), from, to, false),
            (Bound::Included(&from), Bound::Included(&to)) => T::pick(self.bits(), from, to, true),
            _ => None,
        };
        number.expect("a random number needs a range with something in it, such as 1..=6")
    }

    /// True with a probability from 0 (never) to 1 (always).
    pub fn chance(&self, probability: f32) -> bool {
        unit(self.bits()) < probability
    }

    /// One of the choices.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> &'a T {
        assert!(!choices.is_empty(), "there is nothing to pick from");
        &choices[self.random(0..choices.len())]
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.random(0..=last));
        }
    }

    pub(crate) fn state(&self) -> u64 {
        self.state.get()
    }

    fn bits(&self) -> u64 {
        self.state.set(self.state.get().wrapping_add(GOLDEN));
        mix(self.state.get())
    }
}

/// From 0 up to, but not including, 1.
fn unit(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// A type that random numbers come in: `f32` or an integer.
#[diagnostic::on_unimplemented(
    message = "there are no random numbers of type `{Self}`",
    note = "use `f32` or an integer type, as in `world.random(0.0..640.0)` or `world.random(1..=6)`"
)]
pub trait RandomNumber: Copy {
    #[doc(hidden)]
    fn pick(bits: u64, from: Self, to: Self, inclusive: bool) -> Option<Self>;
}

impl RandomNumber for f32 {
    fn pick(bits: u64, from: f32, to: f32, inclusive: bool) -> Option<f32> {
        // Rounding can land on an end that the range leaves out.
        let last = if inclusive { to } else { to.next_down().max(from) };
        (from <= to).then(|| (from + (to - from) * unit(bits)).min(last))
    }
}

macro_rules! integers {
    ($($type:ty)+) => {$(
        impl RandomNumber for $type {
            fn pick(bits: u64, from: Self, to: Self, inclusive: bool) -> Option<Self> {
                let count = to as i128 - from as i128 + i128::from(inclusive);
                let offset = || (u128::from(bits) * count as u128) >> 64;
                (count > 0).then(|| (from as i128 + offset() as i128) as Self)
            }
        }
    )+};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let dice = Dice::new(1234567);
        assert_eq!([dice.bits(), dice.bits()], [6457827717110365317, 3203168211198807973]);
    }

    #[test]
    fn numbers_stay_in_range_and_cover_it_evenly() {
        let dice = Dice::new(1);
        let mut faces = [0; 6];
        for _ in 0..6000 {
            faces[(dice.random(-2..=3) + 2) as usize] += 1;
            assert!((1e7..1e7 + 1.0).contains(&dice.random(1e7..1e7 + 1.0)));
            dice.random(0..=u64::MAX);
        }
        assert!(faces.iter().all(|count| (900..1100).contains(count)), "{faces:?}");
        assert_eq!(dice.random(2.0..2.0), 2.0);
    }

    #[test]
    #[should_panic(expected = "a range with something in it")]
    fn an_empty_range_is_refused() {
        Dice::new(1).random(3..3);
    }
}
