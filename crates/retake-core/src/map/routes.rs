//! Ways for a body of some size, over tiles that cost more or less: one path, or all at once.
//!
//! A body stops at one *station* in each cell. The search goes outward from the goal, and sweeps the
//! body's box from station to station against the walls' own shapes.

use super::{Cell, Map, Orientation, Tile, Wall, layer::Layer, paths::MOST_SEARCHED};
use crate::collide::{Hull, Piece, Walls};
use crate::geometry::{Bounds, CellRange};
use crate::scratch::{SpareList, spare_list};
use crate::{Vec2, vec2};
use smallvec::SmallVec;
use std::{cmp::Reverse, collections::BinaryHeap, fmt, sync::Arc};

/// Costs are counted in whole numbers, so that ties are exact. A pixel of plain ground is so many.
const UNITS: f32 = 1024.0;
const CHEAPEST: f32 = 0.01;
const DEAREST: f32 = 1e6;

/// For each station that has been reached: what is left to pay from it, and the next on the way.
type Ways = foldhash::HashMap<Cell, (u64, Cell)>;

/// The way to one goal from everywhere on a map, for a crowd to follow. It is made by
/// [`Map::flow_field`], and knows the map as it was then. Clones share everything.
#[derive(Clone)]
pub struct FlowField {
    stations: Stations,
    goal: Vec2,
    ways: Arc<Ways>,
}

#[derive(Clone)]
struct Stations {
    map: Map,
    half: Vec2,
    /// From a cell's centre. A body that needs an even number of cells stands between two.
    offset: Vec2,
}

impl Tile {
    /// A like tile that costs this much to cross, for [`Map::path_for`] and [`Map::flow_field`].
    /// Plain ground costs 1. In Tiled, it is the number property `cost`.
    pub fn with_cost(self, cost: f32) -> Self {
        self.changed(|kind| kind.cost = Some(cost))
    }
}

impl Map {
    /// The cheapest way for a body of this size, as the places for its centre to go through in
    /// straight lines. The last is as near to `to` as a place in the grid can be.
    ///
    /// It heeds the [costs](Tile::with_cost) of tiles and the true shapes of walls. It is `None` if
    /// there is no way inside the map.
    pub fn path_for(&self, size: Vec2, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let stations = Stations::new(self, size);
        let start = stations.around(from).next()?;
        let ways = stations.search(to, Some(start));
        let cells = std::iter::successors(Some(start), |cell| {
            ways.get(cell).map(|way| way.1).filter(|next| next != cell)
        });
        let mut path: Vec<_> = cells.map(|cell| stations.place(cell)).collect();
        if path.get(1).is_some_and(|&second| stations.can_go(from, second)) {
            path.remove(0);
        }
        ways.contains_key(&start).then_some(path)
    }

    /// The cheapest ways to `goal` for bodies of this size, as [`path_for`](Self::path_for) would
    /// find them. One search serves any number of bodies.
    pub fn flow_field(&self, size: Vec2, goal: Vec2) -> FlowField {
        let stations = Stations::new(self, size);
        FlowField { ways: Arc::new(stations.search(goal, None)), stations, goal }
    }

    /// What the topmost tile in a cell that has a cost says.
    fn cost_of(&self, cell: Cell) -> f32 {
        let layers = self.0.layers.iter().rev().filter_map(Layer::tiles);
        let values = layers.map(|tiles| tiles.store.get(tiles.own_cell(cell, &self.0.grid)));
        let mut costs = values.filter_map(|value| self.0.tile_of(value)?.kind.cost);
        costs.next().map_or(1.0, limited)
    }
}

fn limited(cost: f32) -> f32 {
    if cost.is_nan() { DEAREST } else { cost.clamp(CHEAPEST, DEAREST) }
}

impl FlowField {
    /// The way to head from a place, with length 1. It is zero at the goal, and where there is no
    /// way to it.
    pub fn direction(&self, from: Vec2) -> Vec2 {
        let Self { stations, goal, ways } = self;
        let known = |cell: Cell| Some((cell, ways.get(&cell)?.1));
        let own = known(stations.cell_at(from));
        let Some((cell, next)) = own.or_else(|| stations.around(from).find_map(known)) else {
            return Vec2::ZERO;
        };
        let ahead = if next == cell { *goal } else { stations.place(next) };
        // Off the line between two stations, a corner may be in the way.
        let is_clear = next == cell || stations.can_go(from, ahead);
        from.direction_to(if is_clear { ahead } else { stations.place(cell) })
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "FlowField(to {:?}, from {} cells)", self.goal, self.ways.len())
    }
}

impl Stations {
    fn new(map: &Map, size: Vec2) -> Self {
        let (size, cell) = (size.abs(), map.cell_size());
        let shift = |side: f32, cell: f32| match map.0.grid.is_orthogonal() {
            true if (side / cell).ceil().max(1.0) % 2.0 == 0.0 => cell / 2.0,
            _ => 0.0,
        };
        let offset = vec2(shift(size.x, cell.x), shift(size.y, cell.y));
        Self { map: map.clone(), half: size / 2.0, offset }
    }

