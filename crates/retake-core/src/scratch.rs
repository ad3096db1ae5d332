//! Working memory that is no part of a game's state.

use std::ops::{Deref, DerefMut};
use std::{cell::RefCell, thread::LocalKey};

/// Buffers and caches that are kept only to save time. A snapshot gets empty ones.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// An empty list for a short job, where only `&self` is at hand. Its memory goes back to its
/// thread when it is dropped, so a steady game stops allocating.
macro_rules! spare_list {
    ($item:ty) => {{
        thread_local!(static POOL: $crate::scratch::ListPool<$item> = const {
            std::cell::RefCell::new(Vec::new())
        });
        $crate::scratch::SpareList::take(&POOL)
    }};
}
pub(crate) use spare_list;

pub(crate) type ListPool<T> = RefCell<Vec<Vec<T>>>;

pub(crate) struct SpareList<T: 'static> {
    items: Vec<T>,
    pool: &'static LocalKey<ListPool<T>>,
}

impl<T> SpareList<T> {
    #[inline]
    pub fn take(pool: &'static LocalKey<ListPool<T>>) -> Self {
        Self { items: pool.with_borrow_mut(Vec::pop).unwrap_or_default(), pool }
    }

    pub fn into_items(self) -> impl Iterator<Item = T>
    where
        T: Copy,
    {
        (0..self.len()).map(move |at| self[at])
    }
}

impl<T> Drop for SpareList<T> {
    #[inline]
    fn drop(&mut self) {
        self.items.clear();
        _ = self.pool.try_with(|pool| pool.borrow_mut().push(std::mem::take(&mut self.items)));
    }
}

impl<T> Deref for SpareList<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for SpareList<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
