//! Drawing the part of a map that shows.

use super::blend::blended;
use super::layer::{Content, Layer, Tiles};
use super::stamps::Stamps;
use super::tile::Placement;
use super::{Map, Object, Orientation, Tile, properties::color};
use crate::draw::{Align, Canvas, Font, Image, Snapping, TextStyle, TileImage};
use crate::{Color, Rect, Transform, Vec2, vec2};
use retake_tiled::{FLIP_DIAGONAL, FLIPS, TURN_120, Text};
use std::f32::consts::FRAC_PI_3;

/// With more of a layer's cells than this in view, they are too small to see and are not drawn.
const MOST_CELLS: u64 = 1 << 24;

/// Draws a map's tile and image layers, with no objects and no parallax, as Tiled exports them.
pub fn draw_scenery(map: &Map, canvas: &mut Canvas) {
    for layer in map.shown().filter(|layer| !matches!(layer.content, Content::Objects(_))) {
        map.draw_layer(layer, canvas, map.0.parallax_origin);
    }
}

impl Map {
    /// Draws the layers that are `above` the actors, or the others, for a camera at `eye`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, eye: Vec2, above: bool) {
        for layer in self.shown().filter(|layer| layer.above == above) {
            self.draw_layer(layer, canvas, eye);
        }
    }

    fn shown(&self) -> impl Iterator<Item = &Layer> {
        let layers = &self.0.layers;
        let shows = |&place: &usize| self.outward_from(place).all(|outer| layers[outer].visible);
        (0..layers.len()).filter(shows).map(|place| &layers[place])
    }

    fn draw_layer(&self, layer: &Layer, canvas: &mut Canvas, eye: Vec2) {
        let drift = (eye - self.0.parallax_origin) * (Vec2::ONE - layer.parallax);
        // Tiled puts a layer on the nearest whole pixel.
        let offset = vec2((layer.offset.x + 0.5).floor(), (layer.offset.y + 0.5).floor());
        let draw = |canvas: &mut Canvas| match &layer.content {
            Content::Tiles(tiles) => {
                canvas.transformed(offset, |canvas| self.draw_tiles(tiles, canvas));
            }
            Content::Picture(image, repeats) => {
                canvas.transformed(offset, |canvas| draw_picture(image, *repeats, canvas));
            }
            Content::Background(image, area, true) => {
                canvas.tiled(image, self.bounds(), area.top_left());
            }
            Content::Background(image, area, false) => {
                canvas.clipped(self.bounds(), |canvas| canvas.image_exactly_in(image, *area));
            }
            Content::Objects(drawn) => {
                let (order, partition) = &**drawn;
                let seen = partition.search(canvas.visible());
                let places = seen.into_items().map(|rank| order[rank as usize]);
                for place in places.filter(|place| !self.0.spawned.contains(place)) {
                    draw_object(&self.0.objects[place as usize], canvas);
                }
            }
            Content::Nothing => {}
        };
        let place = match layer.scale {
            1.0 => Transform::at(drift),
            scale => Transform::at(eye * (Vec2::ONE - layer.parallax)).scaled(scale),
        };
        canvas.transformed(place, |canvas| {
            canvas.tinted(layer.tint, |canvas| blended(canvas, layer.blend, draw));
        });
    }

    fn draw_tiles(&self, tiles: &Tiles, canvas: &mut Canvas) {
        let (grid, area) =
            (tiles.grid.as_ref().unwrap_or(&self.0.grid), tiles.reaching(canvas.visible()));
        let span = grid.span_of(area).within(tiles.store.used);
        if span.area() > MOST_CELLS {
            return;
        }
        if let Some(stamps) = &tiles.stamps {
            self.draw_stamps(stamps, canvas);
            let mut replaced = stamps.replaced.cursor();
            for cell in span.within(stamps.replaced.used).cells() {
                let value = if replaced.get(cell) == 0 { 0 } else { tiles.store.get(cell) };
                let Some(Tile { kind, .. }) = self.0.tile_of(value) else { continue };
                let placement = kind.place_in_cell(grid.box_of(cell), value & FLIPS);
                draw_tile(
                    kind.picture_at(milliseconds(canvas)),
                    placement,
                    Snapping::Edges,
                    canvas,
                );
            }
            return;
        }
        let (time, mut cursor) = (milliseconds(canvas), tiles.store.cursor());
        let fit = if grid.is_orthogonal() { Snapping::Edges } else { canvas.interlocking_fit() };
        let hexagonal = grid.orientation() == Orientation::Hexagonal;
        let turn_bits = if hexagonal { FLIP_DIAGONAL | TURN_120 } else { 0 };
        grid.paint_order(span, area, |cell| {
            let value = cursor.get(cell);
            let Some(tile) = self.0.tile_of(value) else { return };
            let picture = tile.kind.picture_at(time);
            let placement = tile.kind.place_in_cell(grid.box_of(cell), value & FLIPS & !turn_bits);
            if value & turn_bits == 0 {
                return draw_tile(picture, placement, fit, canvas);
            }
            let sixths = u8::from(value & FLIP_DIAGONAL != 0) + 2 * u8::from(value & TURN_120 != 0);
            let turned = Transform::at(placement.center).turned(f32::from(sixths) * FRAC_PI_3);
            canvas.transformed(turned, |canvas| {
                draw_tile(
                    picture,
                    Placement { center: Vec2::ZERO, ..placement },
                    Snapping::Exact,
                    canvas,
                );
            });
        });
    }

    fn draw_stamps(&self, Stamps { placed, replaced }: &Stamps, canvas: &mut Canvas) {
        let mut replaced = replaced.cursor();
        for place in placed.partition.search(canvas.visible()).into_items() {
            let stamp = &placed.all[place as usize];
            let tile = self.0.tile_of(stamp.value).filter(|_| replaced.get(stamp.cell) == 0);
            let Some(Tile { kind, .. }) = tile else { continue };
            let placement = kind.place(stamp.area, stamp.value & FLIPS);
            let draw = |canvas: &mut Canvas| {
                draw_tile(&kind.picture, placement, Snapping::Edges, canvas);
            };
            match stamp.opacity {
                1.0 => draw(canvas),
                opacity => canvas.tinted(Color::WHITE.faded(opacity), draw),
            }
        }
    }
}

