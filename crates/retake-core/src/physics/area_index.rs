//! Makes searches by area quick, and costs nothing in a game that makes none.

use crate::collide::Partition;
use crate::geometry::Bounds;
use crate::scratch::{SpareList, spare_list};
use crate::{Body, Vec2};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Looking at every body is quicker than a partition for so few bodies, or so few searches.
const FEW_BODIES: usize = 64;
const FEW_QUERIES: u32 = 8;

/// A partition that is built on demand, and a list of the bodies that have left their place in it.
/// Whether it is used never changes an answer.
#[derive(Default)]
pub(crate) struct AreaIndex {
    partition: OnceLock<Partition>,
    moved: Vec<u32>,
    searches: AtomicU32,
    /// The last partition, kept for its memory.
    spare: Mutex<Partition>,
}

impl AreaIndex {
    /// The indices of the bodies whose boxes meet `area`, in order.
    pub fn search(&self, bodies: &[Body], area: Bounds) -> SpareList<u32> {
        let bounds = |index: u32| bodies[index as usize].outer().bounds();
        // This holds a body at any angle, so that turning is no move.
        let loose_bounds = |index: u32| {
            let Body { position, size, .. } = bodies[index as usize];
            Bounds::around(position, Vec2::ONE * (0.71 * size.x.max(size.y)))
        };
        let all = 0..bodies.len() as u32;
        let worth_building = || {
            bodies.len() > FEW_BODIES
                && self.searches.fetch_add(1, Ordering::Relaxed) >= FEW_QUERIES
        };
        if self.partition.get().is_none() && !worth_building() {
            let mut found = spare_list!(u32);
            found.extend(all.filter(|&index| bounds(index).meets(area)));
            return found;
        }
        let partition = self.partition.get_or_init(|| {
            let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            spare.rebuild(all.map(|index| (index, loose_bounds(index))));
            std::mem::take(&mut spare)
        });
        let mut found = partition.search(area);
        found.extend_from_slice(&self.moved);
        found.retain(|index| bounds(*index).meets(area));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Notes that a body is new, or may have moved or changed size.
    #[inline]
    pub fn note_moved(&mut self, index: usize) {
        if let Some(partition) = self.partition.get() {
            self.moved.push(index as u32);
            // Here, checking the moved in each search comes to cost as much as building anew.
            if self.moved.len() * self.moved.len() > 16 * partition.len() {
                self.forget();
            }
        }
    }

    /// Notes that any body may have moved.
    pub fn forget(&mut self) {
        if let Some(partition) = self.partition.take() {
            self.spare = Mutex::new(partition);
        }
        self.moved.clear();
        self.searches = AtomicU32::new(0);
    }
}
