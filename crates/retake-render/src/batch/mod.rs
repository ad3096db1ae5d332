//! From a draw list to batches of quads. Text and paths become coverage masks here.

mod glyphs;
mod lines;
mod mask_quads;
mod rasteriser;
mod tracer;

use glyphs::Glyphs;
use mask_quads::MaskQuads;
use rasteriser::Rasteriser;
use retake_core::draw::{Area, DrawList, Item, Pass, Quad, Run, Target, Texture};
use std::{iter::successors, ops::Range, sync::Arc};

/// Nearest sampling looks this far past a pixel's centre, in pixels. Centres often fall exactly
/// between two texels, where the least error would decide which one shows.
pub const NEAREST_NUDGE: f32 = 0.0037;

/// A [`Quad::TILE`] reaches this far past its edge, in pixels, so that rounding leaves no gap
/// between two. Its coverage falls there by this much a pixel, which is all at once.
pub const TILE_OVERLAP: f32 = 0.003;
pub const TILE_SLOPE: f32 = (1 << 30) as f32;

/// A frame whose masks pass this many bytes is drawn in several parts, to bound memory.
const MASK_BUDGET: usize = 2 << 20;

/// The masks end with this many spare bytes, so that a whole vector can be read at any of them.
pub const MASK_PADDING: usize = 64;

/// Quads that share a texture and a clip, or else a pass.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub quads: &'a [Quad],
    pub texture: Option<&'a Arc<Texture>>,
    pub clip: Area,
    pub pass: Option<&'a Pass>,
}

/// Runs of a frame that follow one another and share a target, ready to draw.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub list: &'a DrawList,
    pub target: Target,
    /// What to fill first, and with what.
    pub clear: Option<(Area, u32)>,
    /// One byte of coverage a pixel, for the [`Quad::MASK`] quads.
    pub masks: &'a [u8],
    runs: &'a [Run],
    made: &'a [Quad],
    made_by_run: &'a [Range<usize>],
}

impl<'a> Part<'a> {
    /// The batch at a place in [`batches`](Self::batches).
    #[inline]
    pub fn batch(&self, index: usize) -> Batch<'a> {
        let Run { item, clip } = &self.runs[index];
        let (quads, texture) = match item {
            Item::Quads(quads, texture) => (&self.list.quads[quads.clone()], texture.as_ref()),
            Item::Text(_) | Item::Path(..) => (&self.made[self.made_by_run[index].clone()], None),
            Item::Pass(_) | Item::Target(_) => (&[][..], None),
        };
        let pass = if let Item::Pass(pass) = item { Some(&self.list.passes[*pass]) } else { None };
        Batch { quads, texture, clip: *clip, pass }
    }

    pub fn patches_of(&self, pass: &Pass) -> &'a [f32] {
        &self.list.patches[pass.patches.clone()]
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
    /// Hands each part of the frame to `draw`, in order. The first fills the surface with `clear`.
    pub fn for_each_part(
        &mut self,
        list: &DrawList,
        clear: Option<u32>,
        mut draw: impl FnMut(Part),
    ) {
        let (mut rest, mut target) = (&list.runs[..], Target::default());
        let mut clear = clear.map(|color| (list.surface(), color));
        while clear.is_some() || !rest.is_empty() {
            if let [Run { item: Item::Target(next), clip }, after @ ..] = rest
                && clear.is_none()
            {
                (target, rest, clear) = (*next, after, (!clip.is_empty()).then_some((*clip, 0)));
                continue;
            }
            let runs;
            (runs, rest) = rest.split_at(self.prepare(list, rest));
            draw(Part {
                list,
                target,
                clear: clear.take(),
                masks: &self.made.masks,
                runs,
                made: &self.made.quads,
                made_by_run: &self.made_by_run,
            });
        }
        self.glyphs.lines.end_frame();
    }

    /// Makes quads for as many of the runs as fit in one part, and says how many that is.
    fn prepare(&mut self, list: &DrawList, runs: &[Run]) -> usize {
        let Self { rasteriser, glyphs, made, made_by_run } = self;
        made.clear();
        made_by_run.clear();
        for Run { item, clip } in runs {
            let first = made.quads.len();
            match item {
                Item::Target(_) => break,
                Item::Quads(..) | Item::Pass(_) => {}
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
