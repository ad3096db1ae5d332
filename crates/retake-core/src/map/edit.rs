//! Reading and changing tiles.

use super::layer::Content;
use super::{Cell, Map, MapData, Tile, same_name};
use crate::{Vec2, did_you_mean};
use retake_tiled::{FLIPS, limits::FARTHEST_CELL};
use std::sync::Arc;

impl Map {
    /// The tile in a cell of a layer.
    ///
    /// # Panics
    /// If there is no such layer of tiles.
    #[track_caller]
    pub fn tile(&self, layer: &str, cell: Cell) -> Option<Tile> {
        let value = self.0.layers[self.find_layer(layer, true)].tiles()?.store.get(cell);
        Some(Tile { flips: value & FLIPS, ..self.0.tile_of(value)?.clone() })
    }

    /// The tile of a layer at a point of the world.
    ///
    /// # Panics
    /// If there is no such layer of tiles.
    #[track_caller]
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<Tile> {
        self.tile(layer, self.layer_cell_at(layer, point))
    }

    /// The cell of a layer at a point of the world. It differs from [the map's](Self::cell_at) if
    /// the layer is offset, or has a grid of its own.
    ///
    /// # Panics
    /// If there is no such layer of tiles.
    #[track_caller]
    pub fn layer_cell_at(&self, layer: &str, point: Vec2) -> Cell {
        let layer = &self.0.layers[self.find_layer(layer, true)];
        let own = layer.tiles().and_then(|tiles| tiles.grid.as_ref());
        own.unwrap_or(&self.0.grid).cell_at(point - layer.offset)
    }

    /// Puts a tile in a cell of a layer, or with `None` empties it. The walls follow.
    ///
    /// # Panics
    /// If there is no such layer of tiles, or the cell is more than 65,536 from (0, 0).
    #[track_caller]
    pub fn set_tile(&mut self, layer: &str, cell: Cell, tile: impl Into<Option<Tile>>) {
        check_reach(cell);
        let (place, tile, map) = (self.find_layer(layer, true), tile.into(), self.edit());
        let value = tile.as_ref().map_or(0, |tile| map.value_of(tile));
        let layer = &mut map.layers[place];
        if let Content::Tiles(tiles) = &mut layer.content {
            tile.iter().for_each(|tile| tiles.admit(tile, tile.flips, layer.wall, &map.grid));
            tiles.store.set(cell, value);
            tiles.stamps.iter_mut().for_each(|stamps| stamps.note_change(cell, value));
        }
    }

    /// Every tile of its tilesets, in order.
    pub fn tiles(&self) -> &[Tile] {
        &self.0.palette
    }

    /// The first tile of its tilesets with this [class](Tile::class), in any letter case.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn tile_of_class(&self, class: &str) -> Tile {
        let Some(tile) = self.tiles().iter().find(|tile| same_name(tile.class(), class)) else {
            let classes = self.tiles().iter().map(Tile::class).filter(|class| !class.is_empty());
            panic!("the map has no tile of class `{class}`{}", did_you_mean(class, classes));
        };
        tile.clone()
    }
}

impl MapData {
    /// The tile that a cell's value stands for, unflipped.
    #[inline]
    pub fn tile_of(&self, value: u32) -> Option<&Tile> {
        self.palette.get(((value & !FLIPS) as usize).checked_sub(1)?)
    }

    /// The value that stands for a tile, which joins the palette if it is new to this map.
    fn value_of(&mut self, tile: &Tile) -> u32 {
        let own = Some(tile.kind.place).filter(|&place| self.palette.get(place) == Some(tile));
        let known = own.or_else(|| self.palette.iter().rposition(|known| known == tile));
        let place = known.unwrap_or_else(|| {
            Arc::make_mut(&mut self.palette).push(Tile { flips: 0, ..tile.clone() });
            self.palette.len() - 1
        });
        (place as u32 + 1) | tile.flips
    }
}

#[track_caller]
pub(super) fn check_reach(Cell { x, y }: Cell) {
    assert!(
        x.unsigned_abs().max(y.unsigned_abs()) <= FARTHEST_CELL as u32,
        "cell ({x}, {y}) is further from (0, 0) than the limit of {FARTHEST_CELL}"
    );
}
