//! A summary of a game's state that is the same on every platform.

use crate::{Color, Rect, Vec2, random::mix};

/// Sums up a game's state, so that a replay can tell when it has gone astray.
///
/// It always covers bodies, actions, input and the generator. Add your own fields in
/// [`Actor::checksum`](crate::Actor::checksum) or [`Scene::checksum`](crate::Scene::checksum).
#[derive(Clone, Debug)]
pub struct Checksum {
    state: u64,
}

impl Checksum {
    pub(crate) fn new() -> Self {
        Self { state: 0x5265_7461_6b65 }
    }

    /// Adds a value. The order matters.
    #[inline]
    pub fn add(&mut self, value: impl Summable) -> &mut Self {
        value.add_to(self);
        self
    }

    /// Adds a body's values in one step, by the NH hash. Its products do not wait for each other,
    /// as those of [`add`](Self::add) must.
    #[inline(always)]
    pub(crate) fn add_block(&mut self, floats: &[f32; 22], integers: [u32; 6]) {
        // In separate passes, so that no loop has to ask whether a word is a float.
        let mut words = [0; KEYS.len()];
        words.iter_mut().zip(floats).for_each(|(word, &float)| *word = canonical(float));
        words[floats.len()..].copy_from_slice(&integers);
        words.iter_mut().zip(KEYS).for_each(|(word, key)| *word = word.wrapping_add(key));
        let products = words.as_chunks().0.iter().map(|&[a, b]| u64::from(a) * u64::from(b));
        self.word(products.fold(0, u64::wrapping_add));
    }

    #[inline]
    fn word(&mut self, word: u64) {
        self.state = (self.state.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub(crate) fn finish(&self) -> u64 {
        mix(self.state)
    }
}

const KEYS: [u32; 28] = {
    let (mut keys, mut at) = ([0; 28], 0);
    while at < keys.len() {
        (keys[at], at) = (mix(at as u64 + 1) as u32, at + 1);
    }
    keys
};

/// A value that can go into a [`Checksum`]. `usize` is not one, since its width varies.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be added to a checksum",
    note = "add a `usize` as a `u64`, an enum as a `u8`, and a struct field by field"
)]
pub trait Summable {
    /// Adds the value's parts.
    fn add_to(&self, sum: &mut Checksum);
}

macro_rules! summable {
    ($($($type:ty),+ => |$value:ident| $word:expr;)+) => {$($(
        impl Summable for $type {
            #[inline]
            fn add_to(&self, sum: &mut Checksum) {
                let $value = *self;
                sum.word($word);
            }
        }
    )+)+};
}

summable! {
    bool, char, u8, u16, u32 => |value| u64::from(value);
    u64 => |value| value;
    i8, i16, i32 => |value| i64::from(value).cast_unsigned();
    i64 => |value| value.cast_unsigned();
    f32 => |value| canonical(value).into();
    f64 => |value| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() };
    Vec2 => |value| u64::from(canonical(value.x)) | u64::from(canonical(value.y)) << 32;
    Color => |value| u32::from_le_bytes([value.r, value.g, value.b, value.a]).into();
}

/// Every NaN gives the same bits, and so do 0 and -0.
#[inline]
fn canonical(value: f32) -> u32 {
    if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() }
}

impl Summable for Rect {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.top_left()).add(self.size());
    }
}

impl Summable for str {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_bytes());
    }
}

impl Summable for String {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_str());
    }
}

impl<T: Summable> Summable for [T] {
    fn add_to(&self, sum: &mut Checksum) {
        sum.word(self.len() as u64);
        self.iter().for_each(|item| item.add_to(sum));
    }
}

impl<T: Summable, const N: usize> Summable for [T; N] {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_slice());
    }
}

impl<T: Summable> Summable for Vec<T> {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_slice());
    }
}

impl<T: Summable> Summable for Option<T> {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_slice());
    }
}

impl<T: Summable + ?Sized> Summable for &T {
    #[inline]
    fn add_to(&self, sum: &mut Checksum) {
        (**self).add_to(sum);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(value: impl Summable) -> u64 {
        Checksum::new().add(value).finish()
    }

    #[test]
    fn only_real_differences_count() {
        assert_eq!(sum(0.0f32), sum(-0.0f32));
        assert_eq!(sum(f32::NAN), sum(-f32::NAN));
        assert_ne!(sum(1.0f32), sum(1.0f32.next_up()));
        assert_ne!(sum([1u8, 2]), sum([2u8, 1]));
        assert_ne!(sum(["ab", "c"]), sum(["a", "bc"]));
    }

    #[test]
    fn each_place_in_a_block_counts() {
        let block = |floats, integers| {
            let mut sum = Checksum::new();
            sum.add_block(&floats, integers);
            sum.finish()
        };
        let mut sums = std::collections::BTreeSet::from([block([0.0; 22], [0; 6])]);
        for at in 0..28 {
            let floats = std::array::from_fn(|place| f32::from(place == at));
            let integers = std::array::from_fn(|place| u32::from(22 + place == at));
            assert!(sums.insert(block(floats, integers)), "place {at}");
        }
        assert_eq!(block([-0.0; 22], [1; 6]), block([0.0; 22], [1; 6]));
        assert_eq!(block([-f32::NAN; 22], [1; 6]), block([f32::NAN; 22], [1; 6]));
    }
}
