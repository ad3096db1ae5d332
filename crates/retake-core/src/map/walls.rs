//! What counts as a wall, and finding the walls in an area.

use super::edit::check_reach;
use super::layer::Layer;
use super::{Cell, Map, MapData, Properties, Tile, outline::block, store::CellStore};
use crate::collide::{Hull, Partition, Wall, WallShape, Walls};
use crate::geometry::Bounds;
use crate::{Rect, Vec2};
use retake_tiled::FLIPS;
use std::sync::Arc;

/// A wall must reach this far into a cell to count as being in it.
const GRAZE: f32 = 0.25;

type Rule = dyn Fn(&str, &Tile) -> Wall + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct WallData {
    /// A `Wall`'s number where the game has set one.
    pub changed: CellStore,
    pub rule: Option<Arc<Rule>>,
    pub of_objects: Arc<ObjectWalls>,
}

#[derive(Default)]
pub(crate) struct ObjectWalls {
    /// Each with the place of its object in the map.
    pub pieces: Vec<(Hull, Wall, u32)>,
    pub partition: Partition,
}

impl Wall {
    /// What the properties `solid` and `one_way` say, if anything.
    pub(crate) fn of_properties(properties: &Properties) -> Option<Self> {
        let says = |name| properties.boolean(name) == Some(true);
        if ["one_way", "oneway", "one-way", "one way"].into_iter().any(says) {
            return Some(Self::OneWay);
        }
        properties.boolean("solid").map(|solid| if solid { Self::Solid } else { Self::Open })
    }

    /// Of a layer's setting and that of something on it, the less solid counts.
    pub(crate) fn combined(layer: Option<Self>, own: Option<Self>, has_shapes: bool) -> Self {
        let unsaid = if has_shapes { Self::Solid } else { Self::Open };
        layer.into_iter().chain(own).min().unwrap_or(unsaid)
    }

    #[inline]
    pub(crate) fn of_tile(layer: Option<Self>, tile: &Tile) -> Self {
        Self::combined(layer, tile.kind.wall, !tile.kind.shapes.is_empty())
    }

    fn from_number(number: u32) -> Option<Self> {
        [Self::Open, Self::OneWay, Self::Solid].into_iter().find(|&wall| wall as u32 == number)
    }
}

impl Map {
    /// The most solid wall that is in a cell, even in part of it.
    pub fn wall(&self, cell: Cell) -> Wall {
        let map = &*self.0;
        if let Some(wall) = Wall::from_number(map.walls.changed.get(cell)) {
            return wall;
        }
        let (area, mut most) = (map.grid.box_of(cell), Wall::Open);
        if map.grid.is_orthogonal() {
            self.each_wall(Bounds::from(area).grown(-GRAZE), &mut |piece| {
                most = most.max(piece.wall)
            });
            return most;
        }
        map.each_object_wall(Bounds::of([area.center()]), |_, wall| most = most.max(wall));
        let tiles = map.layers.iter().filter_map(|layer| {
            Some(map.wall_of(layer, map.tile_of(layer.tiles()?.store.get(cell))?))
        });
        tiles.fold(most, Wall::max)
    }

    /// Whether a cell has a [solid](Wall::Solid) wall in it.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.wall(cell) == Wall::Solid
    }

    /// Makes a whole cell a wall, or opens it, whatever its tiles are. It looks no different.
    /// `None` leaves it to the tiles again.
    ///
    /// # Panics
    /// If the cell is more than 65,536 from (0, 0).
    #[track_caller]
    pub fn set_wall(&mut self, cell: Cell, wall: impl Into<Option<Wall>>) {
        check_reach(cell);
        self.edit().walls.changed.set(cell, wall.into().map_or(0, |wall| wall as u32));
    }

    /// Replaces the rule for which tiles are walls. It is given a layer's name and a tile on it.
    /// A wall has its tile's collision shapes, or else fills its cell.
    pub fn set_wall_rule(&mut self, rule: impl Fn(&str, &Tile) -> Wall + Send + Sync + 'static) {
        self.edit().walls.rule = Some(Arc::new(rule));
    }

    /// The boxes of the walls that bodies meet in an area of the world.
    #[doc(hidden)]
    pub fn walls_in(&self, area: Rect) -> Vec<(Rect, Wall)> {
        let mut found = Vec::new();
        self.each_wall(area.into(), &mut |WallShape { hull, wall, .. }| {
            found.push((Rect::centered(hull.center, hull.reach() * 2.0), wall));
        });
        found
    }
}

