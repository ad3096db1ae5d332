//! From a level of an [LDtk](https://ldtk.io) project to a map.

mod definitions;
mod entities;
mod fields;
mod layers;
mod project;

use super::json::{self, Members};
use super::{Assets, inside, maps::LostTiles};
use crate::geometry::{Cell, CellRange};
use crate::map::layer::{Content, Layer};
use crate::map::walls::{ObjectWalls, WallData};
use crate::map::{Map, MapData, Object, Properties, Tile, grid::Grid};
use crate::{Error, Rect, Result, Vec2};
use project::{LevelEntry, Project};
use retake_tiled::{Orientation, beside, limits};
use std::{collections::BTreeMap, sync::Arc};

struct Loader<'a> {
    assets: &'a Assets,
    project: &'a Project,
    size: Vec2,
    /// The side of the map's cells.
    cell_side: i32,
    palette: Vec<Tile>,
    /// Where the tiles of each tileset start in the palette, by its uid.
    starts: BTreeMap<i32, usize>,
    objects: Vec<Object>,
    walls: ObjectWalls,
    lost: LostTiles,
    /// The tiles that entities show, which many share.
    looks: BTreeMap<entities::LookKey, Tile>,
    /// How much of each limit has been used.
    cells: u64,
    object_parts: usize,
    look_pixels: u64,
}

fn project(file: &str, assets: &Assets) -> Result<Arc<Project>> {
    assets.kept(file, || Project::read(file, json::text_of(&assets.read(file)?)?).map(Arc::new))
}

pub(super) fn is_project(file: &str, assets: &Assets) -> bool {
    project(file, assets).is_ok()
}

/// `level` is what follows the `#`.
pub(super) fn map(file: &str, level: &str, assets: &Assets) -> Result<Map> {
    let project = project(file, assets)?;
    let entry = project.find(level)?;
    // However a level is named, it is one map.
    let path = entry.level().path();
    let Loaded(map) = assets.kept(path, || match &entry.file {
        Some(file) => {
            let read = || {
                let text = json::text_of(&assets.read(file)?)?;
                build(&Members::of_file(&text, "an LDtk level")?, entry, &project, assets)
            };
            read().map_err(inside("level file", file))
        }
        None => build(&project.members_of(entry)?, entry, &project, assets),
    })?;
    Ok(map)
}

#[derive(Clone)]
struct Loaded(Map);

fn square_grid(side: i32) -> Grid {
    Grid::new(Orientation::Orthogonal, [side; 2], 0, [false; 2])
}

/// How many cells it takes to cover a level.
fn cells_over(size: Vec2, side: i32) -> Result<[i32; 2]> {
    let counts @ [columns, rows] = [size.x, size.y].map(|all| (all / side as f32).ceil() as i32);
    if columns.max(rows) > limits::FARTHEST_CELL {
        let limit = limits::FARTHEST_CELL;
        return Err(Error::new(format!(
            "its {columns} x {rows} cells pass the limit of {limit} each way"
        )));
    }
    Ok(counts)
}

fn build(
    level: &Members,
    entry: &LevelEntry,
    project: &Project,
    assets: &Assets,
) -> Result<Loaded> {
    if level.get("layerInstances").is_none() {
        return Err(Error::new("the level has no `layerInstances`"));
    }
    let (size, files) = (entry.level().bounds().size(), level.list("layerInstances")?);
    if files.len() > limits::LAYERS {
        let limit = limits::LAYERS;
        return Err(Error::new(format!("there are more layers than the limit of {limit}")));
    }
    let files = files.into_iter().map(json::Json::object).collect::<Result<Vec<_>>>()?;
    let cell_side = layers::cell_side(&files, project);
    let extent = CellRange::new(Cell::new(0, 0), cells_over(size, cell_side)?);
    let (palette, starts, objects, walls, lost, looks) = Default::default();
    let mut loader = Loader {
        assets,
        project,
        size,
        cell_side,
        palette,
        starts,
        objects,
        walls,
        lost,
        looks,
        cells: 0,
        object_parts: 0,
        look_pixels: 0,
    };
    let mut layers = Vec::from_iter(loader.background(level)?);
    // The file lists them from front to back.
    let top_entities = files.iter().position(layers::holds_entities).unwrap_or(0);
    for (place, file) in files.iter().enumerate().rev() {
        let name = file.string("__identifier");
        let mut layer = loader.layer(file, &name).map_err(inside("layer", &name))?;
        layer.above |= place < top_entities;
        layers.push(layer);
    }
    let fields = loader.fields(level, (project.definitions.cell_side, Vec2::ZERO))?;

    let Loader { palette, objects, mut walls, lost, .. } = loader;
    lost.report(entry.level().path(), assets);
    walls.partition.rebuild((0..).zip(walls.pieces.iter().map(|(piece, ..)| piece.bounds())));
    Ok(Loaded(Map(Arc::new(MapData {
        class: Arc::default(),
        grid: square_grid(cell_side),
        extent,
        bounds: Rect::between(Vec2::ZERO, size),
        whereabouts: entry.whereabouts.clone(),
        background: level.color("__bgColor"),
        parallax_origin: size / 2.0,
        properties: Properties::new(fields),
        palette: Arc::new(palette),
        layers,
        objects: objects.into(),
        spawned: Arc::default(),
        walls: WallData { of_objects: Arc::new(walls), ..WallData::default() },
    }))))
}

impl Loader<'_> {
    fn background(&self, level: &Members) -> Result<Option<Layer>> {
        let (Some(path), Some(place)) = (level.text("bgRelPath"), level.object("__bgPos")) else {
            return Ok(None);
        };
        let image = self.assets.image(&beside(&self.project.path, &path));
        let image = image.map_err(|error| Error::new(format!("its background: {error}")))?;
        let (scale, [left, top]) = (Vec2::from(place.reals("scale")?), place.reals("cropRect")?);
        let corner = Vec2::from(place.reals("topLeftPx")?) - Vec2::from([left, top]) * scale;
        let area = Rect::between(corner, corner + image.size() * scale);
        let repeats = level.string("bgPos") == "Repeat";
        Ok(Some(Layer::new("background image", Content::Background(image, area, repeats))))
    }
}
