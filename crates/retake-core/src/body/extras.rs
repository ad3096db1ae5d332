//! What few bodies have. It is all in one box, so that the others do not pay for it.

use super::{Baggage, Body, Walker, effects::Effects, shape::Form};
use crate::Checksum;
use std::cell::RefCell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub effects: Effects,
    pub form: Form,
    pub walker: Option<Walker>,
}

thread_local! {
    /// Empty boxes, so that lending a body allocates nothing.
    #[expect(clippy::vec_box, reason = "the boxes are what is kept")]
    static SPARE: RefCell<Vec<Box<Extras>>> = const { RefCell::new(Vec::new()) };
}

/// One for each actor that is running, and few run inside each other.
const MOST_SPARE: usize = 32;

impl Extras {
    pub(super) fn lend(&self) -> Box<Self> {
        let mut copy = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        (*copy).clone_from(self);
        copy
    }

    pub(super) fn recycle(mut self: Box<Self>) {
        *self = Self::default();
        SPARE.with_borrow_mut(|spare| spare.extend((spare.len() < MOST_SPARE).then_some(self)));
    }

    /// Each part counts only where it is used.
    pub(super) fn add_to(&self, sum: &mut Checksum) {
        self.form.add_to(sum);
        self.walker.iter().for_each(|walker| walker.add_to(sum));
    }
}

impl Body {
    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.baggage = Baggage::More;
        self.extras.get_or_insert_default()
    }
}
