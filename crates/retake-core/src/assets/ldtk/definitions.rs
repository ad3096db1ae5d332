//! What a project's levels share: its tilesets, and its kinds of layer and entity.

use super::fields::add_json;
use crate::assets::json::{Json, Members};
use crate::assets::{Assets, inside};
use crate::draw::Image;
use crate::map::{Properties, Tile, Wall};
use crate::{Color, Error, Result, Vec2, vec2};
use retake_tiled::{Value, beside, limits};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// Each by its uid.
pub(super) struct Definitions {
    pub tilesets: BTreeMap<i32, Tileset>,
    pub layers: BTreeMap<i32, LayerKind>,
    pub entities: BTreeMap<i32, EntityKind>,
    /// The side of the cells that a new layer gets.
    pub cell_side: i32,
}

pub(super) struct Tileset {
    pub name: Arc<str>,
    /// LDtk's built-in icons have none.
    pub picture: Option<String>,
    side: u32,
    padding: u32,
    spacing: u32,
    /// The columns and rows that the editor counts, if the file says.
    counts: [Option<i32>; 2],
    /// The tags and the custom data of the tiles that have any, by id.
    notes: BTreeMap<u32, (Vec<String>, Option<String>)>,
    /// Cut when a level first needs them. They are in order of id.
    tiles: OnceLock<Result<Vec<Tile>>>,
}

#[derive(Default)]
pub(super) struct LayerKind {
    /// A tile for each IntGrid value, in order of value.
    pub values: Vec<Tile>,
    /// How much it lags behind the world, and whether it also shrinks by as much.
    pub parallax: Vec2,
    pub shrinks: bool,
    /// The point of a cell that a tile of another size keeps to.
    pub pivot: Vec2,
}

#[derive(Default)]
pub(super) struct EntityKind {
    pub tags: Vec<String>,
    pub is_ellipse: bool,
    /// How its tile is fitted to its box, and a nine-slice's top, right, bottom and left.
    pub fit: String,
    pub borders: [u32; 4],
}

impl Definitions {
    pub fn read(root: &Members, path: &str) -> Result<Self> {
        let all = root.object("defs").ok_or_else(|| Error::new("the project has no `defs`"))?;
        let tilesets = each(&all, "tilesets", "tileset", &|file| Tileset::read(file, path))?;
        Ok(Self {
            tilesets,
            layers: each(&all, "layers", "layer", &LayerKind::read)?,
            entities: each(&all, "entities", "entity", &EntityKind::read)?,
            cell_side: root.whole("defaultGridSize", 1..=limits::TILE_SIDE, Some(16))?,
        })
    }
}

fn each<T>(
    all: &Members,
    list: &str,
    kind: &str,
    read: &dyn Fn(&Members) -> Result<T>,
) -> Result<BTreeMap<i32, T>> {
    let (files, limit, mut found) = (all.objects(list)?, limits::TILESETS, BTreeMap::new());
    if files.len() > limit && list != "entities" {
        return Err(Error::new(format!("there are more {list} than the limit of {limit}")));
    }
    for file in files {
        let one = read(&file).map_err(inside(kind, &file.string("identifier")))?;
        found.insert(file.id("uid").unwrap_or(-1), one);
    }
    Ok(found)
}

impl Tileset {
    fn read(file: &Members, project: &str) -> Result<Self> {
        let length = |name, least| {
            file.whole(name, least..=limits::TILE_SIDE, (least == 0).then_some(0))
                .map(|it| it as u32)
        };
        let mut notes = BTreeMap::<u32, (Vec<String>, Option<String>)>::new();
        for tag in file.objects("enumTags")? {
            for id in tag.list("tileIds")?.into_iter().filter_map(Json::number) {
                notes.entry(id as u32).or_default().0.push(tag.string("enumValueId"));
            }
        }
        for data in file.objects("customData")? {
            let id = data.whole("tileId", 0..=i32::MAX, None)?;
            notes.entry(id as u32).or_default().1 = data.text("data");
        }
        Ok(Self {
            name: file.string("identifier").into(),
            picture: file.text("relPath").map(|path| beside(project, &path)),
            side: length("tileGridSize", 1)?,
            padding: length("padding", 0)?,
            spacing: length("spacing", 0)?,
            counts: ["__cWid", "__cHei"].map(|name| file.id(name).filter(|&count| count > 0)),
            notes,
            tiles: OnceLock::new(),
        })
    }

    pub fn image(&self, assets: &Assets) -> Result<Option<Image>> {
        let image = self.picture.as_ref().map(|path| assets.image(path)).transpose();
        image.map_err(inside("tileset", &self.name))
    }

    pub fn tiles(&self, assets: &Assets) -> Result<&[Tile]> {
        let cut = || self.image(assets)?.map_or(Ok(Vec::new()), |sheet| self.cut(&sheet));
        self.tiles.get_or_init(cut).as_deref().map_err(Error::clone)
    }

