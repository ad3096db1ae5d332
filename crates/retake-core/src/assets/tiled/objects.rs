//! Placing objects in the world.

use super::{Loader, fonts, report_flaw};
use crate::collide::Partition;
use crate::geometry::{Affine, Bounds};
use crate::map::layer::{Content, Layer};
use crate::map::outline::{pieces_of, turned};
use crate::map::{Object, Orientation, Properties, Shape, Tile, Wall};
use crate::{Error, Rect, Result, Transform, Vec2, seldom, vec2};
use retake_tiled as tiled;
use std::{f32::consts::TAU, sync::Arc};

const ELLIPSE_POINTS: u8 = 24;
/// The pieces that all the objects that are walls can come to.
const MOST_WALL_PIECES: usize = 1 << 22;

impl Loader<'_> {
    pub fn add_objects(
        &mut self,
        objects: Vec<tiled::Object>,
        by_height: bool,
        layer: &Layer,
    ) -> Result<Content> {
        let mut drawn = Vec::new();
        for file in objects {
            let label = if file.name.is_empty() { file.id.to_string() } else { file.name.clone() };
            let object = self.object(file, &label, layer);
            let place = self.objects.len() as u32;
            self.add_walls(&object, &label, place, layer.wall)?;
            if object.visible && matches!(object.shape, Shape::Tile | Shape::Text) {
                drawn.push(place);
            }
            self.objects.push(object);
        }
        let object = |place: u32| &self.objects[place as usize];
        if by_height {
            seldom::sort_by(&mut drawn, |&a, &b| {
                object(a).pivot.position.y.total_cmp(&object(b).pivot.position.y)
            });
        }
        let mut partition = Partition::default();
        partition.rebuild((0..).zip(drawn.iter().map(|&place| object(place).bounds.into())));
        Ok(Content::Objects(Arc::new((drawn, partition))))
    }

    fn object(&mut self, file: tiled::Object, label: &str, layer: &Layer) -> Object {
        let mut tile = None;
        if let tiled::Shape::Tile { tileset, id, flips } = file.shape {
            let place = self.palette.place_of_id(tileset, id).map_err(|why| {
                self.lost.note(&layer.name, || format!("object `{label:.200}`: {why}"));
            });
            let own = place.ok().map(|place| Tile { flips, ..self.palette.tiles[place].clone() });
            let isometric = self.grid.orientation() == Orientation::Isometric;
            let usual = vec2(if isometric { 0.5 } else { 0.0 }, 1.0);
            let anchor = self.palette.sets[tileset].anchor.unwrap_or(usual);
            tile = Some((own, anchor));
        }
        let mut object = place(file, tile, |at| self.grid.project(at) + layer.offset);
        if let Some(text) = object.text.as_mut().filter(|text| !text.family.is_empty()) {
            match fonts::find(text, self.assets) {
                Some((font, is_bold)) => {
                    (object.font, text.bold) = (Some(font), text.bold && !is_bold)
                }
                None => self.assets.warn(format!(
                    "in `{}`, text is in the built-in font, as the assets have no `{:.200}`",
                    self.path, text.family
                )),
            }
        }
        Object { layer: layer.name.clone(), cell_size: self.grid.cell_size, ..object }
    }

    fn add_walls(
        &mut self,
        object: &Object,
        label: &str,
        place: u32,
        layer: Option<Wall>,
    ) -> Result {
        let shaped = object.tile.as_ref().filter(|tile| !tile.kind.shapes.is_empty());
        let own = Wall::of_properties(&object.properties).or(shaped.and_then(|it| it.kind.wall));
        let wall = Wall::combined(layer, own, shaped.is_some());
        let pieces = match shaped {
            _ if wall == Wall::Open => return Ok(()),
            None if object.shape == Shape::Tile && object.tile.is_none() => return Ok(()),
            Some(Tile { kind, flips }) => {
                let shapes = kind.shapes_at(kind.place(object.frame, *flips), |_| true);
                shapes.flat_map(|shape| turned(shape, object.pivot)).collect()
            }
            None => pieces_of(object, |flaw| {
                let owner = format!("object `{label:.200}` on layer `{:.200}`", object.layer);
                report_flaw(self.assets, self.path, &owner, flaw);
            }),
        };
        self.walls
            .pieces
            .extend(pieces.into_iter().map(|(piece, form)| (piece, form, wall, place)));
        if self.walls.pieces.len() > MOST_WALL_PIECES {
            return Err(Error::new(format!(
                "its walls come to more pieces than the limit of {MOST_WALL_PIECES}"
            )));
        }
        Ok(())
    }
}

