//! A map's layers, and finding them by name.

use super::grid::{Grid, Orientation};
use super::{Cell, Map, Properties, Tile, Wall, same_name, stamps::Stamps, store::CellStore};
use crate::collide::Partition;
use crate::draw::Image;
use crate::geometry::Bounds;
use crate::{Color, Rect, Vec2, did_you_mean};
use retake_tiled::{BlendMode, FLIP_DIAGONAL, TURN_120};
use std::sync::Arc;

/// With what it inherits from the groups around it.
#[derive(Clone)]
pub(crate) struct Layer {
    pub name: Arc<str>,
    pub class: Arc<str>,
    /// The place in the map of the group that it is in.
    pub group: Option<usize>,
    pub properties: Properties,
    /// Its own switch; its groups have theirs.
    pub visible: bool,
    pub above: bool,
    /// The opacity is in its alpha.
    pub tint: Color,
    pub blend: BlendMode,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// LDtk can shrink a layer as much as its parallax slows it.
    pub scale: f32,
    /// What its name or its properties say, if anything.
    pub wall: Option<Wall>,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    Tiles(Tiles),
    /// Those that are drawn, as places in the map's objects; and their boxes, by place in that list.
    Objects(Arc<(Vec<u32>, Partition)>),
    /// With whether it repeats across and down.
    Picture(Image, [bool; 2]),
    /// A picture that is stretched over a rectangle or repeats from there, and ends with the map.
    Background(Image, Rect, bool),
    /// A group, or an image layer with no image.
    Nothing,
}

#[derive(Clone, Default)]
pub(crate) struct Tiles {
    pub store: CellStore,
    /// How far the pictures and the walls of any tile that has been here stick out of its cell:
    /// `min` to the left and up, and `max` to the right and down.
    pub overhang: Bounds,
    pub has_walls: bool,
    /// Its own cells, if they are not the map's.
    pub grid: Option<Grid>,
    pub stamps: Option<Stamps>,
}

impl Layer {
    pub fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.into(),
            class: Arc::default(),
            group: None,
            properties: Properties::default(),
            visible: true,
            above: same_name(name, "above") || same_name(name, "foreground"),
            tint: Color::WHITE,
            blend: BlendMode::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            scale: 1.0,
            wall: same_name(name, "walls").then_some(Wall::Solid),
            content,
        }
    }

    pub fn tiles(&self) -> Option<&Tiles> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }
}

impl Tiles {
    /// Gets ready to hold a tile with these flips, on a layer whose own setting is `wall`.
    pub fn admit(&mut self, tile: &Tile, flips: u32, wall: Option<Wall>, grid: &Grid) {
        let cell = Rect::between(Vec2::ZERO, self.grid.as_ref().unwrap_or(grid).cell_size);
        let turns =
            grid.orientation() == Orientation::Hexagonal && flips & (FLIP_DIAGONAL | TURN_120) != 0;
        let placement = tile.kind.place_in_cell(cell, if turns { 0 } else { flips });
        let picture = placement.bounds().grown(if turns { placement.size.length() } else { 0.0 });
        let shapes = tile.kind.shapes_at(placement, |_| true);
        let all = shapes.fold(picture, |all, (piece, _)| all.union(piece.bounds()));
        self.overhang = self.overhang.union(Bounds { min: all.min, max: all.max - cell.size() });
        self.has_walls |= Wall::of_tile(wall, tile) != Wall::Open;
    }

    /// The cell of this layer that is in the middle of a cell of the map, whose grid is `grid`.
    #[inline]
    pub fn own_cell(&self, cell: Cell, grid: &Grid) -> Cell {
        self.grid.as_ref().map_or(cell, |own| own.cell_at(grid.box_of(cell).center()))
    }

    /// The area in which a cell must lie for its tile to reach `area`.
    #[inline]
    pub fn reaching(&self, area: Bounds) -> Bounds {
        Bounds { min: area.min - self.overhang.max, max: area.max - self.overhang.min }
    }
}

/// A layer is named as in the editor, in any letter case. If several share a name, the lowest is meant.
/// These methods panic if there is no such layer.
impl Map {
    /// The names of its layers and groups, from back to front.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.0.layers.iter().map(|layer| &*layer.name)
    }

    /// A layer's class; empty if it has none.
    #[track_caller]
    pub fn layer_class(&self, layer: &str) -> &str {
        &self.0.layers[self.find_layer(layer, false)].class
    }

    /// A layer's custom properties, and those of the groups that it is in.
    #[track_caller]
    pub fn layer_properties(&self, layer: &str) -> &Properties {
        &self.0.layers[self.find_layer(layer, false)].properties
    }

    /// Shows or hides a layer or a group. Its walls stay.
    #[track_caller]
    pub fn set_layer_visible(&mut self, layer: &str, visible: bool) {
        let place = self.find_layer(layer, false);
        self.edit().layers[place].visible = visible;
    }

    /// Draws a layer or a group over the actors, as treetops and roofs need; or under them.
    #[track_caller]
    pub fn set_layer_above(&mut self, layer: &str, above: bool) {
        let place = self.find_layer(layer, false);
        for inner in place..self.0.layers.len() {
            if self.outward_from(inner).any(|outer| outer == place) {
                self.edit().layers[inner].above = above;
            }
        }
    }

    /// The place of a layer, and then of each group around it.
    pub(crate) fn outward_from(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), |&place| self.0.layers[place].group)
    }

    #[track_caller]
    pub(crate) fn find_layer(&self, name: &str, of_tiles: bool) -> usize {
        let fitting = || {
            let layers = self.0.layers.iter().enumerate();
            layers.filter(|(_, layer)| !of_tiles || layer.tiles().is_some())
        };
        let exact = fitting().find(|(_, layer)| &*layer.name == name);
        match exact.or_else(|| fitting().find(|(_, layer)| same_name(&layer.name, name))) {
            Some((place, _)) => place,
            None => panic!(
                "the map has no {}layer named `{name}`{}",
                if of_tiles { "tile " } else { "" },
                did_you_mean(name, fitting().map(|(_, layer)| &layer.name))
            ),
        }
    }
}
