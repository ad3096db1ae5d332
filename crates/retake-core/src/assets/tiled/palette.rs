//! Cutting tilesets into tiles, and finding a tile by its number.

use super::{inside, objects, report_flaw};
use crate::assets::{Assets, decode_image};
use crate::draw::{Image, TileImage};
use crate::map::tile::TileData;
use crate::map::{Properties, Tile, Wall, outline};
use crate::{Color, Error, Result, Vec2};
use retake_tiled::limits::TILES as MOST_TILES;
use retake_tiled::{Picture, Source, Tileset};
use std::{collections::BTreeMap, ops::Range, sync::Arc};

#[derive(Default)]
pub(super) struct Palette {
    pub tiles: Vec<Tile>,
    pub sets: Vec<TilesetRange>,
    /// How many of the sets, from the first, cells can name.
    numbered: usize,
}

pub(super) struct TilesetRange {
    name: String,
    first_number: u32,
    /// Its part of the palette, which is in order of id.
    places: Range<usize>,
    pub anchor: Option<Vec2>,
}

impl Palette {
    pub fn load(tilesets: Vec<Tileset>, path: &str, assets: &Assets) -> Result<Self> {
        let mut palette = Self::default();
        for tileset in tilesets {
            let (name, start) =
                (tileset.file.clone().unwrap_or(tileset.name.clone()), palette.tiles.len());
            let (first_number, anchor) = (tileset.first_number, tileset.anchor.map(Vec2::from));
            palette.add(tileset, path, assets).map_err(inside("tileset", &name))?;
            palette.numbered += usize::from(first_number.is_some());
            let (first_number, places) = (first_number.unwrap_or(0), start..palette.tiles.len());
            palette.sets.push(TilesetRange { name, first_number, places, anchor });
        }
        Ok(palette)
    }

    /// The tileset of the tile that cells call `number`, and its id there.
    pub fn id_of_number(&self, number: u32) -> Result<(usize, u32)> {
        let after = self.sets[..self.numbered].partition_point(|set| set.first_number <= number);
        let Some(set) = after.checked_sub(1) else {
            return Err(Error::new(format!("tile {number} is in no tileset")));
        };
        Ok((set, number - self.sets[set].first_number))
    }

    pub fn place_of_id(&self, set: usize, id: u32) -> Result<usize> {
        let TilesetRange { name, places, .. } = &self.sets[set];
        let tiles = &self.tiles[places.clone()];
        let direct = Some(id as usize).filter(|&at| tiles.get(at).is_some_and(|it| it.id() == id));
        match direct.or_else(|| tiles.binary_search_by_key(&id, Tile::id).ok()) {
            Some(at) => Ok(places.start + at),
            None => Err(Error::new(format!(
                "`{name:.200}` has {} tiles, and none with the id {id}",
                tiles.len()
            ))),
        }
    }

    fn add(&mut self, mut tileset: Tileset, path: &str, assets: &Assets) -> Result {
        let images = cut(&tileset, assets, MOST_TILES - self.tiles.len())?;
        let name: Arc<str> = tileset.name.into();
        let shared = Properties::new(tileset.properties);
        for (&id, image) in &images {
            let tile = tileset.tiles.remove(&id).unwrap_or_default();
            let (mut frames, mut end) = (Vec::new(), 0);
            // As in Tiled, a frame whose tile has been deleted is passed over.
            for (id, length) in tile.frames.into_iter().filter(|&(_, length)| length > 0) {
                if let Some(image) = images.get(&id) {
                    end += u64::from(length);
                    frames.push((TileImage::new(image.clone()), end));
                }
            }
            let shapes: Vec<_> = tile.shapes.into_iter().map(objects::collision_shape).collect();
            let mut walls = shapes.iter().map(|shape| Wall::of_properties(shape.properties()));
            let one_way = walls.find(|wall| *wall == Some(Wall::OneWay)).flatten();
            let properties = shared.under(tile.properties);
            let report = |flaw| {
                report_flaw(assets, path, &format!("tile {id} of tileset `{name:.200}`"), flaw);
            };
            let kind = TileData {
                place: self.tiles.len(),
                tileset: name.clone(),
                id,
                class: tile.class,
                picture: TileImage::new(image.clone()),
                frames,
                offset: tileset.offset.into(),
                fits_cell: tileset.fits_cell,
                keeps_shape: tileset.keeps_shape,
                wall: Wall::of_properties(&properties).into_iter().chain(one_way).min(),
                shapes: shapes.iter().flat_map(|shape| outline::pieces_of(shape, report)).collect(),
                cost: properties.number("cost"),
                properties,
            };
            self.tiles.push(Tile { kind: Arc::new(kind), flips: 0 });
        }
        Ok(())
    }
}

/// The image of each tile by its id, if there are no more than there is `room` for.
fn cut(tileset: &Tileset, assets: &Assets, room: usize) -> Result<BTreeMap<u32, Image>> {
    let too_many = || Error::new(format!("the map has more tiles than the limit of {MOST_TILES}"));
    let mut images = BTreeMap::new();
    if let Some(picture) = &tileset.picture {
        let Tileset { tile_size: [width, height], margin, spacing, .. } = *tileset;
        let sheet = load_picture(picture, assets)?;
        let fitting = |all: u32, one: u32| (all + spacing).saturating_sub(margin) / (one + spacing);
        let (columns, rows) = (fitting(sheet.width(), width), fitting(sheet.height(), height));
        if (columns * rows) as usize > room {
            return Err(too_many());
        }
        images.extend((0..columns * rows).map(|id| {
            let (x, y) = (id % columns * (width + spacing), id / columns * (height + spacing));
            (id, sheet.crop(margin + x, margin + y, width, height))
        }));
    }
    for (&id, tile) in &tileset.tiles {
        if let Some(picture) = &tile.picture {
            let image = load_picture(picture, assets).and_then(|whole| part_of(whole, tile.part));
            images.insert(id, image.map_err(inside("tile", &id.to_string()))?);
        }
    }
    if images.len() > room { Err(too_many()) } else { Ok(images) }
}

fn part_of(whole: Image, [x, y, width, height]: [u32; 4]) -> Result<Image> {
    if x >= whole.width() || y >= whole.height() {
        return Err(Error::new(format!("its part at ({x}, {y}) is outside its {whole:?}")));
    }
    let side = |wanted: u32, room: u32| if wanted == 0 { room } else { wanted.min(room) };
    Ok(whole.crop(x, y, side(width, whole.width() - x), side(height, whole.height() - y)))
}

pub(super) fn load_picture(picture: &Picture, assets: &Assets) -> Result<Image> {
    let image = match &picture.source {
        Source::File(path) => assets.image(path)?,
        Source::Embedded(bytes) => decode_image(bytes).map_err(inside("image", "embedded"))?,
    };
    let Some([r, g, b, _]) = picture.color_key else { return Ok(image) };
    Ok(Image::from_fn(image.width(), image.height(), |x, y| match image.pixel(x, y) {
        key if key == Color::rgb(r, g, b) => Color::TRANSPARENT,
        color => color,
    }))
}
