//! Where cells lie in the world, to the pixel as Tiled has them.

use crate::geometry::{Bounds, Cell, CellRange};
use crate::{Rect, Vec2, vec2};
use retake_tiled::{Orientation as Layout, Stagger};
use smallvec::SmallVec;

/// The shape of a map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    Orthogonal,
    /// Diamonds that make up a diamond.
    Isometric,
    /// Diamonds in shifted rows or columns.
    Staggered,
    /// Hexagons.
    Hexagonal,
}

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    layout: Layout,
    pub cell_size: Vec2,
    /// Where the top corner of an isometric map's first cell is.
    apex: f32,
    /// Whether an orthogonal map is drawn from right to left, and from the bottom up.
    backward: [bool; 2],
}

/// A staggered or hexagonal map, seen with its axes swapped if need be so that rows are shifted.
#[derive(Clone, Copy)]
struct Staggered {
    stagger: Stagger,
    size: Vec2,
    /// The height of a cell's pointed end, and from one row to the next.
    tip: f32,
    pitch: f32,
}

/// Rounds down, to a number that can be added to another without overflow.
#[inline]
fn floor(value: f32) -> i32 {
    // `f32::floor` is a call on older processors.
    let cut = value as i32;
    cut.saturating_sub(i32::from(cut as f32 > value)).clamp(-1 << 28, 1 << 28)
}

