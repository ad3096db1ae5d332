//! Weighing the memory that snapshots share.
//!
//! A map or a picture can be anywhere among a game's own values, where only `clone` reaches it. So
//! the `Clone` of such a type calls [`cloned`], and [`parts_cloned_by`] listens.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What an `Arc` holds. It is known by its address, and cannot change while it is shared.
pub trait Part: Send + Sync {
    /// About how many bytes it takes, without its own parts.
    fn bytes(&self) -> usize;

    /// Visits what it holds through other `Arc`s.
    fn parts(&self, _visit: &mut dyn FnMut(&dyn Part)) {}
}

/// Parts, kept alive.
pub type Parts = Vec<Arc<dyn Part>>;

thread_local! {
    /// Apart from the list, so that any other clone pays only for reading this.
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    static HEARD: RefCell<BTreeMap<usize, Arc<dyn Part>>> = const { RefCell::new(BTreeMap::new()) };
}

fn address(part: &dyn Part) -> usize {
    std::ptr::from_ref(part).addr()
}

/// Clones an `Arc`, and tells whoever is listening.
#[inline]
pub fn cloned<T: Part + 'static>(part: &Arc<T>) -> Arc<T> {
    #[cold]
    fn tell(part: Arc<dyn Part>) {
        HEARD.with_borrow_mut(|heard| heard.insert(address(&*part), part));
    }

    if IS_LISTENING.get() {
        tell(part.clone());
    }
    part.clone()
}

/// Clones something, and gives each part that the clone shares with it.
pub fn parts_cloned_by<R>(clone: impl FnOnce() -> R) -> (R, Parts) {
    struct Listening(bool, BTreeMap<usize, Arc<dyn Part>>);

    impl Drop for Listening {
        fn drop(&mut self) {
            IS_LISTENING.set(self.0);
            HEARD.set(std::mem::take(&mut self.1));
        }
    }

    let _outer = Listening(IS_LISTENING.replace(true), HEARD.take());
    (clone(), HEARD.take().into_values().collect())
}

/// Adds parts up, each once however many hold it. The work is in proportion to what is new.
#[derive(Clone, Default)]
pub struct Ledger {
    /// For each part, how many hold it and its size.
    holders: BTreeMap<usize, (u32, usize)>,
    bytes: usize,
}

impl Ledger {
    /// The size of all that is held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Counts a part in. It must stay alive until it is released.
    pub fn hold(&mut self, part: &dyn Part) {
        let (holders, bytes) =
            self.holders.entry(address(part)).or_insert_with(|| (0, part.bytes()));
        *holders += 1;
        if *holders == 1 {
            self.bytes += *bytes;
            part.parts(&mut |inner| self.hold(inner));
        }
    }

    /// Undoes one [`hold`](Self::hold).
    pub fn release(&mut self, part: &dyn Part) {
        let (holders, bytes) = self.holders.get_mut(&address(part)).expect("it is held");
        *holders -= 1;
        if *holders == 0 {
            self.bytes -= *bytes;
            self.holders.remove(&address(part));
            part.parts(&mut |inner| self.release(inner));
        }
    }
}

/// A block of cells or pixels.
impl<T: Send + Sync, const N: usize> Part for [T; N] {
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// A tree's nodes have room for eleven entries, and are often half full.
impl<K: Send + Sync, V: Part> Part for BTreeMap<K, Arc<V>> {
    fn bytes(&self) -> usize {
        (11 + 2 * self.len()) * size_of::<(K, Arc<V>)>()
    }

    fn parts(&self, visit: &mut dyn FnMut(&dyn Part)) {
        self.values().for_each(|value| visit(&**value));
    }
}

impl<V: Part> Part for Vec<Option<Arc<V>>> {
    fn bytes(&self) -> usize {
        size_of_val(&**self)
    }

    fn parts(&self, visit: &mut dyn FnMut(&dyn Part)) {
        self.iter().flatten().for_each(|value| visit(&**value));
    }
}
