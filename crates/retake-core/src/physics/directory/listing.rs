//! The bodies of one kind, and where they are.

use super::FEW_BODIES;
use crate::collide::Tree;
use crate::geometry::Bounds;
use crate::physics::{BodyState, Space};
use crate::{Body, Vec2};
use std::any::TypeId;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

/// A tree costs about as much to build as this many looks at every body.
const FEW_SEARCHES: u32 = 12;

pub(crate) struct Listing {
    pub(super) kind: TypeId,
    pub(super) next: OnceLock<Box<Listing>>,
    /// In order, whether active or not.
    slots: Vec<u32>,
    active: usize,
    /// How many of `slots` come before the first that is active.
    lead: usize,
    /// Of the `slots` that there were when it was built, by their places in that list.
    tree: OnceLock<Tree>,
    /// The last tree, kept for its memory.
    spare: Mutex<Tree>,
    /// Since bodies last moved, with no tree.
    searches: AtomicU32,
    /// How many bodies have been added or have jumped since the tree was built.
    strays: usize,
}

impl Listing {
    pub(super) fn new(kind: TypeId, is: &dyn Fn(usize) -> bool, states: &[BodyState]) -> Self {
        let slots = (0..states.len()).filter(|&slot| is(slot)).map(|slot| slot as u32).collect();
        let (next, active, lead, tree, spare, searches, strays) = Default::default();
        let mut listing = Self { kind, next, slots, active, lead, tree, spare, searches, strays };
        listing.recount(states);
        listing
    }

    /// How many are active.
    pub fn count(&self) -> usize {
        self.active
    }

    /// In order, from the first that is active. Later ones may not be.
    pub fn slots(&self) -> &[u32] {
        &self.slots[self.lead..]
    }

    /// Visits at least the active slots that [`Tree::search`] would, in no order and some perhaps twice.
    #[inline]
    pub fn search(
        &self,
        space: &Space,
        cost: impl Fn(Bounds) -> f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let mut limit = f32::MAX;
        let mut offer = |slot: u32| {
            if space.states[slot as usize].is_active() {
                limit = visit(slot as usize);
            }
            limit
        };
        let mut unplaced = self.slots();
        if let Some(tree) = self.tree(&space.bodies) {
            tree.search(cost, |number| offer(self.slots[number]));
            let changing = space.directory.changing.and_then(|slot| self.place_of(slot));
            changing.into_iter().for_each(|number| _ = offer(self.slots[number]));
            unplaced = &self.slots[tree.len()..];
        }
        unplaced.iter().for_each(|&slot| _ = offer(slot));
    }

    fn tree(&self, bodies: &[Body]) -> Option<&Tree> {
        let is_worthwhile = self.tree.get().is_some()
            || self.slots.len() > FEW_BODIES
                && self.searches.fetch_add(1, Ordering::Relaxed) >= FEW_SEARCHES;
        is_worthwhile.then(|| {
            self.tree.get_or_init(|| {
                let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
                spare.rebuild(self.slots.iter().map(|&slot| at_any_angle(&bodies[slot as usize])));
                std::mem::take(&mut spare)
            })
        })
    }

    pub(super) fn add_if(&mut self, slot: usize, is: impl Fn(TypeId) -> bool) {
        if is(self.kind) {
            self.slots.push(slot as u32);
            self.active += 1;
            self.note_stray();
        }
    }

    pub(super) fn follow(&mut self, slot: usize, body: &Body) {
        let number = self.tree.get().and_then(|_| self.place_of(slot));
        if let Some((number, tree)) = number.zip(self.tree.get_mut())
            && number < tree.len()
            && !tree.follow(number, at_any_angle(body))
        {
            self.note_stray();
        }
    }

    fn note_stray(&mut self) {
        self.strays += usize::from(self.tree.get().is_some());
        // Here they come to cost the searches as much as a new tree would.
        if self.strays * self.strays > 16 * self.slots.len() {
            self.forget_places();
        }
    }

    pub(super) fn note_turned(&mut self, slot: usize, states: &[BodyState]) {
        let Some(number) = self.place_of(slot) else { return };
        if states[slot].is_active() {
            (self.active, self.lead) = (self.active + 1, self.lead.min(number));
        } else {
            self.active -= 1;
            self.skip_inactive(states);
        }
    }

    pub(super) fn forget_places(&mut self) {
        if let Some(tree) = self.tree.take() {
            self.spare = Mutex::new(tree);
        }
        (self.searches, self.strays) = (AtomicU32::new(0), 0);
    }

    pub(super) fn renumber(&mut self, places: &[Option<u32>], states: &[BodyState]) {
        self.slots.retain_mut(|slot| places[*slot as usize].map(|place| *slot = place).is_some());
        self.recount(states);
        self.forget_places();
    }

    fn recount(&mut self, states: &[BodyState]) {
        self.active = self.slots.iter().filter(|&&slot| states[slot as usize].is_active()).count();
        self.lead = 0;
        self.skip_inactive(states);
    }

    fn skip_inactive(&mut self, states: &[BodyState]) {
        let is_inactive = |slot: &&u32| !states[**slot as usize].is_active();
        self.lead += self.slots().iter().take_while(is_inactive).count();
    }

    fn place_of(&self, slot: usize) -> Option<usize> {
        self.slots.binary_search(&(slot as u32)).ok()
    }
}

/// A box that holds a body however it is turned, so that turning is no move.
fn at_any_angle(body: &Body) -> Bounds {
    let Vec2 { x, y } = body.size.abs();
    Bounds::around(body.position, Vec2::ONE * (0.71 * x.max(y)))
}
