//! Loading layers, and handing each what its groups pass down.

use super::{Loader, inside, palette::load_picture};
use crate::map::layer::{Content, Layer, Tiles};
use crate::map::properties::{Properties, color};
use crate::map::{Cell, Wall};
use crate::{Color, Error, Result, Vec2};
use retake_tiled::{self as tiled, BlendMode, Block, FLIPS};

/// A prime, so that flips spread out too.
const RECENT: usize = 509;

impl Loader<'_> {
    pub fn add_layers(&mut self, layers: Vec<tiled::Layer>, group: Option<usize>) -> Result {
        for layer in layers {
            let name = layer.name.clone();
            self.add_layer(layer, group).map_err(inside("layer", &name))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, file: tiled::Layer, group: Option<usize>) -> Result {
        let top = Layer::new("", Content::Nothing);
        let outer = group.map_or(&top, |place| &self.layers[place]);
        let named = Layer::new(&file.name, Content::Nothing);
        let own = Properties::new(file.properties.clone());
        let mut layer = Layer {
            class: file.class.into(),
            group,
            properties: outer.properties.under(file.properties),
            visible: file.visible,
            above: own.boolean("above").unwrap_or(named.above || outer.above),
            tint: outer.tint.times(file.tint.map_or(Color::WHITE, color).faded(file.opacity)),
            blend: if file.blend == BlendMode::Normal { outer.blend } else { file.blend },
            offset: outer.offset + Vec2::from(file.offset),
            parallax: outer.parallax * Vec2::from(file.parallax),
            wall: Wall::of_properties(&own).or(named.wall).or(outer.wall),
            ..named
        };
        layer.content = match file.content {
            tiled::Content::Tiles(blocks) => Content::Tiles(self.tiles(blocks, &layer)?),
            tiled::Content::Objects(objects, by_height) => {
                self.add_objects(objects, by_height, &layer)?
            }
            tiled::Content::Picture(Some(picture), repeats) => {
                Content::Picture(load_picture(&picture, self.assets)?, repeats)
            }
            tiled::Content::Picture(None, _) => Content::Nothing,
            tiled::Content::Group(inner) => {
                self.layers.push(layer);
                return self.add_layers(inner, Some(self.layers.len() - 1));
            }
        };
        self.layers.push(layer);
        Ok(())
    }

    fn tiles(&mut self, blocks: Vec<Block>, layer: &Layer) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        // What recent cells of the file became. Most layers use few tiles.
        let mut recent = [(0, 0); RECENT];
        for Block { corner: [left, top], size: [width, _], mut cells } in blocks {
            for (y, row) in (top..).zip(cells.chunks_mut(width.max(1) as usize)) {
                for (x, cell) in (left..).zip(row.iter_mut()) {
                    let (number, flips) = (*cell & !FLIPS, *cell & FLIPS);
                    let known = &mut recent[*cell as usize % RECENT];
                    if number != 0 && known.0 != *cell {
                        let (set, id) = (self.palette.id_of_number(number))
                            .map_err(|why| Error::new(format!("cell ({x}, {y}): {why}")))?;
                        *known = match self.palette.place_of_id(set, id) {
                            Ok(place) => {
                                let tile = &self.palette.tiles[place];
                                tiles.admit(tile, flips, layer.wall, &self.grid);
                                (*cell, (place as u32 + 1) | flips)
                            }
                            Err(why) => {
                                self.lost.note(&layer.name, || format!("cell ({x}, {y}): {why}"));
                                (0, 0)
                            }
                        };
                    }
                    *cell = if number == 0 { 0 } else { known.1 };
                }
                tiles.store.load_row(Cell::new(left, y), row);
            }
        }
        Ok(tiles)
    }
}