    fn place(&self, cell: Cell) -> Vec2 {
        self.map.center_of(cell) + self.offset
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        self.map.cell_at(point - self.offset)
    }

    fn body_at(&self, center: Vec2) -> Piece {
        Hull { center, half: self.half, radius: 0.0 }.piece()
    }

    fn is_on_map(&self, cell: Cell) -> bool {
        let beyond = cell.moved(i32::from(self.offset.x > 0.0), i32::from(self.offset.y > 0.0));
        self.map.contains(cell) && self.map.contains(beyond)
    }

    fn walls_in(&self, area: Bounds) -> SpareList<Piece> {
        let mut walls = spare_list!(Piece);
        self.map.each_drawn_wall(area, &mut |shape| {
            walls.extend((shape.wall == Wall::Solid).then_some(*shape.piece));
        });
        walls
    }

    fn can_go(&self, from: Vec2, to: Vec2) -> bool {
        let body = self.body_at(from);
        let walls = self.walls_in(body.bounds().swept(to - from));
        walls.iter().all(|wall| body.sweep(to - from, wall).is_none())
    }

    /// The stations near a point that have room for the body and are in sight of it, nearest first.
    fn around(&self, point: Vec2) -> impl Iterator<Item = Cell> {
        let reach = (self.half / self.map.cell_size()).min(Vec2::ONE * 32.0);
        let reach =
            reach.x.max(reach.y) as i32 + if self.map.0.grid.is_orthogonal() { 1 } else { 2 };
        let near = CellRange::new(self.cell_at(point).moved(-reach, -reach), [2 * reach + 1; 2]);
        let mut cells: SmallVec<[Cell; 32]> = near.cells().collect();
        let distance = |cell: &Cell| self.place(*cell).distance_to(point);
        cells.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
        let eye = Hull::point(point).piece();
        let is_on_map = point.is_finite() && self.map.contains(self.map.cell_at(point));
        cells.into_iter().filter(move |&cell| {
            let (body, line) = (self.body_at(self.place(cell)), self.place(cell) - point);
            let is_clear = |wall: &Piece| {
                body.overlap(wall).is_none()
                    && eye.overlap(wall).is_none()
                    && eye.first_touch(line, wall).is_none()
            };
            is_on_map
                && self.is_on_map(cell)
                && self.walls_in(body.bounds().union(eye.bounds())).iter().all(is_clear)
        })
    }

    /// The stations that the body can go straight to from one.
    fn steps_from(&self, cell: Cell) -> SmallVec<[Cell; 8]> {
        let mut steps = self.map.0.grid.neighbors(cell);
        if matches!(self.map.orientation(), Orientation::Orthogonal | Orientation::Isometric) {
            steps.extend([(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(x, y)| cell.moved(x, y)));
        }
        let (from, body) = (self.place(cell), self.body_at(self.place(cell)));
        let ends = Bounds::of(steps.iter().map(|&step| self.place(step)));
        let walls = self.walls_in(Bounds { min: ends.min - self.half, max: ends.max + self.half });
        steps.retain(|&mut step| {
            let travel = self.place(step) - from;
            self.is_on_map(step) && walls.iter().all(|wall| body.sweep(travel, wall).is_none())
        });
        steps
    }

    /// A* toward `start`; or with none, Dijkstra's search of all that can be reached.
    fn search(&self, goal: Vec2, start: Option<Cell>) -> Ways {
        let (mut ways, mut open) = (Ways::default(), BinaryHeap::new());
        let costs = || self.map.tiles().iter().filter_map(|tile| tile.kind.cost.map(limited));
        let (has_costs, cheapest) = (costs().next().is_some(), costs().fold(1.0, f32::min));
        let cost_of = |cell: Cell| if has_costs { self.map.cost_of(cell) } else { 1.0 };
        let price = |a: Cell, b: Cell, cost: f32| {
            (self.place(a).distance_to(self.place(b)) * cost * UNITS) as u64
        };
        if let Some(first) = self.around(goal).next() {
            ways.insert(first, (0, first));
            open.push(Reverse((0, 0, first)));
        }
        let mut searched = 0;
        while let Some(Reverse((_, spent, cell))) = open.pop() {
            if Some(cell) == start || searched == MOST_SEARCHED {
                break;
            } else if spent > ways[&cell].0 {
                continue;
            }
            searched += 1;
            let own_cost = cost_of(cell);
            for step in self.steps_from(cell) {
                let total = spent + price(cell, step, (own_cost + cost_of(step)) / 2.0).max(1);
                let best = ways.entry(step).or_insert((u64::MAX, cell));
                if total < best.0 {
                    *best = (total, cell);
                    let left = start.map_or(0, |start| price(step, start, cheapest));
                    open.push(Reverse((total + left, total, step)));
                }
            }
        }
        ways
    }
}
