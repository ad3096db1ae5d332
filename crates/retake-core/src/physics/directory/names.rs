//! Which bodies have each name.

use crate::Body;
use smallvec::SmallVec;

/// A slot stays under a name that its body has lost, so each has to be checked.
#[derive(Default)]
pub(super) struct Names(foldhash::HashMap<Box<str>, SmallVec<[u32; 4]>>);

impl Names {
    pub fn of(bodies: &[Body]) -> Self {
        let mut names = Self::default();
        bodies.iter().enumerate().for_each(|(slot, body)| names.add(slot, body));
        names
    }

    pub fn add(&mut self, slot: usize, body: &Body) {
        let (slot, name) = (slot as u32, body.name());
        if name.is_empty() {
            return;
        }
        match self.0.get_mut(name) {
            Some(slots) => _ = slots.binary_search(&slot).map_err(|at| slots.insert(at, slot)),
            None => _ = self.0.insert(name.into(), SmallVec::from_slice(&[slot])),
        }
    }

    /// In order.
    pub fn slots(&self, name: &str) -> impl Iterator<Item = usize> {
        self.0.get(name).into_iter().flatten().map(|&slot| slot as usize)
    }

    pub fn renumber(&mut self, places: &[Option<u32>]) {
        self.0.retain(|_, slots| {
            slots.retain(|slot| places[*slot as usize].map(|place| *slot = place).is_some());
            !slots.is_empty()
        });
    }
}
