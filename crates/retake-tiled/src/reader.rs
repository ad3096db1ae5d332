//! Reading a map, and following it to its other files.

use crate::node::Node;
use crate::{Error, Map, Object, Orientation, Project, Result, Stagger, Tileset};
use crate::{json, limits, properties, xml};
use std::{borrow::Cow, collections::BTreeMap};

/// Gives the contents of the file with a path, or the reason why not.
pub type Files<'a> = &'a dyn Fn(&str) -> std::result::Result<Vec<u8>, String>;

pub(crate) struct Reader<'a> {
    files: Files<'a>,
    pub tilesets: Vec<Tileset>,
    /// By path; `None` while one is being read.
    pub templates: BTreeMap<String, Option<Object>>,
    /// How many files deep it is.
    depth: usize,
    /// How much of each limit has been used.
    pub cells: u64,
    pub layers: usize,
    pub object_parts: usize,
}

/// The file that an element is in.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub file: &'a str,
    /// For each tileset that the file lists, in order: its first number and its place in the map's.
    pub tilesets: &'a [(u32, usize)],
}

/// Reads a map in TMX or JSON, whatever its name ends in. An error does not repeat `path`.
///
/// Whether each cell's tile exists is left to the caller, since that depends on the real size of
/// the tilesets' pictures.
pub fn read_map(path: &str, files: Files, project: &Project) -> Result<Map> {
    let (tilesets, templates) = Default::default();
    let mut reader =
        Reader { files, tilesets, templates, depth: 0, cells: 0, layers: 0, object_parts: 0 };
    let mut map = reader.open(path, "map", |reader, node| reader.map(node, path))?;
    project.apply(&mut map, limits::OBJECT_PARTS.saturating_sub(reader.object_parts))?;
    Ok(map)
}

impl Reader<'_> {
    /// Parses a file that should hold a `tag`, and gives that to `read`.
    pub fn open<T>(
        &mut self,
        path: &str,
        tag: &str,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        if self.depth > limits::NESTING {
            let limit = limits::NESTING;
            return Err(Error::new(format!("files lead to files past the limit of {limit}")));
        }
        let root = parse(&(self.files)(path).map_err(Error::new)?, tag)?;
        if root.tag != tag {
            return Err(root.error(format!("it holds a `{:.40}`, not a Tiled {tag}", root.tag)));
        }
        self.depth += 1;
        let result = read(self, &root);
        self.depth -= 1;
        result
    }

    fn map(&mut self, node: &Node, file: &str) -> Result<Map> {
        let side = |name| node.whole(name, 1..=limits::TILE_SIDE, None);
        let cell_size = [side("tilewidth")?, side("tileheight")?];
        let infinite = node.flag("infinite", false)?;
        let count = |name| node.whole(name, 0..=limits::FARTHEST_CELL, infinite.then_some(0));
        let size = [count("width")?, count("height")?];
        let orders = [
            ("right-down", [false, false]),
            ("right-up", [false, true]),
            ("left-down", [true, false]),
            ("left-up", [true, true]),
        ];
        let orientation = orientation(node)?;
        let tilesets = self.list_tilesets(node, file, true)?;
        Ok(Map {
            class: node.string("class"),
            orientation,
            draw_backward: node.choice("renderorder", &orders)?,
            infinite,
            size,
            cell_size,
            background: node.color("backgroundcolor"),
            parallax_origin: node.pair(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?,
            properties: properties::read(node, file)?,
            layers: self.layers(node, Origin { file, tilesets: &tilesets }, (size, infinite))?,
            tilesets: std::mem::take(&mut self.tilesets),
        })
    }
}

pub(crate) fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(Error::new(format!("it is larger than the limit of {limit} MiB")));
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

fn parse(bytes: &[u8], tag: &str) -> Result<Node> {
    let text = text_of(bytes)?;
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(&text),
        Some('{') => json::parse(&text, tag),
        Some(_) => Err(Error::new(format!("it is not a Tiled {tag} in XML or JSON"))),
        None => Err(Error::new("it is empty")),
    }
}

fn orientation(map: &Node) -> Result<Orientation> {
    let stagger = Stagger {
        columns: map.choice("staggeraxis", &[("y", false), ("x", true)])?,
        even: map.choice("staggerindex", &[("odd", false), ("even", true)])?,
    };
    let side = map.whole("hexsidelength", 0..=limits::TILE_SIDE, Some(0));
    let kinds = [
        ("orthogonal", Some(Orientation::Orthogonal)),
        ("isometric", Some(Orientation::Isometric)),
        ("staggered", Some(Orientation::Staggered(stagger))),
        ("hexagonal", None),
    ];
    // Tiled leaves a meaningless side length in maps of the other kinds.
    map.choice("orientation", &kinds)?
        .map_or_else(|| Ok(Orientation::Hexagonal(stagger, side?)), Ok)
}

/// The path that `target` means when it is written in `file`, with forward slashes.
pub fn beside(file: &str, target: &str) -> String {
    const SLASHES: [char; 2] = ['/', '\\'];
    let absolute = target.starts_with(SLASHES) || target.get(1..2) == Some(":");
    let folder = file.rfind(SLASHES).filter(|_| !absolute).map_or("", |end| &file[..=end]);
    let (joined, mut parts) = (format!("{folder}{target}"), Vec::new());
    for (index, part) in joined.split(SLASHES).enumerate() {
        match part {
            "." => {}
            "" if index > 0 => {}
            ".." if parts.last().is_some_and(|&last| !matches!(last, ".." | "")) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
