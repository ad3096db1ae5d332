//! What counts as a wall, and finding the walls in an area.

use super::edit::check_reach;
use super::grid::Grid;
use super::layer::{Layer, Tiles};
use super::outline::{Form, block};
use super::{Cell, Map, MapData, Orientation, Properties, Tile, store::CellStore};
use crate::collide::{Convex, Hull, Partition, Piece, Wall, WallShape, Walls};
use crate::geometry::{Bounds, CellRange};
use crate::{Rect, Vec2};
use retake_tiled::{FLIP_DIAGONAL, FLIPS, TURN_120};
use std::{f32::consts::FRAC_PI_3, sync::Arc};

/// A wall must reach this far into a cell to count as being in it.
const GRAZE: f32 = 0.25;

type Rule = dyn Fn(&str, &Tile) -> Wall + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct WallData {
    /// A `Wall`'s number where the game has set one.
    pub changed: CellStore,
    pub rule: Option<Arc<Rule>>,
    pub of_objects: Arc<ObjectWalls>,
    /// Whether Tiled's slopes are met as they were drawn, and not as steps.
    pub smooth: bool,
}

#[derive(Default)]
pub(crate) struct ObjectWalls {
    /// Each with the place of its object in the map.
    pub pieces: Vec<(Piece, Form, Wall, u32)>,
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
        let mut note = |area: Bounds, piece: &Piece, wall: Wall| {
            let is_upright = matches!(piece, Piece::Upright(_));
            if is_upright || block(area).piece().gap_to(piece).distance <= 0.0 {
                most = most.max(wall);
            }
        };
        if map.grid.is_orthogonal() {
            let area = Bounds::from(area).grown(-GRAZE);
            self.each_wall(area, &mut |shape| note(area, shape.piece, shape.wall));
            return most;
        }
        let middle = Bounds::of([area.center()]);
        map.each_object_wall(middle, map.walls.smooth, |piece, wall| note(middle, piece, wall));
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

    /// The outlines of the walls in an area of the world.
    #[doc(hidden)]
    pub fn walls_in(&self, area: Rect) -> Vec<(Vec<Vec2>, Wall)> {
        let mut found = Vec::new();
        self.each_drawn_wall(area.into(), &mut |WallShape { piece, wall, .. }| {
            found.push((piece.outline().into_vec(), wall));
        });
        found
    }
}

impl Walls for Map {
    fn each_wall(&self, area: Bounds, visit: &mut dyn FnMut(WallShape)) {
        self.0.each_wall(area, self.0.walls.smooth || !self.0.grid.is_orthogonal(), visit);
    }

    fn each_drawn_wall(&self, area: Bounds, visit: &mut dyn FnMut(WallShape)) {
        self.0.each_wall(area, true, visit);
    }
}

impl MapData {
    fn each_wall(&self, area: Bounds, smooth: bool, visit: &mut dyn FnMut(WallShape)) {
        let Self { grid, walls, .. } = self;
        let mut changed = walls.changed.cursor();
        let mut offer = |cell: Cell, piece: &Piece, wall: Wall| {
            if wall != Wall::Open && piece.bounds().meets(area) {
                visit(WallShape { cell, piece, wall });
            }
        };
        if walls.changed.used != CellRange::EMPTY {
            for cell in grid.span_of(area).within(walls.changed.used).cells() {
                if let Some(wall) = Wall::from_number(changed.get(cell)) {
                    offer(cell, &self.whole(cell, Vec2::ZERO), wall);
                }
            }
        }
        for layer in &self.layers {
            let tiles = layer.tiles().filter(|tiles| tiles.has_walls || walls.rule.is_some());
            let Some(tiles) = tiles else { continue };
            let own = Bounds { min: area.min - layer.offset, max: area.max - layer.offset };
            if let Some(grid) = &tiles.grid {
                self.each_wall_off_grid((layer, tiles, grid), (area, own), smooth, &mut offer);
                continue;
            }
            let mut cursor = tiles.store.cursor();
            for cell in grid.span_of(tiles.reaching(own)).within(tiles.store.used).cells() {
                let value = cursor.get(cell);
                let Some(tile) = self.tile_of(value).filter(|_| changed.get(cell) == 0) else {
                    continue;
                };
                match self.wall_of(layer, tile) {
                    Wall::Open => {}
                    wall if tile.kind.shapes.is_empty() => {
                        offer(cell, &self.whole(cell, layer.offset), wall);
                    }
                    wall => {
                        let place = grid.box_of(cell).moved(layer.offset);
                        let visit = |piece: &Piece| offer(cell, piece, wall);
                        self.each_shape(tile, place, value & FLIPS, smooth, visit);
                    }
                }
            }
        }
        self.each_object_wall(area, smooth, |piece, wall| {
            let shared = grid.span_of(piece.bounds().intersection(area));
            if shared.within(walls.changed.used).cells().all(|cell| changed.get(cell) == 0) {
                return offer(grid.cell_at(nearest_inside(piece.outer(), area)), piece, wall);
            }
            // Cut into cells, so that the game's changes make holes in it.
            for cell in shared.within(self.extent).cells().filter(|&cell| changed.get(cell) == 0) {
                if grid.is_orthogonal() && matches!(piece, Piece::Upright(_)) {
                    let part = piece.bounds().intersection(grid.box_of(cell).into());
                    if part.size().x > 0.0 && part.size().y > 0.0 {
                        offer(cell, &block(part).piece(), wall);
                    }
                } else {
                    let whole = Convex::new(piece.corners(), piece.radius());
                    let visit = |part| offer(cell, &Piece::Convex(part), wall);
                    whole.each_part_within(&grid.corners_of(cell), visit);
                }
            }
        });
    }

