//! Giving rapier the walls that are near its bodies, so that a map's size costs nothing.

use super::{Engine, Sets, Space, rapier, shapes, twins::Role};
use crate::collide::{Piece, Wall, Walls};
use crate::geometry::{Bounds, Cell, CellRange};
use crate::physics::solids::edges_of;
use crate::{Checksum, Edge, Rect, Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Walls are loaded in squares with this side, in pixels.
const BLOCK: f32 = 64.0;
/// In pixels. A body can be thrown this far in a tick from rest, and still find its walls loaded.
const MARGIN: f32 = 32.0;
/// A body so large or fast that it needs more blocks has its area loaded in one go.
const MOST_BLOCKS: u64 = 4096;

/// What a collider that belongs to no body is.
#[derive(Clone, Copy)]
pub(super) enum Fixture {
    Wall,
    OneWay,
    Edge,
}

#[derive(Clone, Default)]
pub(super) struct LoadedWalls {
    pub is_stale: bool,
    /// It seldom changes, so snapshots share it.
    index: Arc<WallIndex>,
    /// How many blocks were needed when those that were not were last dropped.
    needed: usize,
    edges: Option<(Rect, [rapier::ColliderHandle; 4])>,
}

#[derive(Clone, Default)]
struct WallIndex {
    blocks: BTreeSet<Cell>,
    /// By a summary of the wall's shape.
    colliders: BTreeMap<u64, rapier::ColliderHandle>,
    /// By the index of the collider.
    fixtures: BTreeMap<u32, Fixture>,
}

impl LoadedWalls {
    pub fn fixture(&self, collider: rapier::ColliderHandle) -> Option<Fixture> {
        self.index.fixtures.get(&collider.into_raw_parts().0).copied()
    }
}

impl WallIndex {
    fn add(
        &mut self,
        piece: &Piece,
        fixture: Fixture,
        sets: &mut Sets,
    ) -> Option<rapier::ColliderHandle> {
        let hooks =
            rapier::ActiveHooks::FILTER_CONTACT_PAIRS | rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS;
        let handle = sets.colliders.insert(shapes::collider(piece)?.active_hooks(hooks));
        self.fixtures.insert(handle.into_raw_parts().0, fixture);
        Some(handle)
    }

    fn remove(&mut self, handle: rapier::ColliderHandle, sets: &mut Sets) {
        self.fixtures.remove(&handle.into_raw_parts().0);
        sets.remove_collider(handle);
    }

    /// Loads the walls in an area. Those that are among the `old` ones are kept as they are, so that
    /// what rests on them sleeps on.
    fn load(
        &mut self,
        area: Bounds,
        walls: &dyn Walls,
        old: &mut BTreeMap<u64, rapier::ColliderHandle>,
        sets: &mut Sets,
    ) {
        walls.each_drawn_wall(area, &mut |shape| {
            let (piece, one_way) = (*shape.piece, shape.wall == Wall::OneWay);
            let key =
                Checksum::new().add(&piece.corners()[..]).add(piece.radius()).add(one_way).finish();
            if !self.colliders.contains_key(&key) {
                let fixture = if one_way { Fixture::OneWay } else { Fixture::Wall };
                let handle = old.remove(&key).or_else(|| self.add(&piece, fixture, sets));
                self.colliders.extend(handle.map(|handle| (key, handle)));
            }
        });
    }
}

fn area_of(blocks: CellRange) -> Bounds {
    let corner = |cell: Cell| vec2(cell.x as f32, cell.y as f32) * BLOCK;
    Bounds { min: corner(blocks.first), max: corner(blocks.last.moved(1, 1)) }
}

impl Engine {
    pub(super) fn match_walls(&mut self, space: &Space, walls: Option<&dyn Walls>, dt: f32) {
        self.match_edges(space);
        let Some(walls) = walls else { return };
        let LoadedWalls { is_stale, index, needed, .. } = &mut self.walls;
        let starts_anew = std::mem::take(is_stale) || index.blocks.len() > 2 * *needed + 64;
        let mut old = BTreeMap::new();
        if starts_anew {
            let index = Arc::make_mut(index);
            (old, index.blocks) = (std::mem::take(&mut index.colliders), BTreeSet::new());
        }
        for twin in
            self.twins.iter_mut().filter(|it| matches!(it.role, Role::Rigid | Role::Dynamic))
        {
            let body = &space.bodies[twin.slot as usize];
            let reach = (body.size.length() / 2.0 + MARGIN) * Vec2::ONE + body.velocity.abs() * dt;
            let area = Bounds::around(body.position, reach);
            if !starts_anew && twin.covered.union(area) == twin.covered {
                continue;
            }
            let block = |at: Vec2| {
                let [x, y] =
                    [at.x, at.y].map(|it| ((it / BLOCK).floor() as i32).clamp(-1 << 28, 1 << 28));
                Cell::new(x, y)
            };
            let blocks = CellRange { first: block(area.min), last: block(area.max) };
            twin.covered = area_of(blocks);
            if blocks.area() > MOST_BLOCKS {
                Arc::make_mut(index).load(twin.covered, walls, &mut old, &mut self.sets);
                continue;
            }
            for block in blocks.cells() {
                if !index.blocks.contains(&block) {
                    let (index, area) =
                        (Arc::make_mut(index), area_of(CellRange::new(block, [1, 1])));
                    index.blocks.insert(block);
                    index.load(area, walls, &mut old, &mut self.sets);
                }
            }
        }
        if starts_anew {
            *needed = index.blocks.len();
            old.into_values()
                .for_each(|handle| Arc::make_mut(index).remove(handle, &mut self.sets));
        }
    }

    /// The world's edges are walls while any body stops at them.
    fn match_edges(&mut self, space: &Space) {
        let stops =
            |slot: u32| matches!(space.bodies[slot as usize].edge, Edge::Stop | Edge::Bounce);
        let wanted = self.twins.iter().any(|twin| twin.role == Role::Rigid && stops(twin.slot));
        let (LoadedWalls { index, edges, .. }, sets) = (&mut self.walls, &mut self.sets);
        if let Some((_, old)) = edges.take_if(|(bounds, _)| !wanted || *bounds != space.bounds) {
            old.into_iter().for_each(|handle| Arc::make_mut(index).remove(handle, sets));
        }
        if wanted && edges.is_none() {
            let handles = edges_of(space.bounds).map(|hull| {
                let handle = Arc::make_mut(index).add(&hull.piece(), Fixture::Edge, sets);
                handle.expect("a box has a collider")
            });
            *edges = Some((space.bounds, handles));
        }
    }
}
