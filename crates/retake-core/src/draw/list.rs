//! What a frame becomes: quads, text and paths, in the pixels of the surface, in order.

use super::{Font, Texture, typesetter::Typesetter};
use crate::geometry::{Affine, Bounds};
use crate::{Rect, Vec2, vec2};
use std::{ops::Range, sync::Arc};

/// A parallelogram to fill. Both renderers draw these and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The corner where the picture's top left goes.
    pub origin: [f32; 2],
    /// From there to the top right.
    pub x_axis: [f32; 2],
    /// From there to the bottom left.
    pub y_axis: [f32; 2],
    /// What this means depends on `style`.
    pub detail: [u32; 2],
    /// `0xAARRGGBB`, premultiplied. With an alpha of zero it adds light.
    pub color: u32,
    /// One of the four kinds, and perhaps [`SNAPPED`](Self::SNAPPED).
    pub style: u32,
}

impl Quad {
    /// Part of a texture. `detail` is `[x | y << 16, width | height << 16]`.
    pub const NEAREST: u32 = 0;
    /// The same, filtered.
    pub const LINEAR: u32 = 1;
    /// A rounded box. `detail` is the bits of its radius and of its outline's width (0 to fill).
    pub const SHAPE: u32 = 2;
    /// A coverage mask. `detail` is its offset among the frame's masks, and its width.
    pub const MASK: u32 = 3;
    /// The quad is upright and its edges are on whole pixels, so they need no smoothing.
    pub const SNAPPED: u32 = 4;

    /// One of the four kinds.
    #[inline]
    pub fn kind(&self) -> u32 {
        self.style & 3
    }

    /// Whether it is [`SNAPPED`](Self::SNAPPED).
    #[inline]
    pub fn is_snapped(&self) -> bool {
        self.style & Self::SNAPPED != 0
    }

    /// The x, y, width and height of its part of the texture.
    #[inline]
    pub fn region(&self) -> [u16; 4] {
        let [corner, size] = self.detail;
        [corner as u16, (corner >> 16) as u16, size as u16, (size >> 16) as u16]
    }

    /// The `detail` for a part of a texture.
    #[inline]
    pub fn detail_for([x, y, width, height]: [u16; 4]) -> [u32; 2] {
        [u32::from(x) | u32::from(y) << 16, u32::from(width) | u32::from(height) << 16]
    }

    /// A quad that is the unit square, taken through `frame`.
    #[inline]
    pub fn new(frame: Affine, detail: [u32; 2], color: u32, style: u32) -> Self {
        let Affine { origin, x_axis, y_axis } = frame;
        let (origin, x_axis, y_axis) = (origin.into(), x_axis.into(), y_axis.into());
        Self { origin, x_axis, y_axis, detail, color, style }
    }

    /// The transform from the unit square to the quad.
    #[inline]
    pub fn frame(&self) -> Affine {
        Affine {
            origin: self.origin.into(),
            x_axis: self.x_axis.into(),
            y_axis: self.y_axis.into(),
        }
    }

    /// Everything that it can colour, its smoothed edge included.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let Affine { origin, x_axis, y_axis } = self.frame();
        let bounds =
            Bounds::around(origin + (x_axis + y_axis) / 2.0, (x_axis.abs() + y_axis.abs()) / 2.0);
        if self.is_snapped() { bounds } else { bounds.grown(0.75) }
    }
}

/// Whole pixels of a surface. The right and bottom edges are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the four edges")]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// The pixels of this area whose centres are within `bounds`.
    #[inline]
    pub fn within(self, bounds: Bounds) -> Self {
        // Cutting off the fraction rounds down here, since only positive results are kept.
        let edge = |at: f32, least: i32, most: i32| ((at + 0.5) as i32).max(least).min(most);
        let (left, top) =
            (edge(bounds.min.x, self.left, self.right), edge(bounds.min.y, self.top, self.bottom));
        let right = edge(bounds.max.x, left, self.right);
        Self { left, top, right, bottom: edge(bounds.max.y, top, self.bottom) }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    /// Whether it has no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.right <= self.left) | (self.bottom <= self.top)
    }

    /// Its outer edges.
    #[inline]
    pub fn bounds(self) -> Bounds {
        let Self { left, top, right, bottom } = self;
        Bounds { min: vec2(left as f32, top as f32), max: vec2(right as f32, bottom as f32) }
    }
}

/// Where a game's virtual screen lies on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The size of the surface in its own pixels.
    pub surface: [u32; 2],
    /// The size of the screen in virtual pixels.
    pub screen: Vec2,
    /// Where the screen's top left corner is on the surface.
    pub offset: Vec2,
    /// Surface pixels to a virtual one. Always above zero.
    pub scale: f32,
}

