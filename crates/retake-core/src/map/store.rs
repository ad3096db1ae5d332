//! A number for each cell, in chunks that snapshots share until one is changed.

use crate::geometry::{Cell, CellRange};
use crate::random::mix;
use crate::weight::Part;
use std::{collections::BTreeMap, sync::Arc};

const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;

type Chunk = [u32; (SIDE * SIDE) as usize];
type Row = BTreeMap<i32, Arc<Chunk>>;

static BLANK: Chunk = [0; _];

/// Cells start as 0, and those take no memory.
#[derive(Clone)]
pub(crate) struct CellStore {
    /// In two levels, so that a change copies a row's pointers and not the whole map's.
    rows: Arc<BTreeMap<i32, Arc<Row>>>,
    /// Around every cell that has been other than 0.
    pub used: CellRange,
    changes: u64,
}

/// Reads cells, quickest when each is near the last.
pub(crate) struct Cursor<'a> {
    store: &'a CellStore,
    key: Option<Cell>,
    chunk: &'a Chunk,
}

/// Which chunk a cell is in, and its place there.
#[inline]
fn locate(Cell { x, y }: Cell) -> (Cell, usize) {
    (Cell::new(x >> SHIFT, y >> SHIFT), ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize)
}

impl Default for CellStore {
    fn default() -> Self {
        Self { rows: Arc::default(), used: CellRange::EMPTY, changes: 0 }
    }
}

impl CellStore {
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { store: self, key: None, chunk: &BLANK }
    }

    pub fn get(&self, cell: Cell) -> u32 {
        self.cursor().get(cell)
    }

    pub fn set(&mut self, cell: Cell, value: u32) {
        let old = self.get(cell);
        if old != value {
            let place = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
            let mark = |value: u32| mix(mix(place) ^ u64::from(value));
            self.changes ^= mark(old) ^ mark(value);
            self.load_row(cell, &[value]);
        }
    }

    /// Writes cells from `start` rightward, as they were in the file and not as a change.
    pub fn load_row(&mut self, mut start: Cell, mut values: &[u32]) {
        while !values.is_empty() {
            let (key, at) = locate(start);
            let part;
            (part, values) = values.split_at(values.len().min(SIDE as usize - at % SIDE as usize));
            let filled = part.iter().position(|&value| value != 0);
            if let Some((first, last)) = filled.zip(part.iter().rposition(|&value| value != 0)) {
                let [first, last] = [first, last].map(|column| start.moved(column as i32, 0));
                self.used = self.used.union(CellRange { first, last });
            }
            if filled.is_some() || self.chunk(key).is_some() {
                let row = Arc::make_mut(Arc::make_mut(&mut self.rows).entry(key.y).or_default());
                let chunk = Arc::make_mut(row.entry(key.x).or_insert_with(|| Arc::new(BLANK)));
                chunk[at..at + part.len()].copy_from_slice(part);
            }
            start = start.moved(part.len() as i32, 0);
        }
    }

    pub fn part(&self) -> &dyn Part {
        &*self.rows
    }

    /// A summary of how it differs from what was loaded, whatever order that came about in.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    fn chunk(&self, key: Cell) -> Option<&Arc<Chunk>> {
        self.rows.get(&key.y)?.get(&key.x)
    }
}

impl Cursor<'_> {
    #[inline]
    pub fn get(&mut self, cell: Cell) -> u32 {
        let (key, at) = locate(cell);
        if self.key != Some(key) {
            (self.key, self.chunk) = (Some(key), self.store.chunk(key).map_or(&BLANK, |own| own));
        }
        self.chunk[at]
    }
}
