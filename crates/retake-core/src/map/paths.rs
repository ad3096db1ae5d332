//! Finding a way round the walls.
//!
//! Takes depend on which of several shortest ways is found, so the search is the project's own, and
//! it breaks every tie by a fixed rule.

use super::{Cell, Map, Orientation};
use crate::Vec2;
use smallvec::SmallVec;
use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap};

/// A search gives up after this many cells.
pub(super) const MOST_SEARCHED: u32 = 1 << 20;
const KEPT_CELLS: usize = 8192;
/// The cost of a step to a cell that shares a side, and to one that shares only a corner.
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

impl Map {
    /// The cells of the map that share a side with one: six on a hexagonal map, and otherwise four.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let extent = self.0.extent;
        self.0.grid.neighbors(cell).into_iter().filter(move |&other| extent.contains(other))
    }

    /// A shortest way round the walls, as the centres of the cells to go through. It leaves out the
    /// cell that `from` is in, and ends with the one that `to` is in.
    ///
    /// On orthogonal and isometric maps it goes diagonally where that cuts no corner, so a body up
    /// to the size of a cell can follow it. It is `None` if there is no way inside the map.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.cell_at(from), self.cell_at(to));
        if !self.contains(start) || !self.is_free(goal) {
            return None;
        }
        thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
        // Taken out, since a game's own rule for walls could ask for a path.
        let mut search = SEARCH.take();
        let cells = search.run(self, start, goal).then(|| search.way_back(goal, start));
        let path = cells.map(|cells| Vec::from_iter(cells.map(|cell| self.center_of(cell))));
        SEARCH.set(search);
        let mut path = path?;
        path.reverse();
        Some(path)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_wall(cell)
    }

    fn has_diagonals(&self) -> bool {
        matches!(self.orientation(), Orientation::Orthogonal | Orientation::Isometric)
    }

    fn steps_from(
        &self,
        cell: Cell,
        mut is_free: impl FnMut(Cell) -> bool,
    ) -> SmallVec<[(Cell, u32); 8]> {
        let sides = self.neighbors(cell).filter(|&side| is_free(side));
        let mut steps: SmallVec<_> = sides.map(|side| (side, STRAIGHT)).collect();
        for (x, y) in
            [(1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().filter(|_| self.has_diagonals())
        {
            let open = |side: Cell| steps.contains(&(side, STRAIGHT));
            if open(cell.moved(x, 0)) && open(cell.moved(0, y)) && is_free(cell.moved(x, y)) {
                steps.push((cell.moved(x, y), DIAGONAL));
            }
        }
        steps
    }

    fn least_cost(&self, from: Cell, to: Cell) -> u32 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let diagonals = if self.has_diagonals() { across.min(down) } else { 0 };
        STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * diagonals
    }
}

/// The working memory of A*.
#[derive(Default)]
struct Search {
    /// The least that a whole way through a cell can cost, the least that is left, and the cell.
    open: BinaryHeap<Reverse<(u32, u32, Cell)>>,
    /// The cost of the best way to each cell so far, and the cell before it on that way.
    reached: foldhash::HashMap<Cell, (u32, Cell)>,
    /// Each cell is asked about by up to eight others, and walls are slow to work out.
    free: foldhash::HashMap<Cell, bool>,
}

impl Search {
    fn run(&mut self, map: &Map, start: Cell, goal: Cell) -> bool {
        self.open.clear();
        self.reached.clear();
        self.free.clear();
        // Clearing takes as long as the table is large, so one long search must not slow the rest.
        self.reached.shrink_to(KEPT_CELLS);
        self.free.shrink_to(KEPT_CELLS);
        self.open.push(Reverse((0, 0, start)));
        self.reached.insert(start, (0, start));
        let mut searched = 0;
        while let Some(Reverse((whole, left, cell))) = self.open.pop() {
            let spent = whole - left;
            if cell == goal || searched == MOST_SEARCHED {
                return cell == goal;
            } else if spent > self.reached[&cell].0 {
                continue;
            }
            searched += 1;
            let is_free = |cell| *self.free.entry(cell).or_insert_with(|| map.is_free(cell));
            for (next, cost) in map.steps_from(cell, is_free) {
                let best = self.reached.entry(next).or_insert((u32::MAX, cell));
                if spent + cost < best.0 {
                    *best = (spent + cost, cell);
                    let left = map.least_cost(next, goal);
                    self.open.push(Reverse((best.0 + left, left, next)));
                }
            }
        }
        false
    }

    fn way_back(&self, goal: Cell, start: Cell) -> impl Iterator<Item = Cell> {
        let cells = std::iter::successors(Some(goal), |cell| Some(self.reached[cell].1));
        cells.take_while(move |&cell| cell != start)
    }
}
