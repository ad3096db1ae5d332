//! Entities as objects, with the tiles that they show.

use super::Loader;
use super::definitions::EntityKind;
use crate::assets::inside;
use crate::assets::json::Members;
use crate::collide::Partition;
use crate::draw::{Image, MAX_IMAGE_SIDE};
use crate::map::layer::{Content, Layer};
use crate::map::{Object, Properties, Shape, Tile, Wall, outline::pieces_of};
use crate::{Error, Rect, Result, Vec2, vec2};
use retake_tiled::{Value, limits};
use std::sync::Arc;

/// In all the pictures that are made by repeating, slicing or cropping a tile to fit an entity.
const MOST_PIXELS: u64 = 1 << 26;

/// A tileset, a part of it, a kind of entity and the size of its picture.
pub(super) type LookKey = (i32, [u32; 4], Option<i32>, [u32; 2]);

impl Loader<'_> {
    pub fn entities(&mut self, file: &Members, layer: &Layer, side: i32) -> Result<Content> {
        let mut drawn = Vec::new();
        for json in file.list("entityInstances")? {
            let file = json.object()?;
            let object = self.entity(&file, layer, side);
            let object = object.map_err(inside("entity", &file.string("__identifier")))?;
            let place = self.objects.len() as u32;
            let wall = Wall::combined(layer.wall, Wall::of_properties(&object.properties), false);
            if wall != Wall::Open {
                let pieces = pieces_of(&object, drop).into_iter();
                self.walls.pieces.extend(pieces.map(|(piece, form)| (piece, form, wall, place)));
            }
            drawn.extend(object.tile.as_ref().map(|_| place));
            self.objects.push(object);
        }
        let mut partition = Partition::default();
        partition
            .rebuild((0..).zip(drawn.iter().map(|&it| self.objects[it as usize].frame.into())));
        Ok(Content::Objects(Arc::new((drawn, partition))))
    }

    fn entity(&mut self, file: &Members, layer: &Layer, side: i32) -> Result<Object> {
        let (unknown, kinds) = (EntityKind::default(), &self.project.definitions.entities);
        let kind = file.id("defUid").and_then(|uid| kinds.get(&uid)).unwrap_or(&unknown);
        let (size, pivot) = (file.pair("width", "height")?, Vec2::from(file.reals("__pivot")?));
        let corner = Vec2::from(file.reals("px")?) - size * pivot + layer.offset;
        let bounds = Rect::between(corner, corner + size);
        let mut fields = self.fields(file, (side, layer.offset))?;
        for tag in &kind.tags {
            fields.entry(tag.clone()).or_insert(Value::Flag(true));
        }
        let (properties, name) = (Properties::new(fields), file.string("__identifier"));
        let look = self.look(file, &layer.name, kind, bounds, pivot)?;
        let plain = if kind.is_ellipse { Shape::Ellipse } else { Shape::Rectangle };
        Ok(Object {
            id: self.objects.len() as u32 + 1,
            class: name.clone(),
            name,
            second_name: properties.text("name").unwrap_or_default().into(),
            iid: file.string("iid"),
            layer: layer.name.clone(),
            properties,
            shape: if look.is_some() { Shape::Tile } else { plain },
            frame: look.as_ref().map_or(bounds, |(_, frame)| *frame),
            cell_size: Vec2::ONE * side as f32,
            tile: look.map(|(tile, _)| tile),
            ..Object::rectangle(bounds)
        })
    }

    /// The tile that an entity shows, and the box that it fills. That has the entity's own centre,
    /// as a body's picture does.
    fn look(
        &mut self,
        file: &Members,
        layer: &str,
        kind: &EntityKind,
        bounds: Rect,
        pivot: Vec2,
    ) -> Result<Option<(Tile, Rect)>> {
        let Some(part) = file.object("__tile") else { return Ok(None) };
        let uid = part.id("tilesetUid").unwrap_or(-1);
        let Some(tileset) = self.project.definitions.tilesets.get(&uid) else { return Ok(None) };
        let Some(sheet) = tileset.image(self.assets)? else { return Ok(None) };
        let part @ [x, y, width, height] = part_of(&part)?;
        if width.min(height) == 0 || x + width > sheet.width() || y + height > sheet.height() {
            let (name, set) = (file.string("__identifier"), &tileset.name);
            self.lost
                .note(layer, || format!("entity `{name:.200}`: its tile is outside `{set:.200}`"));
            return Ok(None);
        }
        let (image, room) = (sheet.crop(x, y, width, height), bounds.size().max(Vec2::ONE));
        let (own, ratio) = (image.size(), room / image.size());
        // The size of the picture to make, in the tile's pixels; and where the tile lies in it.
        let placed = |window: Vec2| (window, (window - own) * pivot, bounds);
        let (window, corner, frame) = match kind.fit.as_str() {
            "FitInside" => placed(room / ratio.x.min(ratio.y)),
            "Cover" => placed(room / ratio.x.max(ratio.y)),
            "FullSizeCropped" | "Crop" => placed(room),
            "Repeat" | "NineSlice" => (room, Vec2::ZERO, bounds),
            "FullSizeUncropped" => {
                let shift = (room - own) * (pivot - vec2(0.5, 0.5));
                let window = (own + shift.abs() * 2.0).round();
                (window, shift.abs() + shift, Rect::centered(bounds.center(), window))
            }
            _ => placed(own),
        };
        let size @ [columns, rows] = [window.x, window.y].map(|side| (side.round() as u32).max(1));
        let key = (uid, part, file.id("defUid"), size);
        if let Some(known) = self.looks.get(&key) {
            return Ok(Some((known.clone(), frame)));
        }
        let image = if size == [width, height] {
            image
        } else {
            self.look_pixels += u64::from(columns) * u64::from(rows);
            if columns.max(rows) > MAX_IMAGE_SIDE || self.look_pixels > MOST_PIXELS {
                return Err(Error::new(format!(
                    "its picture of {columns} x {rows} passes the limit of {MAX_IMAGE_SIDE} pixels \
                     each way, or of {MOST_PIXELS} for all entities"
                )));
            }
            fitted(&image, kind, size, corner.round())
        };
        let tile = Tile::new(image).changed(|it| it.tileset = tileset.name.clone());
        self.looks.insert(key, tile.clone());
        Ok(Some((tile, frame)))
    }
}

