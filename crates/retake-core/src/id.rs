//! The name by which an actor is known.

use crate::{Checksum, Summable};
use std::{fmt, num::NonZeroU64};

/// Names one actor. No other ever has the same id, in any scene, so it is safe to keep:
/// once the actor is gone, asking about it gives `None`. Later actors have greater ids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) NonZeroU64);

impl fmt::Debug for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl Summable for ActorId {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.0.get());
    }
}
