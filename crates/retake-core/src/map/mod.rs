//! Levels made of tiles. Each file adds one group of methods to [`Map`].

mod blend;
mod build;
mod draw;
mod edit;
pub(crate) mod grid;
pub(crate) mod layer;
pub(crate) mod level;
mod object;
pub(crate) mod outline;
mod paths;
pub(crate) mod properties;
mod routes;
mod sight;
mod slopes;
pub(crate) mod stamps;
mod store;
pub(crate) mod tile;
pub(crate) mod walls;

pub use crate::collide::{Wall, WallHit};
pub use crate::geometry::Cell;
pub use draw::draw_scenery;
pub use grid::Orientation;
pub use level::Level;
pub use object::{Object, Shape};
pub use properties::Properties;
pub use routes::FlowField;
pub use tile::Tile;

use crate::geometry::CellRange;
use crate::weight::{self, Part};
use crate::{Checksum, Color, Rect, Vec2, did_you_mean};
use std::{collections::BTreeSet, fmt, sync::Arc};

/// A level: layers of tiles, walls, and objects.
///
/// [Load](crate::View::load_map) one that was drawn in Tiled or LDtk, or make one [from rows of
/// characters](Self::from_rows), and give it to [`World::set_map`](crate::World::set_map).
/// A clone shares everything, and a change copies only the 32 x 32 cells around it.
pub struct Map(pub(crate) Arc<MapData>);

impl Clone for Map {
    fn clone(&self) -> Self {
        Self(weight::cloned(&self.0))
    }
}

#[derive(Clone)]
pub(crate) struct MapData {
    pub class: Arc<str>,
    pub grid: grid::Grid,
    /// The cells that it was made with. Tiles can be put outside them.
    pub extent: CellRange,
    /// An LDtk level can end partway through a cell.
    pub bounds: Rect,
    pub whereabouts: level::Whereabouts,
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    pub properties: Properties,
    /// Every kind of tile. A cell holds a place in this, counted from 1, and its flips.
    pub palette: Arc<Vec<Tile>>,
    /// From back to front, with groups flattened.
    pub layers: Vec<layer::Layer>,
    pub objects: Arc<[Object]>,
    /// The objects that have become actors, and so are neither drawn nor walls.
    pub spawned: Arc<BTreeSet<u32>>,
    pub walls: walls::WallData,
}

impl Part for MapData {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.layers)
    }

    fn parts(&self, visit: &mut dyn FnMut(&dyn Part)) {
        let stores = self.layers.iter().flat_map(|layer| layer.tiles()).map(|tiles| &tiles.store);
        stores.chain([&self.walls.changed]).for_each(|store| visit(store.part()));
        visit(&*self.palette);
    }
}

impl Part for Vec<Tile> {
    fn bytes(&self) -> usize {
        size_of_val(&**self)
    }
}

impl Map {
    /// The shape of its cells.
    pub fn orientation(&self) -> Orientation {
        self.0.grid.orientation()
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.0.grid.cell_size
    }

    /// How many cells wide it is.
    pub fn columns(&self) -> i32 {
        self.0.extent.columns()
    }

    /// How many cells tall it is.
    pub fn rows(&self) -> i32 {
        self.0.extent.rows()
    }

    /// All its cells, row by row. Those of an infinite map need not start at (0, 0).
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.0.extent.cells()
    }

    /// Its cells whose centres are in an area of the world, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.0.grid;
        let around = grid.span_of(area.into()).within(self.0.extent).cells();
        around.filter(move |&cell| area.contains(grid.box_of(cell).center()))
    }

    /// Whether a cell is one of its [cells](Self::cells).
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.extent.contains(cell)
    }

    /// The part of the world that its cells cover.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The cell at a point of the world. It may be outside the map.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.0.grid.cell_at(point)
    }

    /// The point of the world in the middle of a cell.
    pub fn center_of(&self, cell: Cell) -> Vec2 {
        self.0.grid.box_of(cell).center()
    }

    /// The corners of a cell in the world, clockwise.
    #[doc(hidden)]
    pub fn corners_of(&self, cell: Cell) -> Vec<Vec2> {
        self.0.grid.corners_of(cell).into_vec()
    }

    /// The colour that it asks for behind it.
    pub fn background(&self) -> Option<Color> {
        self.0.background
    }

    /// Its class; empty if it has none.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// The objects of all its layers, in the order of the file.
    pub fn objects(&self) -> &[Object] {
        &self.0.objects
    }

    /// The first object with this name, in any letter case.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects().iter().find(|object| object.is_named(name))
    }

    /// The object that a property refers to, if that is in this map: an object property of Tiled,
    /// or an entity reference of LDtk.
    pub fn linked(&self, properties: &Properties, name: &str) -> Option<&Object> {
        let iid = properties.text(name).filter(|iid| !iid.is_empty());
        let id = properties.integer(name).filter(|&id| id != 0);
        self.objects().iter().find(|it| Some(it.iid()) == iid || Some(it.id()) == id)
    }

    /// Where the first object with this name is, such as the start of a level.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn marker(&self, name: &str) -> Vec2 {
        let Some(object) = self.object(name) else {
            let names = self.objects().iter().flat_map(|it| [&it.name, &it.second_name]);
            let names = names.filter(|name| !name.is_empty());
            panic!("the map has no object named `{name}`{}", did_you_mean(name, names));
        };
        object.position()
    }

    /// Notes that the object at a place in the list is now an actor. False if it was one already.
    pub(crate) fn mark_spawned(&mut self, place: u32) -> bool {
        Arc::make_mut(&mut self.edit().spawned).insert(place)
    }

    fn edit(&mut self) -> &mut MapData {
        Arc::make_mut(&mut self.0)
    }

    /// Only changes count, and they are summed as they are made. A take notes the files itself.
    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let MapData { layers, walls, spawned, .. } = &*self.0;
        sum.add([self.columns(), self.rows()]).add(spawned.len() as u64);
        // Takes depend on the constant.
        sum.add(walls.changed.changes()).add(u32::MAX);
        if walls.smooth {
            sum.add(true);
        }
        for tiles in layers.iter().filter_map(layer::Layer::tiles) {
            sum.add(tiles.store.changes());
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layers: Vec<_> = self.layers().collect();
        write!(f, "Map({}x{}, {layers:?})", self.columns(), self.rows())
    }
}

/// Names are typed by hand in an editor, so letter case and stray spaces do not count.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    a == b || a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}