fn point(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

impl Staggered {
    fn swap(self, point: Vec2) -> Vec2 {
        if self.stagger.columns { vec2(point.y, point.x) } else { point }
    }

    fn swap_cell(self, cell: Cell) -> Cell {
        if self.stagger.columns { Cell::new(cell.y, cell.x) } else { cell }
    }

    fn is_shifted(self, row: i32) -> bool {
        (row & 1 == 0) == self.stagger.even
    }

    fn corner(self, cell: Cell) -> Vec2 {
        let shift = if self.is_shifted(cell.y) { self.size.x / 2.0 } else { 0.0 };
        point(cell) * vec2(self.size.x, self.pitch) + vec2(shift, 0.0)
    }

    fn cell_at(self, at: Vec2) -> Cell {
        let (row, half) = (floor(at.y / self.pitch), self.size / 2.0);
        let [upper, lower] = [row - 1, row].map(|row| {
            Cell::new(floor((at.x - self.corner(Cell::new(0, row)).x) / self.size.x), row)
        });
        let off = (at - self.corner(lower) - half).abs();
        let in_tip = at.y < self.corner(lower).y + self.tip;
        if in_tip && off.y + off.x * self.tip / half.x > half.y { upper } else { lower }
    }
}

impl Grid {
    pub fn new(layout: Layout, [width, height]: [i32; 2], rows: i32, backward: [bool; 2]) -> Self {
        let side = |side: i32| match layout {
            Layout::Staggered(_) | Layout::Hexagonal(..) => (side & !1).max(2) as f32,
            _ => side as f32,
        };
        let (cell_size, apex) = (vec2(side(width), side(height)), (rows * width / 2) as f32);
        Self { layout, cell_size, apex, backward }
    }

    pub fn orientation(&self) -> Orientation {
        match self.layout {
            Layout::Orthogonal => Orientation::Orthogonal,
            Layout::Isometric => Orientation::Isometric,
            Layout::Staggered(_) => Orientation::Staggered,
            Layout::Hexagonal(..) => Orientation::Hexagonal,
        }
    }

    #[inline]
    pub fn is_orthogonal(&self) -> bool {
        matches!(self.layout, Layout::Orthogonal)
    }

    #[inline]
    fn staggered(&self) -> Option<Staggered> {
        let (stagger, side) = match self.layout {
            Layout::Staggered(stagger) => (stagger, 0.0),
            Layout::Hexagonal(stagger, side) => (stagger, side as f32),
            _ => return None,
        };
        let Vec2 { x, y } = self.cell_size;
        let size = if stagger.columns { vec2(y, x) } else { vec2(x, y) };
        let tip = ((size.y - side) / 2.0).trunc();
        Some(Staggered { stagger, size, tip, pitch: tip + side })
    }

    /// The box around a cell.
    #[inline]
    pub fn box_of(&self, cell: Cell) -> Rect {
        let size = self.cell_size;
        let corner = match self.staggered() {
            Some(staggered) => staggered.swap(staggered.corner(staggered.swap_cell(cell))),
            None if self.is_orthogonal() => point(cell) * size,
            None => self.project(point(cell) * size.y) - vec2((size.x / 2.0).floor(), 0.0),
        };
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// From an object's coordinates to the world's. They differ only on isometric maps.
    #[inline]
    pub fn project(&self, at: Vec2) -> Vec2 {
        let (size, cells) = (self.cell_size, at / self.cell_size.y);
        match self.layout {
            Layout::Isometric => {
                vec2(cells.x - cells.y, cells.x + cells.y) * size / 2.0 + vec2(self.apex, 0.0)
            }
            _ => at,
        }
    }

    #[inline]
    pub fn cell_at(&self, at: Vec2) -> Cell {
        let cells = match self.staggered() {
            Some(staggered) => return staggered.swap_cell(staggered.cell_at(staggered.swap(at))),
            None if self.is_orthogonal() => at / self.cell_size,
            None => {
                let cells = (at - vec2(self.apex, 0.0)) / self.cell_size;
                vec2(cells.y + cells.x, cells.y - cells.x)
            }
        };
        Cell::new(floor(cells.x), floor(cells.y))
    }

    /// Clockwise.
    pub fn corners_of(&self, cell: Cell) -> SmallVec<[Vec2; 6]> {
        let area = self.box_of(cell);
        if self.is_orthogonal() {
            return SmallVec::from_slice(&Bounds::from(area).corners());
        }
        let (stagger, size) = (Stagger { columns: false, even: false }, self.cell_size);
        let diamond = Staggered { stagger, size, tip: size.y / 2.0, pitch: size.y / 2.0 };
        let staggered @ Staggered { size, tip, .. } = self.staggered().unwrap_or(diamond);
        let (middle, low) = (size.x / 2.0, size.y - tip);
        let corners =
            [[middle, 0.0], [size.x, tip], [size.x, low], [middle, size.y], [0.0, low], [0.0, tip]];
        let mut corners =
            SmallVec::from(corners.map(|at| area.top_left() + staggered.swap(at.into())));
        corners.dedup();
        if staggered.stagger.columns {
            corners.reverse();
        }
        corners
    }

    pub fn bounds_of(&self, span: CellRange) -> Rect {
        let CellRange { first, last } = span;
        let corners = [first, last, Cell::new(first.x, last.y), Cell::new(last.x, first.y)];
        let beside = corners.into_iter().flat_map(|at| [at, at.moved(0, 1), at.moved(1, 0)]);
        let boxes = beside.filter(|&cell| span.contains(cell)).map(|cell| self.box_of(cell));
        let all = boxes.map(Bounds::from).reduce(Bounds::union).unwrap_or_default();
        Rect::between(all.min, all.max)
    }

    /// The cells that share a side with one.
    pub fn neighbors(&self, cell: Cell) -> SmallVec<[Cell; 8]> {
        let Some(staggered) = self.staggered() else {
            return [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .iter()
                .map(|&(x, y)| cell.moved(x, y))
                .collect();
        };
        let cell = staggered.swap_cell(cell);
        let lean = if staggered.is_shifted(cell.y) { 1 } else { -1 };
        let steps = [(0, -1), (lean, -1), (0, 1), (lean, 1), (-1, 0), (1, 0)];
        let sides = if matches!(self.layout, Layout::Hexagonal(..)) { 6 } else { 4 };
        steps[..sides].iter().map(|&(x, y)| staggered.swap_cell(cell.moved(x, y))).collect()
    }

    /// Around the cells whose boxes meet an area.
    #[inline]
    pub fn span_of(&self, area: Bounds) -> CellRange {
        if self.is_orthogonal() {
            return CellRange { first: self.cell_at(area.min), last: self.cell_at(area.max) };
        }
        let around = |corner| CellRange::new(self.cell_at(corner).moved(-1, -1), [3, 3]);
        area.corners().into_iter().map(around).fold(CellRange::EMPTY, CellRange::union)
    }

    /// Visits the cells of `span` in the order they are drawn. It may skip those outside `area`.
    #[inline]
    pub fn paint_order(&self, span: CellRange, area: Bounds, mut visit: impl FnMut(Cell)) {
        let CellRange { first, last } = span;
        if self.layout == Layout::Isometric {
            let [low, high] = [area.min, area.max]
                .map(|corner| (corner - vec2(self.apex, 0.0)) / self.cell_size * 2.0);
            // Along a line of the screen, x + y is constant and x - y grows.
            let lines =
                (floor(low.y) - 2).max(first.x + first.y)..=floor(high.y).min(last.x + last.y);
            for sum in lines {
                let from = ((sum + floor(low.x) - 1) >> 1).max(first.x).max(sum - last.y);
                let to = ((sum + floor(high.x) + 2) >> 1).min(last.x).min(sum - first.y);
                (from..=to).for_each(|x| visit(Cell::new(x, sum - x)));
            }
        } else if let Some(staggered) =
            self.staggered().filter(|staggered| staggered.stagger.columns)
        {
            let high = first.x + i32::from(staggered.is_shifted(first.x));
            let low = first.x + i32::from(!staggered.is_shifted(first.x));
            for y in first.y..=last.y {
                let columns = (high..=last.x).step_by(2).chain((low..=last.x).step_by(2));
                columns.for_each(|x| visit(Cell::new(x, y)));
            }
        } else {
            let [leftward, upward] = self.backward.map(|backward| backward && self.is_orthogonal());
            for row in 0..span.rows() {
                let y = if upward { last.y - row } else { first.y + row };
                for column in 0..span.columns() {
                    visit(Cell::new(if leftward { last.x - column } else { first.x + column }, y));
                }
            }
        }
    }
}
