//! From what Tiled's files hold to a map.

mod layers;
mod objects;
mod palette;

use super::Assets;
use crate::collide::Flaw;
use crate::geometry::{Cell, CellRange};
use crate::map::grid::Grid;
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
}

pub(super) fn map(path: &str, assets: &Assets) -> Result<Map> {
    let files = |path: &str| assets.read(path).map_err(|error| error.to_string());
    let file = retake_tiled::read_map(path, &files).map_err(Error::new)?;
    let grid = Grid::new(file.orientation, file.cell_size, file.size[1], file.draw_backward);
    let palette = Palette::load(file.tilesets, path, assets)?;
    let (layers, objects, walls) = Default::default();
    let mut loader = Loader { path, assets, grid, palette, layers, objects, walls };
    loader.add_layers(file.layers, None)?;

    let Loader { palette, layers, objects, mut walls, .. } = loader;
    let used = layers.iter().filter_map(Layer::tiles).map(|tiles| tiles.store.used);
    let used = used.fold(CellRange::EMPTY, CellRange::union);
    let declared = CellRange::new(Cell::new(0, 0), file.size);
    walls.partition.rebuild((0..).zip(walls.pieces.iter().map(|(piece, ..)| piece.bounds())));
    Ok(Map(Arc::new(MapData {
        class: file.class.into(),
        grid,
        extent: if file.infinite && used.area() > 0 { used } else { declared },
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

/// Puts the `kind` of thing and its name before an error that arose inside it.
fn inside(kind: &str, name: &str) -> impl FnOnce(Error) -> Error {
    move |cause| Error::new(format!("{kind} `{name:.200}`: {cause}"))
}

/// Names a polygon that can be a wall only in steps. The map is not refused, since it plays.
fn report_flaw(assets: &Assets, path: &str, owner: &str, flaw: Flaw) {
    assets.warn(format!("in `{path}`, the polygon of {owner} {flaw}. Its slopes stay steps"));
}
