//! From a draw list to batches of quads. Text and paths become coverage masks here.

mod glyphs;
mod mask_quads;
mod rasteriser;

use glyphs::Glyphs;
use mask_quads::MaskQuads;
use rasteriser::Rasteriser;
use retake_core::draw::{Area, DrawList, Item, Quad, Run, Texture};
use std::{iter::successors, ops::Range, sync::Arc};

/// Nearest sampling looks this far past a pixel's centre, in pixels. Centres often fall exactly
/// between two texels, where the least error would decide which one shows.
pub const NEAREST_NUDGE: f32 = 0.0037;

/// A frame whose masks pass this many bytes is drawn in several parts, to bound memory.
const MASK_BUDGET: usize = 2 << 20;

/// The masks end with this many spare bytes, so that a whole vector can be read at any of them.
const MASK_PADDING: usize = 64;

/// Quads that share a texture and a clip.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub quads: &'a [Quad],
    pub texture: Option<&'a Arc<Texture>>,
    pub clip: Area,
}

/// Runs of a frame that follow one another, ready to draw. Nearly every frame is a single part.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// What to fill the surface with, if this is the frame's first part.
    pub clear: Option<u32>,
    /// One byte of coverage a pixel, for the [`Quad::MASK`] quads.
    pub masks: &'a [u8],
    runs: &'a [Run],
    listed: &'a [Quad],
    made: &'a [Quad],
    made_by_run: &'a [Range<usize>],
}

impl<'a> Part<'a> {
    /// The batch at a place in [`batches`](Self::batches).
    #[inline]
    pub fn batch(&self, index: usize) -> Batch<'a> {
        let Run { item, clip } = &self.runs[index];
        let (quads, texture) = match item {
            Item::Quads(quads, texture) => (&self.listed[quads.clone()], texture.as_ref()),
            Item::Text(_) | Item::Path(..) => (&self.made[self.made_by_run[index].clone()], None),
        };
        Batch { quads, texture, clip: *clip }
    }

    /// Back to front.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> {
        (0..self.runs.len()).map(|index| self.batch(index))
    }
}

/// Keeps its buffers and its glyph cache from frame to frame.
#[derive(Default)]
pub struct Batcher {
    rasteriser: Rasteriser,
    glyphs: Glyphs,
    made: MaskQuads,
    made_by_run: Vec<Range<usize>>,
}

impl Batcher {
    /// Hands each part of the frame to `draw`, in order. There is always at least one.
    pub fn for_each_part(&mut self, list: &DrawList, mut draw: impl FnMut(Part)) {
        let (mut rest, mut clear) = (&list.runs[..], Some(list.clear));
        while clear.is_some() || !rest.is_empty() {
            let runs;
            (runs, rest) = rest.split_at(self.prepare(list, rest));
            draw(Part {
                clear: clear.take(),
                masks: &self.made.masks,
                runs,
                listed: &list.quads,
                made: &self.made.quads,
                made_by_run: &self.made_by_run,
            });
        }
    }

    /// Makes quads for as many of the runs as fit in one part, and says how many that is.
    fn prepare(&mut self, list: &DrawList, runs: &[Run]) -> usize {
        let Self { rasteriser, glyphs, made, made_by_run } = self;
        made.clear();
        made_by_run.clear();
        for Run { item, clip } in runs {
            let first = made.quads.len();
            match item {
                Item::Quads(..) => {}
                Item::Text(run) => {
                    glyphs.draw(run, &list.glyphs[run.glyphs.clone()], *clip, rasteriser, made);
                }
                Item::Path(contours, color) => {
                    rasteriser.clear();
                    for contour in &list.contours[contours.clone()] {
                        rasteriser.contour(&list.points[contour.clone()]);
                    }
                    rasteriser.fill(*clip, *color, made);
                }
            }
            made_by_run.push(first..made.quads.len());
            if made.masks.len() > MASK_BUDGET {
                break;
            }
        }
        made.masks.extend([0; MASK_PADDING]);
        made_by_run.len()
    }
}

/// An area, cut across into pieces of this many rows.
#[inline(always)]
pub fn slabs(area: Area, rows: usize) -> impl Iterator<Item = Area> {
    let tops = successors(Some(area.top), move |top| Some(top + rows as i32));
    let slab = move |top: i32| Area { top, bottom: area.bottom.min(top + rows as i32), ..area };
    tops.take_while(move |&top| top < area.bottom).map(slab)
}