/// One of a tile's collision shapes, in the pixels of its picture.
pub(super) fn collision_shape(file: tiled::Object) -> Object {
    place(file, None, |at| at)
}

/// `tile`, which may be lost, comes with its anchor. `project` leads from the file's coordinates to
/// the world's.
fn place(
    file: tiled::Object,
    tile: Option<(Option<Tile>, Vec2)>,
    project: impl Fn(Vec2) -> Vec2,
) -> Object {
    let (position, size) = (Vec2::from(file.position), Vec2::from(file.size));
    let pivot = Transform::at(project(position)).turned(file.rotation.to_radians());
    let frame = match &tile {
        Some((tile, anchor)) => {
            // Old maps leave out the size of a tile object.
            let sizer = tile.as_ref().filter(|_| size.x == 0.0 || size.y == 0.0);
            let size = sizer.map_or(size, |tile| tile.image().size());
            Rect::between(-size * *anchor, size - size * *anchor)
        }
        None => Rect::between(Vec2::ZERO, size),
    };
    let corners = |rect: Rect| Bounds::from(rect).corners().to_vec();
    let listed = |points: Vec<[f32; 2]>| points.into_iter().map(Vec2::from).collect();
    let rim = (0..ELLIPSE_POINTS).map(|step| {
        let angle = TAU * f32::from(step) / f32::from(ELLIPSE_POINTS);
        frame.center() + Vec2::from_angle(angle) * frame.size() / 2.0
    });
    let (shape, mut points, text) = match file.shape {
        tiled::Shape::Rectangle => (Shape::Rectangle, corners(frame), None),
        tiled::Shape::Ellipse => (Shape::Ellipse, rim.collect(), None),
        tiled::Shape::Point => (Shape::Point, vec![Vec2::ZERO], None),
        tiled::Shape::Polygon(points) => (Shape::Polygon, listed(points), None),
        tiled::Shape::Polyline(points) => (Shape::Polyline, listed(points), None),
        tiled::Shape::Text(text) => (Shape::Text, corners(frame), Some(text)),
        tiled::Shape::Tile { .. } => (Shape::Tile, corners(frame), None),
    };
    let tile = tile.and_then(|(tile, _)| tile);
    if let Some(tile) = &tile {
        points = tile.kind.place(frame, tile.flips).bounds().corners().into();
    }
    // Shapes lie flat on an isometric map, while tiles and text stand upright.
    let (upright, turn) = (matches!(shape, Shape::Tile | Shape::Text), Affine::from(pivot));
    for point in &mut points {
        *point =
            turn.point(if upright { *point } else { project(position + *point) - pivot.position });
    }
    let all = Bounds::of(points.iter().copied().chain(points.is_empty().then_some(pivot.position)));
    let (class, properties) = match &tile {
        Some(tile) if file.class.is_empty() => (tile.class().into(), tile.properties().clone()),
        Some(tile) => (file.class, tile.properties().clone()),
        None => (file.class, Properties::default()),
    };
    Object {
        id: file.id,
        name: file.name,
        second_name: String::new(),
        iid: String::new(),
        class,
        layer: Arc::default(),
        properties: properties.under(file.properties),
        shape,
        visible: !file.hidden,
        points,
        bounds: Rect::between(all.min, all.max),
        pivot,
        frame,
        cell_size: Vec2::ZERO,
        tile,
        text,
        font: None,
        exact_name: false,
    }
}
