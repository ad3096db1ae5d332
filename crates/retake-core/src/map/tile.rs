//! What a cell can hold, and where that lands in the world.

use super::{Properties, Wall, outline::Form};
use crate::collide::{Hull, Piece};
use crate::draw::{Image, Sheet, TileImage};
use crate::geometry::Bounds;
use crate::{Color, Look, Rect, Vec2, vec2};
use retake_tiled::{FLIP_DIAGONAL, FLIP_X, FLIP_Y};
use std::{fmt, sync::Arc};

/// What a cell can hold: one of a tileset's tiles, or one made in code. Clones share everything.
///
/// Two are equal if they are clones of the same tile, however each is flipped.
#[derive(Clone)]
pub struct Tile {
    pub(crate) kind: Arc<TileData>,
    pub(crate) flips: u32,
}

#[derive(Clone)]
pub(crate) struct TileData {
    /// Its place in the palette of the map that it was loaded with.
    pub place: usize,
    pub tileset: Arc<str>,
    pub id: u32,
    pub class: String,
    pub properties: Properties,
    pub picture: TileImage,
    /// Each with the millisecond at which it ends. None of them is empty.
    pub frames: Vec<(TileImage, u64)>,
    pub offset: Vec2,
    pub fits_cell: bool,
    pub keeps_shape: bool,
    /// What its properties say, if anything.
    pub wall: Option<Wall>,
    /// Its collision shapes, in the pixels of its picture.
    pub shapes: Vec<(Piece, Form)>,
    /// What a step across it costs a route, if anything is said.
    pub cost: Option<f32>,
}

/// Where a tile's picture goes, once its axes have been swapped if it is flipped diagonally.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub center: Vec2,
    /// Negative where it is mirrored.
    pub size: Vec2,
    pub transposed: bool,
}

impl Tile {
    /// A tile that shows an image, stretched to fill its cell.
    pub fn new(image: Image) -> Self {
        let kind = TileData {
            place: 0,
            tileset: "".into(),
            id: 0,
            class: String::new(),
            properties: Properties::default(),
            picture: TileImage::new(image),
            frames: Vec::new(),
            offset: Vec2::ZERO,
            fits_cell: true,
            keeps_shape: false,
            wall: None,
            shapes: Vec::new(),
            cost: None,
        };
        Self { kind: Arc::new(kind), flips: 0 }
    }

    /// A tile of one colour.
    pub fn colored(color: Color) -> Self {
        Self::new(Image::from_fn(1, 1, |_, _| color))
    }

    /// A like tile that is a wall on any layer.
    pub fn solid(self) -> Self {
        self.changed(|kind| kind.wall = Some(Wall::Solid))
    }

    /// A like tile that stops only what lands on it from above.
    pub fn one_way(self) -> Self {
        self.changed(|kind| kind.wall = Some(Wall::OneWay))
    }

    /// A like tile with this [class](Self::class).
    pub fn with_class(self, class: &str) -> Self {
        self.changed(|kind| kind.class = class.into())
    }

    /// The same tile, mirrored left to right.
    pub fn flipped_x(self) -> Self {
        Self { flips: self.flips ^ FLIP_X, ..self }
    }

    /// The same tile, mirrored top to bottom.
    pub fn flipped_y(self) -> Self {
        Self { flips: self.flips ^ FLIP_Y, ..self }
    }

    /// Its ID in its tileset, as the editor shows it; or its value, on an IntGrid layer.
    pub fn id(&self) -> u32 {
        self.kind.id
    }

    /// The name of its tileset.
    pub fn tileset(&self) -> &str {
        &self.kind.tileset
    }

    /// Its class, which older versions of Tiled call its type. It is empty if it has none.
    pub fn class(&self) -> &str {
        &self.kind.class
    }

    /// Its custom properties, and its tileset's.
    pub fn properties(&self) -> &Properties {
        &self.kind.properties
    }

    /// Its picture, unflipped.
    pub fn image(&self) -> &Image {
        self.kind.picture.plain()
    }

    /// The wall that its own properties and collision shapes make it, on an ordinary layer.
    pub fn wall(&self) -> Wall {
        Wall::of_tile(None, self)
    }

    pub(crate) fn changed(mut self, change: impl FnOnce(&mut TileData)) -> Self {
        change(Arc::make_mut(&mut self.kind));
        self
    }
}

impl TileData {
    /// What it shows so many milliseconds in.
    #[inline]
    pub fn picture_at(&self, time: u64) -> &TileImage {
        let Some((_, length)) = self.frames.last() else { return &self.picture };
        &self.frames[self.frames.partition_point(|(_, end)| *end <= time % length)].0
    }

    pub fn look(&self) -> Look {
        if self.frames.is_empty() {
            return self.picture.plain().clone().into();
        }
        let starts = std::iter::once(0).chain(self.frames.iter().map(|(_, end)| *end));
        let seconds = self.frames.iter().zip(starts).map(|((_, end), at)| (end - at) as f32 / 1e3);
        let sheet = Sheet::new(self.frames.iter().map(|(picture, _)| picture.plain().clone()));
        sheet.timed_clip("all", seconds.enumerate()).into()
    }

    /// In the box around a cell. A tile of another size keeps to its bottom left corner.
    #[inline]
    pub fn place_in_cell(&self, cell: Rect, flips: u32) -> Placement {
        let size = if self.fits_cell { cell.size() } else { self.picture.plain().size() };
        self.place(Rect::new(cell.x, cell.bottom() - size.y, size.x, size.y), flips)
    }

    #[inline]
    pub fn place(&self, area: Rect, flips: u32) -> Placement {
        let (own, mut size) = (self.picture.plain().size(), area.size());
        if self.keeps_shape {
            size = own * (size.x / own.x).min(size.y / own.y);
        }
        let (mut center, transposed) =
            (area.center() + self.offset * size / own, flips & FLIP_DIAGONAL != 0);
        if transposed {
            center += Vec2::ONE * ((area.height - area.width) / 2.0);
            size = vec2(size.y, size.x);
        }
        let sign = |flip: u32| if flips & flip == 0 { 1.0 } else { -1.0 };
        Placement { center, size: size * vec2(sign(FLIP_X), sign(FLIP_Y)), transposed }
    }

    /// The collision shapes whose form is `wanted`, placed.
    #[inline]
    pub fn shapes_at(
        &self,
        placement: Placement,
        wanted: impl Fn(Form) -> bool,
    ) -> impl Iterator<Item = (Piece, Form)> {
        let swap = move |at: Vec2| if placement.transposed { vec2(at.y, at.x) } else { at };
        let own = self.picture.plain().size();
        let scale = placement.size / swap(own);
        let place = move |at: Vec2| placement.center + swap(at - own / 2.0) * scale;
        self.shapes.iter().filter(move |shape| wanted(shape.1)).map(move |(shape, form)| {
            let radius = shape.radius() * scale.x.abs().min(scale.y.abs());
            let Piece::Upright(hull) = shape else { return (shape.mapped(place, radius), *form) };
            let half = (swap(hull.reach()) * scale.abs() - Vec2::ONE * radius).max(Vec2::ZERO);
            (Hull { center: place(hull.center), half, radius }.piece(), *form)
        })
    }
}

impl Placement {
    pub fn bounds(self) -> Bounds {
        Bounds::around(self.center, self.size.abs() / 2.0)
    }
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tile({:?} {} {:?})", self.tileset(), self.id(), self.class())
    }
}
