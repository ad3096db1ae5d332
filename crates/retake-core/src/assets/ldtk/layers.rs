//! Layers, and the tiles and IntGrid values on them.

use super::definitions::{LayerKind, place_of, too_many_tiles};
use super::{Loader, Project, cells_over, square_grid};
use crate::assets::json::Members;
use crate::map::layer::{Content, Layer, Tiles};
use crate::map::stamps::{Stamp, Stamps};
use crate::map::{Cell, Tile, Wall};
use crate::{Color, Error, Rect, Result, Vec2, vec2};
use retake_tiled::{FLIP_X, FLIP_Y, FLIPS, limits};

/// However thin a layer is, it takes this many cells of memory each way.
const LEAST_SIDE: i32 = 32;

pub(super) fn holds_entities(file: &Members) -> bool {
    file.string("__type") == "Entities"
}

fn holds_values(file: &Members) -> bool {
    file.string("__type") == "IntGrid"
}

fn side_of(file: &Members) -> Result<i32> {
    file.whole("__gridSize", 1..=limits::TILE_SIDE, None)
}

fn kind_of<'a>(file: &Members, project: &'a Project) -> Option<&'a LayerKind> {
    project.definitions.layers.get(&file.id("layerDefUid")?)
}

/// That of the top IntGrid layer with walls; or else of the top one, or of the finest layer.
pub(super) fn cell_side(files: &[Members], project: &Project) -> i32 {
    let has_walls = |file: &&Members| {
        let own = Layer::new(&file.string("__identifier"), Content::Nothing).wall;
        let mut values = kind_of(file, project).into_iter().flat_map(|kind| &kind.values);
        values.any(|value| Wall::of_tile(own, value) != Wall::Open)
    };
    let int_grids = || files.iter().filter(|file| holds_values(file));
    let chosen = int_grids().find(has_walls).or_else(|| int_grids().next());
    let finest = || files.iter().filter_map(|file| side_of(file).ok()).min();
    let side = chosen.and_then(|file| side_of(file).ok()).or_else(finest);
    side.unwrap_or(project.definitions.cell_side)
}

