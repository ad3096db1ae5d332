//! Making a map in code.

use super::layer::{Content, Layer, Tiles};
use super::{Map, MapData, Object, Tile, grid::Grid, level::Whereabouts};
use crate::Vec2;
use crate::geometry::{Cell, CellRange};
use retake_tiled::limits::{FARTHEST_CELL, TILE_SIDE};
use std::sync::Arc;

impl Map {
    /// An orthogonal map of square cells, with one empty layer named `tiles`.
    ///
    /// # Panics
    /// If it is more than 65,536 cells either way, or a cell is not from 1 to 8192 pixels.
    #[track_caller]
    pub fn new(columns: u32, rows: u32, cell_size: u32) -> Self {
        assert!(
            columns.max(rows) <= FARTHEST_CELL as u32
                && (1..=TILE_SIDE as u32).contains(&cell_size),
            "a map has up to {FARTHEST_CELL} cells each way, of 1 to {TILE_SIDE} pixels; \
             not {columns} x {rows} of {cell_size}"
        );
        let layout = retake_tiled::Orientation::Orthogonal;
        let grid = Grid::new(layout, [cell_size as i32; 2], 0, [false; 2]);
        let extent = CellRange::new(Cell::new(0, 0), [columns as i32, rows as i32]);
        let bounds = grid.bounds_of(extent);
        Self(Arc::new(MapData {
            class: Arc::default(),
            grid,
            extent,
            bounds,
            whereabouts: Whereabouts::alone("", bounds),
            background: None,
            parallax_origin: Vec2::ZERO,
            properties: Default::default(),
            palette: Default::default(),
            layers: vec![Layer::new("tiles", Content::Tiles(Tiles::default()))],
            objects: Default::default(),
            spawned: Default::default(),
            walls: Default::default(),
        }))
    }

    /// A map from rows of characters, each with its tile in `legend`, on a layer named `tiles`.
    ///
    /// Spaces and dots are otherwise empty. Any other character becomes an object of that name,
    /// for [`marker`](Self::marker) or a [`Factory`](crate::Factory).
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[track_caller]
    pub fn from_rows(rows: &[&str], cell_size: u32, legend: &[(char, Tile)]) -> Self {
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let (mut map, mut objects) =
            (Self::new(columns as u32, rows.len() as u32, cell_size), Vec::new());
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let cell = Cell::new(x, y);
                match legend.iter().find(|(known, _)| *known == symbol) {
                    Some((_, tile)) => map.set_tile("tiles", cell, tile.clone()),
                    None if matches!(symbol, ' ' | '.') => {}
                    None => objects.push(Object::symbol(symbol, map.0.grid.box_of(cell))),
                }
            }
        }
        map.edit().objects = objects.into();
        map
    }

    /// Adds an empty layer of tiles over the others. Its name counts as it would in Tiled, so
    /// every tile on one named `walls` is a wall.
    pub fn add_layer(&mut self, name: &str) {
        self.edit().layers.push(Layer::new(name, Content::Tiles(Tiles::default())));
    }
}
