//! The pictures of an LDtk layer, which can be stacked, faded and off the grid.

use super::{Cell, store::CellStore};
use crate::Rect;
use crate::collide::Partition;
use std::sync::Arc;

/// One tile's picture, as the editor placed it.
pub(crate) struct Stamp {
    /// The cell that it goes with when that is changed.
    pub cell: Cell,
    /// As in a cell: a place in the palette, and flips.
    pub value: u32,
    pub area: Rect,
    pub opacity: f32,
}

pub(crate) struct Placed {
    /// From back to front.
    pub all: Vec<Stamp>,
    pub partition: Partition,
    /// The layer's cells as they were loaded.
    cells: CellStore,
}

/// What a layer shows in place of its cells' own tiles, until a cell is changed.
#[derive(Clone)]
pub(crate) struct Stamps {
    pub placed: Arc<Placed>,
    /// 1 where a cell has been changed.
    pub replaced: CellStore,
}

impl Stamps {
    pub fn new(all: Vec<Stamp>, cells: CellStore) -> Self {
        let mut partition = Partition::default();
        partition.rebuild((0..).zip(all.iter().map(|stamp| stamp.area.into())));
        Self { placed: Arc::new(Placed { all, partition, cells }), replaced: CellStore::default() }
    }

    /// Hides a cell's stamps, or shows them again if it is given back the tile that it had.
    pub fn note_change(&mut self, cell: Cell, value: u32) {
        let is_restored = value != 0 && value == self.placed.cells.get(cell);
        self.replaced.set(cell, u32::from(!is_restored));
    }
}
