//! What a frame becomes: quads, text, paths and passes, in the pixels of the surface, in order.

use super::{Area, Font, Image, Pass, Quad, Target, Texture, mipmaps::Mipmaps, text::Lettering};
use crate::Vec2;
use crate::geometry::{Affine, Bounds};
use std::{ops::Range, sync::Arc};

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

    /// Puts the quads from the `first` on, which are in no run yet and are not pictures, in one.
    pub(super) fn list_shapes(&mut self, first: usize, clip: Area) {
        let added = first..self.quads.len();
        match self.runs.last_mut() {
            _ if added.is_empty() => {}
            Some(Run { item: Item::Quads(joined, _), clip: same }) if *same == clip => {
                joined.end = added.end;
            }
            _ => self.runs.push(Run { item: Item::Quads(added, None), clip }),
        }
    }

    /// As `push_quad`, for a picture that is drawn from a smaller copy. Its region is set here.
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
