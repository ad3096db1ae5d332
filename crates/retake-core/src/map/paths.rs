//! Finding a way round the walls.

use super::{Cell, Map, Orientation};
use crate::Vec2;
use pathfinding::directed::astar::astar;
use smallvec::SmallVec;

/// A search gives up after this many cells.
const MOST_SEARCHED: u32 = 1 << 20;
/// The cost of a step to a cell that shares a side, and to one that shares only a corner.
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

impl Map {
    /// The cells of the map that share a side with one: six on a hexagonal map, and otherwise four.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.0.grid;
        self.0.lattice.neighbors(cell).into_iter().filter(move |&other| grid.contains(other))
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
        let mut searched = 0;
        let steps = |&cell: &Cell| {
            searched += 1;
            if searched <= MOST_SEARCHED { self.steps_from(cell) } else { SmallVec::new() }
        };
        let (cells, _) =
            astar(&start, steps, |&cell| self.least_cost(cell, goal), |&at| at == goal)?;
        Some(cells[1..].iter().map(|&cell| self.center_of(cell)).collect())
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_wall(cell)
    }

    fn has_diagonals(&self) -> bool {
        matches!(self.orientation(), Orientation::Orthogonal | Orientation::Isometric)
    }

    fn steps_from(&self, cell: Cell) -> SmallVec<[(Cell, u32); 8]> {
        let sides = self.neighbors(cell).filter(|&side| !self.is_wall(side));
        let mut steps: SmallVec<_> = sides.map(|side| (side, STRAIGHT)).collect();
        for (x, y) in
            [(1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().filter(|_| self.has_diagonals())
        {
            let open = |side: Cell| steps.contains(&(side, STRAIGHT));
            if open(cell.moved(x, 0)) && open(cell.moved(0, y)) && self.is_free(cell.moved(x, y)) {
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
