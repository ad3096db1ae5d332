//! Places on a grid.

use crate::{Checksum, Summable};
use std::ops::{Add, Sub};

/// A place on a map's grid, as Tiled's status bar gives it. It serves for any other grid too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell so many columns and rows further on.
    pub const fn moved(self, columns: i32, rows: i32) -> Self {
        Self::new(self.x.saturating_add(columns), self.y.saturating_add(rows))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, offset: Self) -> Self {
        self.moved(offset.x, offset.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Summable for Cell {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.x).add(self.y);
    }
}

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellRange {
    pub first: Cell,
    pub last: Cell,
}

impl CellRange {
    pub const EMPTY: Self = Self { first: Cell::new(0, 0), last: Cell::new(-1, -1) };

    pub fn new(first: Cell, [columns, rows]: [i32; 2]) -> Self {
        Self { first, last: first.moved(columns - 1, rows - 1) }
    }

    pub fn columns(self) -> i32 {
        (self.last.x - self.first.x + 1).max(0)
    }

    pub fn rows(self) -> i32 {
        (self.last.y - self.first.y + 1).max(0)
    }

    pub fn area(self) -> u64 {
        self.columns() as u64 * self.rows() as u64
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub fn union(self, other: Self) -> Self {
        match (self.area(), other.area()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self {
                first: Cell::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
                last: Cell::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
            },
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            first: Cell::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y)),
            last: Cell::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y)),
        }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }
}