/// Only an orthogonal map has any.
impl Walls for Map {
    fn each_wall(&self, area: Bounds, visit: &mut dyn FnMut(WallShape)) {
        let map @ MapData { grid, walls, .. } = &*self.0;
        if !grid.is_orthogonal() {
            return;
        }
        let mut changed = walls.changed.cursor();
        let mut offer = |cell: Cell, hull: Hull, wall: Wall| {
            if wall != Wall::Open && hull.bounds().meets(area) {
                visit(WallShape { cell, hull, wall });
            }
        };
        for cell in grid.span_of(area).within(walls.changed.used).cells() {
            if let Some(wall) = Wall::from_number(changed.get(cell)) {
                offer(cell, block(grid.box_of(cell).into()), wall);
            }
        }
        for layer in &map.layers {
            let tiles = layer.tiles().filter(|tiles| tiles.has_walls || walls.rule.is_some());
            let Some(tiles) = tiles else { continue };
            let own = Bounds { min: area.min - layer.offset, max: area.max - layer.offset };
            let mut cursor = tiles.store.cursor();
            for cell in grid.span_of(tiles.reaching(own)).within(tiles.store.used).cells() {
                let value = cursor.get(cell);
                let Some(tile) = map.tile_of(value).filter(|_| changed.get(cell) == 0) else {
                    continue;
                };
                let (wall, place) =
                    (map.wall_of(layer, tile), grid.box_of(cell).moved(layer.offset));
                if tile.kind.shapes.is_empty() {
                    offer(cell, block(place.into()), wall);
                } else {
                    let placement = tile.kind.place_in_cell(place, value & FLIPS);
                    tile.kind.shapes_at(placement).for_each(|hull| offer(cell, hull, wall));
                }
            }
        }
        map.each_object_wall(area, |hull, wall| {
            let shared = grid.span_of(hull.bounds().intersection(area));
            if shared.within(walls.changed.used).cells().all(|cell| changed.get(cell) == 0) {
                return offer(grid.cell_at(nearest_inside(hull, area)), hull, wall);
            }
            // Cut into cells, so that the game's changes make holes in it.
            for cell in shared.within(map.extent).cells().filter(|&cell| changed.get(cell) == 0) {
                let part = hull.bounds().intersection(grid.box_of(cell).into());
                if part.size().x > 0.0 && part.size().y > 0.0 {
                    offer(cell, block(part), wall);
                }
            }
        });
    }
}

impl MapData {
    #[inline]
    fn wall_of(&self, layer: &Layer, tile: &Tile) -> Wall {
        match &self.walls.rule {
            Some(rule) => rule(&layer.name, tile),
            None => Wall::of_tile(layer.wall, tile),
        }
    }

    fn each_object_wall(&self, area: Bounds, mut visit: impl FnMut(Hull, Wall)) {
        let ObjectWalls { pieces, partition } = &*self.walls.of_objects;
        for place in partition.search(area).into_items() {
            let (hull, wall, object) = pieces[place as usize];
            if !self.spawned.contains(&object) {
                visit(hull, wall);
            }
        }
    }
}

/// The point inside a shape's box that is nearest to the middle of an area.
fn nearest_inside(hull: Hull, area: Bounds) -> Vec2 {
    let inside = hull.bounds().grown(-GRAZE);
    ((area.min + area.max) / 2.0).max(inside.min).min(inside.max)
}
