//! Finding bodies by kind, place and name, without looking at them all.
//!
//! Each part is made by the first search that needs it, and is kept up from then on. So a game pays
//! only for the searches that it makes, and whether a part exists never changes an answer.

mod listing;
mod names;

pub(crate) use listing::Listing;

use super::{BodyState, Space};
use crate::Body;
use names::Names;
use std::{any::TypeId, sync::OnceLock};

/// Looking at so few bodies is quicker than any index.
const FEW_BODIES: usize = 32;

#[derive(Default)]
pub(crate) struct Directory {
    /// A chain, since searches add to it while others hold what is there.
    listings: OnceLock<Box<Listing>>,
    names: OnceLock<Names>,
    /// The last body to be [noted](Self::note_changed), which is followed only at the next.
    changing: Option<usize>,
}

impl Directory {
    /// Notes a new body, which is of the kinds that `is` accepts.
    pub(super) fn add(&mut self, slot: usize, is: impl Fn(TypeId) -> bool) {
        self.each_listing(|listing| listing.add_if(slot, &is));
    }

    /// Notes that a body's place, size or name has changed, or will have before the next call.
    #[inline]
    pub fn note_changed(&mut self, slot: usize, bodies: &[Body]) {
        if self.listings.get().is_some() || self.names.get().is_some() {
            self.follow(slot, bodies);
        }
    }

    fn follow(&mut self, next: usize, bodies: &[Body]) {
        if let Some(slot) = self.changing.replace(next) {
            self.each_listing(|listing| listing.follow(slot, &bodies[slot]));
            self.names.get_mut().into_iter().for_each(|names| names.add(slot, &bodies[slot]));
        }
    }

    /// Notes that a body has become active, or has ceased to be.
    pub(super) fn note_turned(&mut self, slot: usize, states: &[BodyState]) {
        self.each_listing(|listing| listing.note_turned(slot, states));
    }

    /// Notes that any body may have moved.
    pub(super) fn forget_places(&mut self) {
        self.each_listing(Listing::forget_places);
    }

    /// Follows the slots to their new places, or drops them. `states` are in their new places.
    pub(super) fn renumber(&mut self, places: &[Option<u32>], states: &[BodyState]) {
        self.each_listing(|listing| listing.renumber(places, states));
        self.names.get_mut().into_iter().for_each(|names| names.renumber(places));
        self.changing = self.changing.and_then(|slot| Some(places[slot]? as usize));
    }

    fn each_listing(&mut self, mut visit: impl FnMut(&mut Listing)) {
        let mut next = self.listings.get_mut();
        while let Some(listing) = next {
            visit(listing);
            next = listing.next.get_mut();
        }
    }
}

impl Space {
    /// The bodies of a kind. `is` says whether the one in a slot is of it.
    pub fn listing(&self, kind: TypeId, is: &dyn Fn(usize) -> bool) -> &Listing {
        let mut link = &self.directory.listings;
        loop {
            let listing = link.get_or_init(|| Box::new(Listing::new(kind, is, &self.states)));
            if listing.kind == kind {
                return listing;
            }
            link = &listing.next;
        }
    }

    /// The oldest active body with a name.
    pub fn named(&self, name: &str) -> Option<&Body> {
        let fits =
            |&slot: &usize| self.states[slot].is_active() && self.bodies[slot].name() == name;
        let slot = if self.bodies.len() <= FEW_BODIES {
            (0..self.bodies.len()).find(fits)
        } else {
            let names = self.directory.names.get_or_init(|| Names::of(&self.bodies));
            let found = [names.slots(name).find(fits), self.directory.changing.filter(fits)];
            found.into_iter().flatten().min()
        };
        Some(&self.bodies[slot.filter(|_| !name.is_empty())?])
    }
}