impl Loader<'_> {
    pub fn layer(&mut self, file: &Members, name: &str) -> Result<Layer> {
        let (unknown, side) = (LayerKind::default(), side_of(file)?);
        let kind = kind_of(file, self.project).unwrap_or(&unknown);
        let mut layer = Layer {
            visible: file.flag("visible").unwrap_or(true),
            tint: Color::WHITE.faded(file.real("__opacity", 1.0)?.clamp(0.0, 1.0)),
            offset: file.pair("__pxTotalOffsetX", "__pxTotalOffsetY")?,
            parallax: Vec2::ONE - kind.parallax,
            ..Layer::new(name, Content::Nothing)
        };
        if holds_entities(file) {
            layer.content = self.entities(file, &layer, side)?;
            return Ok(layer);
        }
        if kind.shrinks {
            layer.scale = layer.parallax.x.max(0.01);
        }
        let size = self.claim_cells(file, side)?;
        let grid = Some(square_grid(side)).filter(|_| side != self.cell_side);
        let mut tiles = Tiles { grid, ..Tiles::default() };
        let stamps = self.stamps(file, name, kind, side)?;
        if holds_values(file) {
            self.add_values(file, &layer, &kind.values, size, &mut tiles)?;
            layer.visible &= stamps.is_some();
        } else {
            self.add_top_tiles(stamps.as_deref().unwrap_or_default(), layer.wall, &mut tiles);
        }
        tiles.stamps = stamps.map(|stamps| Stamps::new(stamps, tiles.store.clone()));
        Ok(Layer { content: Content::Tiles(tiles), ..layer })
    }

    /// A layer's columns and rows, if the map has room for them.
    fn claim_cells(&mut self, file: &Members, side: i32) -> Result<[i32; 2]> {
        let [columns, rows] = cells_over(self.size, side)?;
        let count = |name, usual| file.whole(name, 0..=limits::FARTHEST_CELL, Some(usual));
        let size @ [columns, rows] = [count("__cWid", columns)?, count("__cHei", rows)?];
        self.cells += size.iter().map(|&side| side.max(LEAST_SIDE) as u64).product::<u64>();
        if self.cells > limits::CELLS {
            let limit = limits::CELLS;
            return Err(Error::new(format!(
                "its {columns} x {rows} cells take the map past the limit of {limit}"
            )));
        }
        Ok(size)
    }

    /// Where some tiles start in the palette, which they join.
    fn add_to_palette(&mut self, tiles: &[Tile]) -> Result<usize> {
        if self.palette.len() + tiles.len() > limits::TILES {
            return Err(too_many_tiles());
        }
        self.palette.extend_from_slice(tiles);
        Ok(self.palette.len() - tiles.len())
    }

    fn add_values(
        &mut self,
        file: &Members,
        layer: &Layer,
        values: &[Tile],
        [columns, rows]: [i32; 2],
        tiles: &mut Tiles,
    ) -> Result {
        let (start, grid) = (self.add_to_palette(values)?, square_grid(self.cell_side));
        values.iter().for_each(|value| tiles.admit(value, 0, layer.wall, &grid));
        let csv = file.get("intGridCsv").map_or("", |list| list.0.trim_matches(['[', ']']));
        let mut words = csv.split(',').map(str::trim_ascii).filter(|word| !word.is_empty());
        let mut row = vec![0; columns as usize];
        for y in 0..rows {
            for (x, cell) in (0..).zip(&mut row) {
                let Some(word) = words.next() else {
                    return Err(Error::new(format!(
                        "its values end before cell ({x}, {y}), and {columns} x {rows} are needed"
                    )));
                };
                let value: u32 = word.parse().map_err(|_| {
                    Error::new(format!("cell ({x}, {y}) is `{word:.40}`, which is not a value"))
                })?;
                let place = Some(value).filter(|&it| it != 0).and_then(|it| place_of(values, it));
                if value != 0 && place.is_none() {
                    self.lost
                        .note(&layer.name, || format!("cell ({x}, {y}): it has no value {value}"));
                }
                *cell = place.map_or(0, |place| (start + place) as u32 + 1);
            }
            tiles.store.load_row(Cell::new(0, y), &row);
        }
        if words.next().is_some() {
            return Err(Error::new(format!(
                "it has more values than its {columns} x {rows} cells"
            )));
        }
        Ok(())
    }

    /// The pictures on a layer, from back to front; `None` if it has no tileset.
    fn stamps(
        &mut self,
        file: &Members,
        name: &str,
        kind: &LayerKind,
        side: i32,
    ) -> Result<Option<Vec<Stamp>>> {
        let mut listed = file.list("autoLayerTiles")?;
        listed.extend(file.list("gridTiles")?);
        let uid = file.id("overrideTilesetUid").or(file.id("__tilesetDefUid"));
        // A tileset that the level does not use is left undecoded.
        let Some(uid) = uid.filter(|_| !listed.is_empty()) else {
            return Ok(uid.map(|_| Vec::new()));
        };
        let Some(tileset) = self.project.definitions.tilesets.get(&uid) else {
            return Err(Error::new(format!("the project has no tileset with the uid {uid}")));
        };
        let tiles = tileset.tiles(self.assets)?;
        let start = match self.starts.get(&uid) {
            Some(&start) => start,
            None => self.add_to_palette(tiles)?,
        };
        self.starts.insert(uid, start);
        let (grid, cell_size) = (square_grid(side), Vec2::ONE * side as f32);
        let mut stamps = Vec::with_capacity(listed.len());
        for json in listed {
            let file = json.object()?;
            let (corner, id) =
                (Vec2::from(file.reals("px")?), file.whole("t", 0..=i32::MAX, None)?);
            let cell @ Cell { x, y } = grid.cell_at(corner + cell_size / 2.0);
            if x.abs().max(y.abs()) > limits::FARTHEST_CELL {
                let limit = limits::FARTHEST_CELL;
                return Err(Error::new(format!(
                    "cell ({x}, {y}) is further from (0, 0) than the limit of {limit}"
                )));
            }
            let Some(place) = place_of(tiles, id as u32) else {
                let (set, is_built_in) = (&tileset.name, tileset.picture.is_none());
                let lacks = if is_built_in { "no picture of its own for" } else { "no" };
                self.lost
                    .note(name, || format!("cell ({x}, {y}): `{set:.200}` has {lacks} tile {id}"));
                continue;
            };
            let flips = file.id("f").unwrap_or(0);
            let (across, down) = (flips & 1 != 0, flips & 2 != 0);
            // A tile of another size is mirrored about the middle of its cell.
            let mirrored = |pivot: f32, flipped| if flipped { 1.0 - pivot } else { pivot };
            let pivot = vec2(mirrored(kind.pivot.x, across), mirrored(kind.pivot.y, down));
            let size = tiles[place].image().size();
            let corner = corner + (cell_size - size) * pivot;
            let flips = (FLIP_X * u32::from(across)) | (FLIP_Y * u32::from(down));
            stamps.push(Stamp {
                cell,
                value: ((start + place) as u32 + 1) | flips,
                area: Rect::between(corner, corner + size),
                opacity: file.real("a", 1.0)?.clamp(0.0, 1.0),
            });
        }
        Ok(Some(stamps))
    }

    /// Fills each cell with the top tile of its stack, or the top one that is a wall.
    fn add_top_tiles(&self, stamps: &[Stamp], wall: Option<Wall>, tiles: &mut Tiles) {
        let (grid, tile_of) = (square_grid(self.cell_side), |value: u32| {
            &self.palette[(value & !FLIPS) as usize - 1]
        });
        let is_wall = |value| value != 0 && Wall::of_tile(wall, tile_of(value)) != Wall::Open;
        for &Stamp { cell, value, .. } in stamps {
            if is_wall(value) || !is_wall(tiles.store.get(cell)) {
                tiles.admit(tile_of(value), value & FLIPS, wall, &grid);
                tiles.store.load_row(cell, &[value]);
            }
        }
    }
}