impl Viewport {
    /// The screen centred and as large as fits; with `whole`, by a whole factor if any fits.
    pub fn fit(screen: Vec2, surface: [u32; 2], whole: bool) -> Self {
        let room = vec2(surface[0].max(1) as f32, surface[1].max(1) as f32);
        let scale = (room.x / screen.x).min(room.y / screen.y);
        let scale = if whole && scale >= 1.0 { scale.floor() } else { scale };
        let margin = ((room - screen * scale) / 2.0).max(Vec2::ZERO);
        Self { surface, screen, offset: vec2(margin.x.floor(), margin.y.floor()), scale }
    }

    /// The virtual position of a point on the surface.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.scale
    }

    /// The pixels that the screen covers.
    pub fn area(&self) -> Area {
        let [right, bottom] = self.surface.map(|side| side as i32);
        let screen = Rect::between(self.offset, self.offset + self.screen * self.scale);
        Area { left: 0, top: 0, right, bottom }.within(screen.into())
    }
}

/// A glyph, and where its origin is from that of its text, in the text's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its number in the font; 0 for a character that the font lacks.
    pub id: u16,
    /// On the baseline.
    pub position: Vec2,
}

/// A piece of text, laid out.
#[derive(Clone, Debug)]
pub struct TextRun {
    /// Its place in [`DrawList::text`].
    pub text: Range<usize>,
    /// Its place in [`DrawList::glyphs`].
    pub glyphs: Range<usize>,
    /// The font.
    pub font: Font,
    /// The font's size in the text's own units.
    pub size: f32,
    /// From those units to the surface.
    pub transform: Affine,
    /// As in a [`Quad`].
    pub color: u32,
}

/// One step of a frame.
#[derive(Clone, Debug)]
pub enum Item {
    /// Quads from [`DrawList::quads`], and the texture that any pictures among them show.
    Quads(Range<usize>, Option<Arc<Texture>>),
    /// Text.
    Text(TextRun),
    /// Contours from [`DrawList::contours`], filled as one shape in a colour.
    Path(Range<usize>, u32),
}

/// An item, and the pixels that it may change.
#[derive(Clone, Debug)]
pub struct Run {
    /// What to draw.
    pub item: Item,
    /// Where it may show.
    pub clip: Area,
}

/// A frame, ready for a renderer. Keep one from frame to frame, and it stops allocating.
#[derive(Default)]
pub struct DrawList {
    /// Whom the frame is for, in a match between two machines.
    pub local_player: Option<crate::input::PlayerId>,
    /// The size of the surface.
    pub size: [u32; 2],
    /// What the surface is filled with first, as in a [`Quad`].
    pub clear: u32,
    /// Back to front.
    pub runs: Vec<Run>,
    /// What the runs refer to.
    pub quads: Vec<Quad>,
    /// What the runs refer to.
    pub glyphs: Vec<Glyph>,
    /// All the text of the frame, joined.
    pub text: String,
    /// Closed loops of `points`.
    pub contours: Vec<Range<usize>>,
    /// What the contours refer to.
    pub points: Vec<Vec2>,
    pub(super) typesetter: Typesetter,
}

impl DrawList {
    /// Each piece of text in the frame, in the order drawn.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().filter_map(|run| match &run.item {
            Item::Text(run) => Some(&self.text[run.text.clone()]),
            _ => None,
        })
    }

    pub(super) fn reset(&mut self, size: [u32; 2], clear: u32) {
        (self.size, self.clear) = (size, clear);
        self.runs.clear();
        self.quads.clear();
        self.glyphs.clear();
        self.text.clear();
        self.contours.clear();
        self.points.clear();
    }

    /// Adds a quad to the last run, if it can join it.
    #[inline(always)]
    pub(super) fn push_quad(&mut self, quad: Quad, texture: Option<&Arc<Texture>>, clip: Area) {
        self.quads.push(quad);
        if let Some(Run { item: Item::Quads(quads, current), clip: same }) = self.runs.last_mut()
            && *same == clip
            && texture.is_none_or(|new| current.as_ref().is_some_and(|old| Arc::ptr_eq(old, new)))
        {
            quads.end += 1;
        } else {
            self.start_run(texture, clip);
        }
    }

    fn start_run(&mut self, texture: Option<&Arc<Texture>>, clip: Area) {
        let quads = self.quads.len() - 1..self.quads.len();
        self.runs.push(Run { item: Item::Quads(quads, texture.cloned()), clip });
    }
}
