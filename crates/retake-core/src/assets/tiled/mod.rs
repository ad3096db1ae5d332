//! From what Tiled's files hold to a map.

mod fonts;
mod layers;
mod objects;
mod palette;
mod world;

pub(super) use world::level;

use super::{Assets, inside, maps::LostTiles};
use crate::collide::Flaw;
use crate::geometry::{Cell, CellRange};
use crate::map::grid::Grid;
use crate::map::level::Whereabouts;
use crate::map::properties::{Properties, color};
use crate::map::walls::{ObjectWalls, WallData};
use crate::map::{Map, MapData, Object, layer::Layer};
use crate::{Error, Result};
use palette::Palette;
use std::sync::Arc;

struct Loader<'a> {
    path: &'a str,
    assets: &'a Assets,
    grid: Grid,
    palette: Palette,
    layers: Vec<Layer>,
    objects: Vec<Object>,
    walls: ObjectWalls,
    lost: LostTiles,
}

fn read(path: &str, assets: &Assets) -> Result<retake_tiled::Map> {
    let files = |path: &str| assets.read(path).map_err(|error| error.to_string());
    let project = world::project_of(path, assets)?;
    retake_tiled::read_map(path, &files, &project).map_err(Error::new)
}

/// The cells are those that the file declares, which an infinite map need not keep to.
fn grid_and_extent(file: &retake_tiled::Map) -> (Grid, CellRange) {
    let grid = Grid::new(file.orientation, file.cell_size, file.size[1], file.draw_backward);
    (grid, CellRange::new(Cell::new(0, 0), file.size))
}

pub(super) fn map(path: &str, assets: &Assets) -> Result<Map> {
    let file = read(path, assets)?;
    let (grid, declared) = grid_and_extent(&file);
    let palette = Palette::load(file.tilesets, path, assets)?;
    let (layers, objects, walls, lost) = Default::default();
    let mut loader = Loader { path, assets, grid, palette, layers, objects, walls, lost };
    loader.add_layers(file.layers, None)?;

    let Loader { palette, layers, objects, mut walls, lost, .. } = loader;
    lost.report(path, assets);
    let used = layers.iter().filter_map(Layer::tiles).map(|tiles| tiles.store.used);
    let used = used.fold(CellRange::EMPTY, CellRange::union);
    walls.partition.rebuild((0..).zip(walls.pieces.iter().map(|(piece, ..)| piece.bounds())));
    let extent = if file.infinite && used.area() > 0 { used } else { declared };
    let bounds = grid.bounds_of(extent);
    Ok(Map(Arc::new(MapData {
        class: file.class.into(),
        grid,
        extent,
        bounds,
        whereabouts: Whereabouts::alone(path, bounds),
        background: file.background.map(color),
        parallax_origin: file.parallax_origin.into(),
        properties: Properties::new(file.properties),
        palette: Arc::new(palette.tiles),
        layers,
        objects: objects.into(),
        spawned: Arc::default(),
        walls: WallData { of_objects: Arc::new(walls), ..WallData::default() },
    })))
}

/// Names a polygon that can be a wall only in steps. The map is not refused, since it plays.
fn report_flaw(assets: &Assets, path: &str, owner: &str, flaw: Flaw) {
    assets.warn(format!("in `{path}`, the polygon of {owner} {flaw}. Its slopes stay steps"));
}