    /// The walls of a layer that has a grid of its own, each cut up by the map's cells. `own` is
    /// the area as the layer counts it.
    fn each_wall_off_grid(
        &self,
        (layer, tiles, grid): (&Layer, &Tiles, &Grid),
        (area, own): (Bounds, Bounds),
        smooth: bool,
        offer: &mut impl FnMut(Cell, &Piece, Wall),
    ) {
        let (mut cursor, mut changed) = (tiles.store.cursor(), self.walls.changed.cursor());
        for cell in grid.span_of(tiles.reaching(own)).within(tiles.store.used).cells() {
            let (value, place) = (cursor.get(cell), grid.box_of(cell).moved(layer.offset));
            let Some(tile) = self.tile_of(value) else { continue };
            let (wall, middle) = (self.wall_of(layer, tile), self.grid.cell_at(place.center()));
            if wall != Wall::Open && tile.kind.shapes.is_empty() {
                for cell in self.grid.span_of(area.intersection(place.into())).cells() {
                    let part = self.grid.box_of(cell).intersection(place);
                    if let Some(part) = part.filter(|_| changed.get(cell) == 0) {
                        offer(cell, &block(part.into()).piece(), wall);
                    }
                }
            } else if changed.get(middle) == 0 {
                self.each_shape(tile, place, value & FLIPS, smooth, |it| offer(middle, it, wall));
            }
        }
    }

    /// A wall that fills a cell.
    #[inline(always)]
    fn whole(&self, cell: Cell, offset: Vec2) -> Piece {
        match self.grid.is_orthogonal() {
            true => block(self.grid.box_of(cell).moved(offset).into()).piece(),
            false => Piece::Convex(Convex::new(self.grid.corners_of(cell), 0.0)).moved(offset),
        }
    }

    /// Visits a tile's collision shapes, in the box around a cell.
    fn each_shape(
        &self,
        tile: &Tile,
        cell: Rect,
        flips: u32,
        smooth: bool,
        mut visit: impl FnMut(&Piece),
    ) {
        // On a hexagonal map, two of the flips turn a tile by sixths.
        let is_hexagonal = self.grid.orientation() == Orientation::Hexagonal;
        let turns = flips & if is_hexagonal { FLIP_DIAGONAL | TURN_120 } else { 0 };
        let sixths = u8::from(turns & FLIP_DIAGONAL != 0) + 2 * u8::from(turns & TURN_120 != 0);
        let placement = tile.kind.place_in_cell(cell, flips & !turns);
        let (middle, angle) = (placement.center, f32::from(sixths) * FRAC_PI_3);
        for (piece, _) in tile.kind.shapes_at(placement, |form| form.is_in(smooth)) {
            match sixths {
                0 => visit(&piece),
                _ => {
                    visit(&piece.mapped(|at| middle + (at - middle).turned(angle), piece.radius()))
                }
            }
        }
    }

    #[inline]
    fn wall_of(&self, layer: &Layer, tile: &Tile) -> Wall {
        match &self.walls.rule {
            Some(rule) => rule(&layer.name, tile),
            None => Wall::of_tile(layer.wall, tile),
        }
    }

    fn each_object_wall(&self, area: Bounds, smooth: bool, mut visit: impl FnMut(&Piece, Wall)) {
        let ObjectWalls { pieces, partition } = &*self.walls.of_objects;
        if pieces.is_empty() {
            return;
        }
        for place in partition.search(area).into_items() {
            let (piece, form, wall, object) = &pieces[place as usize];
            if form.is_in(smooth) && !self.spawned.contains(object) {
                visit(piece, *wall);
            }
        }
    }
}

/// The point inside a shape's box that is nearest to the middle of an area.
fn nearest_inside(hull: Hull, area: Bounds) -> Vec2 {
    let inside = hull.bounds().grown(-GRAZE);
    ((area.min + area.max) / 2.0).max(inside.min).min(inside.max)
}
