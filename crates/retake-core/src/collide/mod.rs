//! Shapes, and finding those that meet. It knows nothing of bodies.

mod convex;
mod hull;
mod partition;
mod piece;
mod sides;
mod split;
mod sum;
mod teams;
mod tree;
mod walls;

pub(crate) use convex::{Convex, MOST_CORNERS, cross, edges};
pub(crate) use hull::{Gap, Hull, Impact};
pub(crate) use partition::{FEW_SEARCHES, Partition};
pub(crate) use piece::Piece;
pub(crate) use sides::{Crush, Sides};
pub(crate) use split::{Flaw, split};
pub(crate) use teams::{Filter, Teams};
pub(crate) use tree::Tree;
pub use walls::{Wall, WallHit};
pub(crate) use walls::{WallShape, Walls};

/// A number that sorts by `first` and then by `second`, and compares in one step.
#[inline]
pub(crate) fn pack(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}
