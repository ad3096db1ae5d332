//! Layers and groups of them.

use crate::BlendMode;
use crate::node::Node;
use crate::reader::{Origin, Reader};
use crate::tilesets::picture;
use crate::{Block, Content, Layer, Result, cells, limits, properties};

/// A map's columns and rows, and whether it is infinite.
type Extent = ([i32; 2], bool);

/// However thin a block is, it takes this many cells of memory each way in a game.
const LEAST_BLOCK_SIDE: i32 = 32;

impl Reader<'_> {
    /// The layers directly inside a map or a group.
    pub fn layers(&mut self, owner: &Node, origin: Origin, extent: Extent) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for node in &owner.children {
            if matches!(node.tag.as_str(), "layer" | "objectgroup" | "imagelayer" | "group") {
                let layer = self.layer(node, origin, extent);
                layers.push(layer.map_err(|error| error.inside("layer", &node.string("name")))?);
            }
        }
        Ok(layers)
    }

    fn layer(&mut self, node: &Node, origin: Origin, extent: Extent) -> Result<Layer> {
        self.layers += 1;
        if self.layers > limits::LAYERS {
            let limit = limits::LAYERS;
            return Err(node.error(format!("there are more layers than the limit of {limit}")));
        }
        let mut old_offset = [0.0; 2];
        let content = match node.tag.as_str() {
            "layer" => Content::Tiles(self.blocks(node, extent)?),
            "group" => Content::Group(self.layers(node, origin, extent)?),
            "objectgroup" => {
                let by_height = node.choice("draworder", &[("topdown", true), ("index", false)])?;
                Content::Objects(self.objects(node, origin)?, by_height)
            }
            _ => {
                // Before Tiled 0.15, this was where an image layer's offset was kept.
                old_offset = node.pair(["x", "y"], old_offset)?;
                let repeats = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
                Content::Picture(picture(node, origin.file)?, repeats)
            }
        };
        Ok(Layer {
            name: node.string("name"),
            class: node.string("class"),
            visible: node.flag("visible", true)?,
            opacity: node.real("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: node.color("tintcolor"),
            blend: node.choice("mode", &BlendMode::NAMES)?,
            offset: node.pair(["offsetx", "offsety"], old_offset)?,
            parallax: node.pair(["parallaxx", "parallaxy"], [1.0; 2])?,
            properties: properties::read(node, origin.file)?,
            content,
        })
    }

    fn blocks(&mut self, layer: &Node, (size, infinite): Extent) -> Result<Vec<Block>> {
        let (corner, mut blocks) = (corner_of(layer)?, Vec::new());
        if !infinite && layer.child("data").is_none() {
            return Err(layer.error("it has no data"));
        }
        for data in layer.all("data") {
            for chunk in data.all("chunk") {
                let [x, y] = corner_of(chunk)?;
                let size = self.claim_cells(chunk, [None; 2])?;
                blocks.push(cells::read(data, chunk, [corner[0] + x, corner[1] + y], size)?);
            }
            if blocks.is_empty() && !(infinite && data.text.trim().is_empty()) {
                let size = self.claim_cells(layer, size.map(Some))?;
                blocks.push(cells::read(data, data, corner, size)?);
            }
        }
        Ok(blocks)
    }

    /// The size of a layer or chunk, if the map has room for it.
    fn claim_cells(&mut self, node: &Node, default: [Option<i32>; 2]) -> Result<[i32; 2]> {
        let side = |name, default| node.whole(name, 0..=limits::FARTHEST_CELL, default);
        let size = [side("width", default[0])?, side("height", default[1])?];
        self.cells += size.iter().map(|&side| side.max(LEAST_BLOCK_SIDE) as u64).product::<u64>();
        if self.cells > limits::CELLS {
            let ([width, height], limit) = (size, limits::CELLS);
            return Err(node.error(format!(
                "its {width} x {height} cells take the map past the limit of {limit}"
            )));
        }
        Ok(size)
    }
}

fn corner_of(node: &Node) -> Result<[i32; 2]> {
    let part = |name| node.whole(name, -limits::FARTHEST_CELL..=limits::FARTHEST_CELL, Some(0));
    Ok([part("x")?, part("y")?])
}
