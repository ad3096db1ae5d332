//! Tilesets, and the pictures that they name.

use crate::node::{Node, parse_color};
use crate::reader::{Origin, Reader, beside};
use crate::{FLIPS, Picture, Result, Source, Tile, Tileset, cells, limits, properties};
use std::collections::BTreeMap;

const ANCHORS: [(&str, Option<[f32; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

impl Reader<'_> {
    /// Reads the tilesets of a map or a template, and gives them as [`Origin::tilesets`].
    pub fn list_tilesets(
        &mut self,
        owner: &Node,
        file: &str,
        is_map: bool,
    ) -> Result<Vec<(u32, usize)>> {
        let mut listed = Vec::new();
        for node in owner.all("tileset") {
            listed.push((node.whole("firstgid", 1..=!FLIPS, Some(1))?, node));
        }
        listed.sort_by_key(|&(first, _)| first);
        let mut places = Vec::new();
        for (first, node) in listed {
            let path = node.given("source").map(|source| beside(file, source));
            let known = self.tilesets.iter().position(|known| path.is_some() && known.file == path);
            if let Some(place) = known.filter(|_| !is_map) {
                places.push((first, place));
                continue;
            }
            if self.tilesets.len() >= limits::TILESETS {
                let limit = limits::TILESETS;
                return Err(
                    node.error(format!("there are more tilesets than the limit of {limit}"))
                );
            }
            let tileset = match &path {
                Some(path) => self
                    .open(path, "tileset", |reader, root| reader.tileset(root, path))
                    .map_err(|error| node.error(error.inside("tileset", path))),
                None => self
                    .tileset(node, file)
                    .map_err(|error| error.inside("tileset", &node.string("name"))),
            }?;
            places.push((first, self.tilesets.len()));
            self.tilesets.push(Tileset {
                file: path,
                first_number: is_map.then_some(first),
                ..tileset
            });
        }
        Ok(places)
    }

    fn tileset(&mut self, node: &Node, file: &str) -> Result<Tileset> {
        let picture = picture(node, file)?;
        let length = |name, least| {
            node.whole(name, least..=limits::TILE_SIDE as u32, (least == 0).then_some(0))
        };
        let least_side = u32::from(picture.is_some());
        let mut tiles = BTreeMap::new();
        for tile in node.all("tile") {
            let id = tile.whole("id", 0..=!FLIPS, None)?;
            self.add_to_tile(tiles.entry(id).or_default(), tile, file)
                .map_err(|error| error.inside("tile", &id.to_string()))?;
        }
        let offset = node.child("tileoffset").map(|offset| offset.pair(["x", "y"], [0.0; 2]));
        let fills = [("stretch", false), ("preserve-aspect-fit", true)];
        Ok(Tileset {
            name: node.string("name"),
            class: node.string("class"),
            file: None,
            first_number: None,
            picture,
            tile_size: [length("tilewidth", least_side)?, length("tileheight", least_side)?],
            margin: length("margin", 0)?,
            spacing: length("spacing", 0)?,
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: node.choice("objectalignment", &ANCHORS)?,
            fits_cell: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_shape: node.choice("fillmode", &fills)?,
            properties: properties::read(node, file)?,
            tiles,
        })
    }

    /// Old JSON describes one tile in two places.
    fn add_to_tile(&mut self, tile: &mut Tile, node: &Node, file: &str) -> Result<()> {
        tile.properties.append(&mut properties::read(node, file)?);
        if let Some(class) = node.class() {
            tile.class = class.into();
        }
        if let Some(picture) = picture(node, file)? {
            tile.picture = Some(picture);
            tile.part =
                [node.count("x")?, node.count("y")?, node.count("width")?, node.count("height")?];
        }
        for frame in node.all("animation").flat_map(|animation| animation.all("frame")) {
            tile.frames.push((frame.count("tileid")?, frame.count("duration")?));
        }
        for shapes in node.all("objectgroup") {
            tile.shapes.extend(self.objects(shapes, Origin { file, tilesets: &[] })?);
        }
        Ok(())
    }
}

/// The picture of a tileset, a tile or an image layer, if it has one.
pub(crate) fn picture(owner: &Node, file: &str) -> Result<Option<Picture>> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let data = image.child("data").filter(|data| !data.text.trim().is_empty());
    let source = match (image.given("source"), data) {
        (Some(path), _) => Source::File(beside(file, path)),
        (None, Some(data)) => {
            Source::Embedded(cells::unpack(data, data, limits::FILE_BYTES as u64)?)
        }
        (None, None) => return Ok(None),
    };
    let color_key = image.get("trans").and_then(|key| parse_color(key.trim_start_matches('#')));
    Ok(Some(Picture { source, color_key }))
}