fn milliseconds(canvas: &Canvas) -> u64 {
    (f64::from(canvas.time()) * 1e3 + 0.5) as u64
}

#[inline(always)]
fn draw_tile(picture: &TileImage, placement: Placement, fit: Snapping, canvas: &mut Canvas) {
    let Placement { center, size, transposed } = placement;
    canvas.tile(picture, Rect::centered(center, size), transposed, fit);
}

fn draw_picture(image: &Image, [across, down]: [bool; 2], canvas: &mut Canvas) {
    let (all, one) = (canvas.visible(), image.size());
    let (left, right) = if across { (all.min.x, all.max.x) } else { (0.0, one.x) };
    let (top, bottom) = if down { (all.min.y, all.max.y) } else { (0.0, one.y) };
    canvas.tiled(image, Rect::between(vec2(left, top), vec2(right, bottom)), Vec2::ZERO);
}

fn draw_object(object: &Object, canvas: &mut Canvas) {
    canvas.transformed(object.pivot, |canvas| {
        if let Some(tile) = &object.tile {
            let picture = tile.kind.picture_at(milliseconds(canvas));
            draw_tile(picture, tile.kind.place(object.frame, tile.flips), Snapping::Alone, canvas);
        } else if let Some(text) = &object.text {
            draw_text(text, object.font.as_ref(), object.frame, canvas);
        }
    });
}

fn draw_text(text: &Text, font: Option<&Font>, frame: Rect, canvas: &mut Canvas) {
    use Align::*;
    let aligns =
        [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]];
    let [across, down] = text.align.map(|share| (share * 2.0) as usize);
    let style = TextStyle::new(text.size).color(color(text.color)).align(aligns[down][across]);
    let style = if let Some(font) = font { style.font(font.clone()) } else { style };
    let style = if text.bold { style.bold() } else { style };
    let style = if text.wraps { style.wrap(frame.width) } else { style };
    canvas.text(&text.words, frame.top_left() + frame.size() * Vec2::from(text.align), &style);
}
