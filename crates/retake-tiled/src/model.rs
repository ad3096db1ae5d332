//! A map as plain data. Lengths are pixels, and paths lead from where the map's own path does.

use crate::BlendMode;
use std::collections::BTreeMap;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// By name. Members of classes and lists are named with dots: `stats.health`, `loot.0`.
pub type Properties = BTreeMap<String, Value>;

/// The bit of a cell that mirrors its tile left to right.
pub const FLIP_X: u32 = 1 << 31;
/// The bit that mirrors it top to bottom.
pub const FLIP_Y: u32 = 1 << 30;
/// The bit that swaps its axes before it is mirrored; on a hexagonal map, turns it 60 degrees.
pub const FLIP_DIAGONAL: u32 = 1 << 29;
/// The bit that turns it 120 degrees on a hexagonal map.
pub const TURN_120: u32 = 1 << 28;
/// All the bits that are not part of a tile's number.
pub const FLIPS: u32 = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120;

/// A custom property's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A `bool`.
    Flag(bool),
    /// An `int`, a `float`, or an object's id.
    Number(f64),
    /// An enum that is stored as a number, and what the project calls that.
    Choice(f64, String),
    /// A `string`, or a `file`'s path. Before Tiled 0.16, everything was a string.
    Text(String),
    /// A `color`.
    Color(Rgba),
}

/// The shape of a map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles.
    Orthogonal,
    /// Diamonds that make up a diamond.
    Isometric,
    /// Diamonds in shifted rows or columns.
    Staggered(Stagger),
    /// Hexagons in shifted rows or columns, and the length of their flat sides.
    Hexagonal(Stagger, i32),
}

/// Which lines of cells are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Columns, or else rows.
    pub columns: bool,
    /// The even ones, or else the odd.
    pub even: bool,
}

/// A whole map, with its tilesets and templates read in.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Its class.
    pub class: String,
    /// The shape of its cells.
    pub orientation: Orientation,
    /// Whether cells are drawn from right to left, and from the bottom up.
    pub draw_backward: [bool; 2],
    /// Whether its tiles can lie outside `size`.
    pub infinite: bool,
    /// Columns and rows.
    pub size: [i32; 2],
    /// The size of a cell.
    pub cell_size: [i32; 2],
    /// The colour behind it.
    pub background: Option<Rgba>,
    /// With this point in the middle of the view, parallax moves nothing.
    pub parallax_origin: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
    /// Those that the map lists, in order of `first_number`; then any that only templates use.
    pub tilesets: Vec<Tileset>,
    /// From back to front.
    pub layers: Vec<Layer>,
}

/// A picture that is yet to be decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Where it is.
    pub source: Source,
    /// The colour that stands for transparent.
    pub color_key: Option<Rgba>,
}

/// Where a picture is.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// In a file with this path.
    File(String),
    /// In these bytes, which were stored in the map.
    Embedded(Vec<u8>),
}

/// Tiles cut from one picture, or a collection with a picture each.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The file that it is in, unless that is the map.
    pub file: Option<String>,
    /// What cells call its tile 0; `None` if only templates use it.
    pub first_number: Option<u32>,
    /// The picture to cut up. Its real size decides how many tiles there are.
    pub picture: Option<Picture>,
    /// The size of each cut.
    pub tile_size: [u32; 2],
    /// The border of the picture.
    pub margin: u32,
    /// The gap between cuts.
    pub spacing: u32,
    /// How far its tiles are moved when drawn.
    pub offset: [f32; 2],
    /// The point of a tile object that its position gives, from 0 to 1 each way.
    pub anchor: Option<[f32; 2]>,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fits_cell: bool,
    /// Whether they keep their proportions when resized.
    pub keeps_shape: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// The tiles that have something special, by id.
    pub tiles: BTreeMap<u32, Tile>,
}

/// What is special about one tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Its class, once called its type.
    pub class: String,
    /// Its own picture, in a collection.
    pub picture: Option<Picture>,
    /// The x, y, width and height of the part of that picture. A width of 0 means all of it.
    pub part: [u32; 4],
    /// Each frame's tile id and its milliseconds.
    pub frames: Vec<(u32, u32)>,
    /// Its collision shapes.
    pub shapes: Vec<Object>,
    /// Its custom properties.
    pub properties: Properties,
}

/// A layer, with nothing inherited from the groups around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What its colours are multiplied by.
    pub tint: Option<Rgba>,
    /// How it meets the layers below.
    pub blend: BlendMode,
    /// How far it is moved.
    pub offset: [f32; 2],
    /// How much it moves with the camera: 1 as the world does, and 0 not at all.
    pub parallax: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
    /// What is on it.
    pub content: Content,
}

/// What is on a layer.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// One block of cells, or the chunks of an infinite map.
    Tiles(Vec<Block>),
    /// Objects, and whether lower ones are drawn over higher ones instead of in this order.
    Objects(Vec<Object>, bool),
    /// A picture, and whether it repeats across and down.
    Picture(Option<Picture>, [bool; 2]),
    /// More layers.
    Group(Vec<Layer>),
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// The column and row of the first.
    pub corner: [i32; 2],
    /// Columns and rows.
    pub size: [i32; 2],
    /// Row by row: a tile's number in the map and its [`FLIPS`], or 0.
    pub cells: Vec<u32>,
}

/// An object, with its template applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// Its number in the map; 0 before Tiled 0.11.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, once called its type.
    pub class: String,
    /// The point that it turns about.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// In degrees, clockwise.
    pub rotation: f32,
    /// Whether it is left undrawn.
    pub hidden: bool,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
}

/// What an object is.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// A rectangle.
    #[default]
    Rectangle,
    /// An ellipse or a capsule.
    Ellipse,
    /// A point.
    Point,
    /// A closed outline, from the object's position.
    Polygon(Vec<[f32; 2]>),
    /// An open one.
    Polyline(Vec<[f32; 2]>),
    /// A tile.
    Tile {
        /// Its place in [`Map::tilesets`].
        tileset: usize,
        /// Its id there.
        id: u32,
        /// Its [`FLIPS`].
        flips: u32,
    },
    /// Writing.
    Text(Text),
}

/// The writing of a text object.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub words: String,
    /// The font's family; empty for the usual one.
    pub family: String,
    /// The font's size.
    pub size: f32,
    /// Its colour.
    pub color: Rgba,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether lines break at the object's width.
    pub wraps: bool,
    /// Where it sits in the object: 0, 0.5 or 1 each way.
    pub align: [f32; 2],
}
