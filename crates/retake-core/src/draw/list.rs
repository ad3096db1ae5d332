//! What a frame becomes: quads, text, paths and passes, in the pixels of the surface, in order.

use super::{Font, Image, Pass, Target, Texture, mipmaps::Mipmaps, text::Lettering};
use crate::geometry::{Affine, Bounds};
use crate::{Rect, Vec2, vec2};
use std::{ops::Range, sync::Arc};

/// A parallelogram to fill.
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
    /// One of the four kinds, and perhaps [`SNAPPED`](Self::SNAPPED) or [`TILE`](Self::TILE).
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
    /// The picture meets others edge to edge, so smoothing its edges would leave a seam.
    pub const TILE: u32 = 8;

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
    /// No pixels.
    pub const NONE: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// The smallest that has the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// What it covers on a picture of half the size.
    pub(super) fn halved(self) -> Self {
        let Self { left, top, right, bottom } = self;
        let half =
            Self { left: left / 2, top: top / 2, right: (right + 1) / 2, bottom: (bottom + 1) / 2 };
        if self.is_empty() { Self::NONE } else { half }
    }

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
    /// Its place in [`DrawList::text`]. Of the runs that make up one text, only one has this.
    pub text: Range<usize>,
    /// Its place in [`DrawList::glyphs`].
    pub glyphs: Range<usize>,
    /// The font.
    pub font: Font,
    /// The font's size in the text's own units.
    pub size: f32,
    /// How far each glyph is grown on every side, in those units. It is under an em.
    pub grown: f32,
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
    /// One of [`DrawList::passes`].
    Pass(usize),
    /// Where the runs that follow are drawn. The run's `clip` is cleared there first.
    Target(Target),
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
    /// Whom the frame is for, in a match between machines.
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
    /// The game's own figures, each a label and a value. They are gathered only while this is `Some`.
    pub figures: Option<Vec<(String, String)>>,
    /// What widgets need, and say of themselves.
    pub widgets: super::Widgets,
    /// What the runs refer to.
    pub passes: Vec<Pass>,
    /// What the passes refer to.
    pub patches: Vec<f32>,
    /// The lengths of the lights' rays, as a picture that is [`RAYS`](super::RAYS) wide.
    pub table: Vec<u32>,
    /// How many layers are drawn on, beside the surface.
    pub layers: usize,
    /// Whether a pass reads the surface itself.
    pub reads_surface: bool,
    /// Whether anything has been erased, which may have left a hole in the surface.
    pub(super) has_holes: bool,
    pub(super) mipmaps: Mipmaps,
    pub(super) lettering: Lettering,
}

impl DrawList {
    /// Each piece of text in the frame, in the order drawn.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().filter_map(|run| match &run.item {
            Item::Text(run) if !run.text.is_empty() => Some(&self.text[run.text.clone()]),
            _ => None,
        })
    }

    /// All the pixels of the surface.
    pub fn surface(&self) -> Area {
        Area { left: 0, top: 0, right: self.size[0] as i32, bottom: self.size[1] as i32 }
    }

    /// Empties it, and lets go of its images.
    pub fn reset(&mut self, size: [u32; 2], clear: u32) {
        (self.size, self.clear) = (size, clear);
        self.runs.clear();
        self.quads.clear();
        self.glyphs.clear();
        self.text.clear();
        self.lettering.begin_frame();
        self.contours.clear();
        self.points.clear();
        self.passes.clear();
        self.patches.clear();
        self.table.clear();
        (self.layers, self.reads_surface, self.has_holes) = (0, false, false);
        self.mipmaps.begin_frame();
    }

    /// The pixels of a layer that the runs from `start` on can change.
    pub fn area_drawn(&self, layer: u8, start: usize) -> Area {
        let (mut drawn, mut is_aimed) = (Area::NONE, true);
        for Run { item, clip } in &self.runs[start..] {
            let bounds = match item {
                Item::Target(target) => {
                    is_aimed = target.layer == layer;
                    continue;
                }
                _ if !is_aimed => continue,
                Item::Pass(_) => clip.bounds(),
                Item::Quads(quads, _) => self.quads[quads.clone()]
                    .iter()
                    .map(Quad::bounds)
                    .fold(Bounds::of([]), Bounds::union),
                Item::Path(contours, _) => {
                    let points = self.contours[contours.clone()]
                        .iter()
                        .flat_map(|it| &self.points[it.clone()]);
                    Bounds::of(points.copied()).grown(1.0)
                }
                Item::Text(run) if run.glyphs.is_empty() => continue,
                Item::Text(run) => {
                    let origins =
                        self.glyphs[run.glyphs.clone()].iter().map(|glyph| glyph.position);
                    let corners = Bounds::of(origins).grown(2.0 * run.size + run.grown).corners();
                    Bounds::of(corners.map(|corner| run.transform.point(corner))).grown(1.0)
                }
            };
            drawn = drawn.union(clip.within(bounds));
        }
        drawn
    }

    /// Adds a quad to the last run, if it can join it.
    #[inline(always)]
    pub(super) fn push_quad(&mut self, quad: Quad, texture: Option<&Arc<Texture>>, clip: Area) {
        push_quad(&mut self.quads, &mut self.runs, quad, texture, clip);
    }

    /// The same for a picture that is drawn from a smaller copy. Its region is set here.
    #[inline(always)]
    pub(super) fn push_shrunken(
        &mut self,
        quad: Quad,
        image: &Image,
        shown_squared: Vec2,
        clip: Area,
    ) {
        let copy = self.mipmaps.copy_of(image, shown_squared);
        let quad = Quad {
            detail: Quad::detail_for(copy.region),
            style: quad.style | Quad::LINEAR,
            ..quad
        };
        push_quad(&mut self.quads, &mut self.runs, quad, Some(&copy.texture), clip);
    }
}

#[inline(always)]
fn push_quad(
    quads: &mut Vec<Quad>,
    runs: &mut Vec<Run>,
    quad: Quad,
    texture: Option<&Arc<Texture>>,
    clip: Area,
) {
    quads.push(quad);
    if let Some(Run { item: Item::Quads(joined, current), clip: same }) = runs.last_mut()
        && *same == clip
        && texture.is_none_or(|new| current.as_ref().is_some_and(|old| Arc::ptr_eq(old, new)))
    {
        joined.end += 1;
    } else {
        start_run(runs, quads.len() - 1, texture, clip);
    }
}

fn start_run(runs: &mut Vec<Run>, first: usize, texture: Option<&Arc<Texture>>, clip: Area) {
    runs.push(Run { item: Item::Quads(first..first + 1, texture.cloned()), clip });
}