    fn cut(&self, sheet: &Image) -> Result<Vec<Tile>> {
        let Self { side, padding, spacing, .. } = *self;
        let fitting = |all: u32| all.saturating_sub(padding).div_ceil(side + spacing);
        // Ids go by the picture that the editor last saw, which may since have changed its size.
        let [stride, rows] = [(0, sheet.width()), (1, sheet.height())]
            .map(|(axis, all)| self.counts[axis].map_or(fitting(all), |count| count as u32));
        let (columns, rows) =
            (stride.min(fitting(sheet.width())), rows.min(fitting(sheet.height())));
        if stride as usize * rows as usize > limits::TILES {
            return Err(inside("tileset", &self.name)(too_many_tiles()));
        }
        let tile = |place: u32| {
            let (column, row) = (place % columns, place / columns);
            let [x, y] = [column, row].map(|at| padding + at * (side + spacing));
            let image = match x + side <= sheet.width() && y + side <= sheet.height() {
                true => sheet.crop(x, y, side, side),
                false => {
                    Image::from_fn(side, side, |across, down| sheet.pixel(x + across, y + down))
                }
            };
            self.tile(row * stride + column, image)
        };
        Ok((0..columns * rows).map(tile).collect())
    }

    fn tile(&self, id: u32, image: Image) -> Tile {
        let size = image.size();
        let tile = Tile::new(image).changed(|kind| {
            (kind.tileset, kind.id, kind.fits_cell) = (self.name.clone(), id, false);
        });
        let Some((tags, data)) = self.notes.get(&id) else { return tile };
        let mut properties = retake_tiled::Properties::new();
        if let Some(data) = data {
            properties.insert("data".into(), Value::Text(data.clone()));
            for (name, value) in Json(data.trim()).members().into_iter().flat_map(|all| all.0) {
                add_json(name.text().unwrap_or_default(), value, 0, &mut properties);
            }
        }
        let tile = tagged(tile, tags, properties);
        let Some([left, right]) = tags.iter().find_map(|tag| slope_of(tag)) else { return tile };
        let [left, right] = [left, right].map(|height| size.y * (1.0 - height));
        tile.with_outline(&[vec2(0.0, left), vec2(size.x, right), size, vec2(0.0, size.y)])
    }
}

impl LayerKind {
    fn read(file: &Members) -> Result<Self> {
        let (name, groups) = (file.string("identifier"), file.objects("intGridValuesGroups")?);
        let mut values = BTreeMap::new();
        for value in file.objects("intGridValues")? {
            let group = groups.iter().find(|group| group.id("uid") == value.id("groupUid"));
            let names = [Some(&value), group].map(|it| it.and_then(|it| it.text("identifier")));
            let names = Vec::from_iter(names.into_iter().flatten());
            let id = value.whole("value", 0..=i32::MAX, None)? as u32;
            let tile = Tile::colored(value.color("color").unwrap_or(Color::GRAY))
                .changed(|kind| (kind.tileset, kind.id) = (name.as_str().into(), id));
            let tile = tagged(tile, &names, Default::default());
            let slope = names.iter().find_map(|name| slope_of(name));
            values.insert(id, slope.map_or(tile.clone(), |[left, right]| tile.slope(left, right)));
        }
        Ok(Self {
            values: values.into_values().collect(),
            parallax: file.pair("parallaxFactorX", "parallaxFactorY")?,
            shrinks: file.flag("parallaxScaling").unwrap_or(true),
            pivot: file.pair("tilePivotX", "tilePivotY")?,
        })
    }
}

impl EntityKind {
    fn read(file: &Members) -> Result<Self> {
        let borders = file.reals("nineSliceBorders").unwrap_or_default();
        Ok(Self {
            tags: file.list("tags")?.into_iter().filter_map(Json::text).collect(),
            is_ellipse: file.string("renderMode") == "Ellipse",
            fit: file.string("tileRenderMode"),
            borders: borders.map(|border| border as u32),
        })
    }
}

pub(super) fn too_many_tiles() -> Error {
    Error::new(format!("the map has more tiles than the limit of {}", limits::TILES))
}

/// The place of a tile among some that are in order of id.
pub(super) fn place_of(tiles: &[Tile], id: u32) -> Option<usize> {
    let direct = Some(id as usize).filter(|&at| tiles.get(at).is_some_and(|it| it.id() == id));
    direct.or_else(|| tiles.binary_search_by_key(&id, Tile::id).ok())
}

/// Gives a tile some names, of which the first is its class, and what they say of walls.
fn tagged(tile: Tile, names: &[String], mut properties: retake_tiled::Properties) -> Tile {
    for name in names {
        properties.insert(name.clone(), Value::Flag(true));
    }
    let properties = Properties::new(properties);
    let says = |name| properties.boolean(name) == Some(true);
    let wall = match Wall::of_properties(&properties) {
        _ if says("open") => Some(Wall::Open),
        None if says("wall") || says("walls") => Some(Wall::Solid),
        said => said,
    };
    tile.changed(|kind| {
        kind.class = names.first().cloned().unwrap_or_default();
        (kind.wall, kind.cost, kind.properties) = (wall, properties.number("cost"), properties);
    })
}

/// The heights, from 0 to 1, that a name such as `slope_0_50` gives.
fn slope_of(name: &str) -> Option<[f32; 2]> {
    let name = name.to_ascii_lowercase();
    let (left, right) = name.strip_prefix("slope_")?.split_once('_')?;
    let heights: [u8; 2] = [left.parse().ok()?, right.parse().ok()?];
    let is_slope = (1..=100).contains(&heights[0].max(heights[1]));
    is_slope.then(|| heights.map(|height| f32::from(height) / 100.0))
}
