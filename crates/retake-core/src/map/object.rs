//! The things on a map's object layers.

use super::{Properties, Tile, same_name};
use crate::draw::Font;
use crate::{Body, Rect, Transform, Vec2};
use retake_tiled::Text;
use std::sync::Arc;

/// What an [`Object`] was drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rectangle,
    /// An ellipse or a capsule.
    Ellipse,
    /// A point.
    Point,
    /// A closed outline.
    Polygon,
    /// An open line, such as a route to patrol.
    Polyline,
    /// A tile.
    Tile,
    /// Writing.
    Text,
}

/// Something on one of a map's object layers: a marker, an area, or an actor to be.
/// Its template has been applied, and everything is in the world's coordinates.
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) id: u32,
    pub(crate) name: String,
    /// What an LDtk entity's `name` field says.
    pub(crate) second_name: String,
    pub(crate) iid: String,
    pub(crate) class: String,
    pub(crate) layer: Arc<str>,
    pub(crate) properties: Properties,
    pub(crate) shape: Shape,
    pub(crate) visible: bool,
    pub(crate) points: Vec<Vec2>,
    pub(crate) bounds: Rect,
    /// The point that it turns about, and its box from there before it is turned.
    pub(crate) pivot: Transform,
    pub(crate) frame: Rect,
    /// The size of a body for an object that has none.
    pub(crate) cell_size: Vec2,
    pub(crate) tile: Option<Tile>,
    pub(crate) text: Option<Text>,
    /// The font of its text, if the game has it.
    pub(crate) font: Option<Font>,
    /// Whether `a` and `A` name different things, as they do in rows of characters.
    pub(crate) exact_name: bool,
}

impl Object {
    pub(crate) fn symbol(symbol: char, cell: Rect) -> Self {
        Self { name: symbol.into(), exact_name: true, ..Self::rectangle(cell) }
    }

    /// With no name, on a layer named `tiles` whose cells are as large.
    pub(crate) fn rectangle(cell: Rect) -> Self {
        Self {
            id: 0,
            name: String::new(),
            second_name: String::new(),
            iid: String::new(),
            class: String::new(),
            layer: "tiles".into(),
            properties: Properties::default(),
            shape: Shape::Rectangle,
            visible: true,
            points: crate::geometry::Bounds::from(cell).corners().into(),
            bounds: cell,
            pivot: Transform::at(Vec2::ZERO),
            frame: cell,
            cell_size: cell.size(),
            tile: None,
            text: None,
            font: None,
            exact_name: false,
        }
    }

    /// Its ID in Tiled; 0 if it has none.
    pub fn id(&self) -> i32 {
        self.id.cast_signed()
    }

    /// Its IID in LDtk, which is unique in the project and outlasts edits; otherwise empty.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// Its name; empty if it has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which older versions of Tiled call its type; or else that of its tile.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Whether this is its name or its class, in any letter case.
    pub fn is(&self, kind: &str) -> bool {
        self.is_named(kind) || (!kind.is_empty() && same_name(&self.class, kind))
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its custom properties, and those of its tile.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// What it was drawn as.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its centre.
    pub fn position(&self) -> Vec2 {
        self.bounds.center()
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// How it is turned, in radians clockwise.
    pub fn angle(&self) -> f32 {
        self.pivot.angle
    }

    /// The points of its outline, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether it is shown in Tiled. Hidden objects are spawned like any others.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Its tile, if it is one.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// What it says, if it is text.
    pub fn text(&self) -> Option<&str> {
        self.text.as_ref().map(|text| text.words.as_str())
    }

    /// A body in its place, with its name and size, that looks like its tile if it is one.
    /// A point gets the size of a cell.
    pub fn body(&self) -> Body {
        let size =
            if self.bounds.size() == Vec2::ZERO { self.cell_size } else { self.bounds.size() };
        let mut body = match self.shape {
            Shape::Ellipse => Body::circle(size.x.min(size.y) / 2.0),
            _ => Body::rect(size.x, size.y),
        };
        if let Some(tile) = &self.tile {
            body.scale = tile.kind.place(self.frame, tile.flips).size / tile.image().size();
            body = body.look(tile.kind.look()).angle(self.angle());
        }
        body.at(self.position()).named(&self.name)
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        let is = |own: &str| if self.exact_name { own == name } else { same_name(own, name) };
        !name.is_empty()
            && (is(&self.name) || !self.second_name.is_empty() && is(&self.second_name))
    }
}