/// The x, y, width and height of a part of a tileset. Before LDtk 1.0, they were in one list.
fn part_of(part: &Members) -> Result<[u32; 4]> {
    let mut numbers: [f32; 4] = part.reals("srcRect")?;
    for (number, name) in numbers.iter_mut().zip(["x", "y", "w", "h"]) {
        *number = part.real(name, *number)?;
    }
    Ok(numbers.map(|number| (number as u32).min(limits::TILE_SIDE as u32 + 1)))
}

/// A picture of another size, in which a tile is repeated, sliced, or has its top left at `corner`.
fn fitted(tile: &Image, kind: &EntityKind, [columns, rows]: [u32; 2], corner: Vec2) -> Image {
    let [top, right, bottom, left] = if kind.fit == "NineSlice" { kind.borders } else { [0; 4] };
    let repeats = matches!(kind.fit.as_str(), "Repeat" | "NineSlice");
    let source = |at: u32, all: u32, own: u32, [first, last]: [u32; 2], shift: f32| match at {
        _ if !repeats => at.wrapping_add_signed(-shift as i32),
        _ if at < first => at,
        _ if all - at <= last => own.wrapping_sub(all - at),
        _ => first + (at - first) % own.saturating_sub(first + last).max(1),
    };
    Image::from_fn(columns, rows, |x, y| {
        let x = source(x, columns, tile.width(), [left, right], corner.x);
        tile.pixel(x, source(y, rows, tile.height(), [top, bottom], corner.y))
    })
}
