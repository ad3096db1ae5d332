//! What is refused. Each limit is well above any real map.

/// The bytes in one map, tileset or template file.
pub const FILE_BYTES: usize = 128 << 20;
/// The cells in all of a map's layers. Packed data is never inflated past its layer's size.
pub const CELLS: u64 = 1 << 26;
/// How far a cell can be from (0, 0), in cells.
pub const FARTHEST_CELL: i32 = 1 << 16;
/// The pixels on a tile's side.
pub const TILE_SIDE: i32 = 8192;
/// How far anything can be from the origin, in pixels.
pub const FARTHEST_PIXEL: f32 = 1e9;
/// How deep elements can be inside each other, and templates based on each other.
pub const NESTING: usize = 60;
/// The layers in a map, groups included.
pub const LAYERS: usize = 4096;
/// The tilesets in a map.
pub const TILESETS: usize = 4096;
/// The tiles in all of a map's tilesets.
pub const TILES: usize = 1 << 20;
/// The objects in a map, with their properties and the points of their polygons.
pub const OBJECT_PARTS: usize = 1 << 22;
