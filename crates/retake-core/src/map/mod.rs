//! Levels made of tiles. Each file adds one group of methods to [`Map`].

mod build;
mod cell;
mod draw;
mod edit;
mod factory;
mod lattice;
mod layer;
mod load;
mod object;
mod outline;
mod paths;
mod properties;
mod sight;
mod store;
mod tile;
mod walls;
mod world;

pub use cell::Cell;
pub use draw::draw_scenery;
pub use factory::Factory;
pub use lattice::Orientation;
pub use object::{Object, Shape};
pub use properties::Properties;
pub use tile::Tile;
pub(crate) use walls::Piece;
pub use walls::{Wall, WallHit};

use crate::{Checksum, Color, Rect, Vec2, did_you_mean};
use std::{collections::BTreeSet, fmt, sync::Arc};

/// A level: layers of tiles, walls, and objects.
///
/// [Load](crate::View::load_map) one that was drawn in Tiled, or make one [from rows of
/// characters](Self::from_rows), and give it to [`World::set_map`](crate::World::set_map).
/// A clone shares everything, and a change copies only the 32 x 32 cells around it.
#[derive(Clone)]
pub struct Map(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    class: Arc<str>,
    lattice: lattice::Lattice,
    /// The cells that it was made with. Tiles can be put outside them.
    grid: cell::Span,
    background: Option<Color>,
    parallax_origin: Vec2,
    properties: Properties,
    /// Every kind of tile. A cell holds a place in this, counted from 1, and its flips.
    palette: Arc<Vec<Tile>>,
    /// From back to front, with groups flattened.
    layers: Vec<layer::Layer>,
    objects: Arc<[Object]>,
    /// The objects that have become actors, and so are neither drawn nor walls.
    spawned: Arc<BTreeSet<u32>>,
    walls: walls::Walls,
}

impl Map {
    /// The shape of its cells.
    pub fn orientation(&self) -> Orientation {
        self.0.lattice.orientation()
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.0.lattice.cell_size
    }

    /// How many cells wide it is.
    pub fn columns(&self) -> i32 {
        self.0.grid.columns()
    }

    /// How many cells tall it is.
    pub fn rows(&self) -> i32 {
        self.0.grid.rows()
    }

    /// All its cells, row by row. Those of an infinite map need not start at (0, 0).
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.0.grid.cells()
    }

    /// Its cells whose centres are in an area of the world, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let lattice = self.0.lattice;
        let around = lattice.span_of(area.into()).within(self.0.grid).cells();
        around.filter(move |&cell| area.contains(lattice.box_of(cell).center()))
    }

    /// Whether a cell is one of its [cells](Self::cells).
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.grid.contains(cell)
    }

    /// The part of the world that its cells cover.
    pub fn bounds(&self) -> Rect {
        self.0.lattice.bounds_of(self.0.grid)
    }

    /// The cell at a point of the world. It may be outside the map.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.0.lattice.cell_at(point)
    }

    /// The point of the world in the middle of a cell.
    pub fn center_of(&self, cell: Cell) -> Vec2 {
        self.0.lattice.box_of(cell).center()
    }

    /// The corners of a cell in the world, clockwise.
    pub fn corners_of(&self, cell: Cell) -> Vec<Vec2> {
        self.0.lattice.corners_of(cell)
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

    /// Where the first object with this name is, such as the start of a level.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn marker(&self, name: &str) -> Vec2 {
        let Some(object) = self.object(name) else {
            let names = self.objects().iter().map(Object::name).filter(|name| !name.is_empty());
            panic!("the map has no object named `{name}`{}", did_you_mean(name, names));
        };
        object.position()
    }

    fn edit(&mut self) -> &mut Contents {
        Arc::make_mut(&mut self.0)
    }

    /// Only changes count, and they are summed as they are made. A take notes the files itself.
    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Contents { layers, walls, spawned, .. } = &*self.0;
        sum.add([self.columns(), self.rows()]).add(spawned.len() as u64);
        sum.add(walls.changed.changes()).add(walls.groups);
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
fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    a == b || a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}
