//! Sorting, for work that is seldom done, such as loading.
//!
//! The standard library compiles its sort anew wherever it is called, and inside every `collect` into a
//! `BTreeMap`. Those copies would add seconds to a first build, and 200 kB to a game. These share one.

use std::cmp::Ordering;

/// Equal items keep their order. It allocates, for two or more.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let swaps = swaps_to_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// A map or a set, filled item by item. Of equal keys, the last one's value is kept.
pub fn collect<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps_to_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps = Vec::from_iter(0..count);
    swaps.sort_by(|&a, &b| compare(a, b));
    let mut homes = vec![0; count];
    (0..count).for_each(|place| homes[swaps[place]] = place);
    for place in 0..count {
        // What lies here goes to where the wanted item was, and is later fetched from there.
        let (other, home) = (swaps[place], homes[place]);
        (swaps[home], homes[other]) = (other, home);
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_library_does() {
        for count in 0..200_u32 {
            let key = |at: u32| (at + count).wrapping_mul(2_654_435_761) % 23;
            let mut items = Vec::from_iter((0..count).map(|at| (key(at), at)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
