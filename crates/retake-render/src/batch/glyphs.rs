//! Glyphs, rasterised at the size that they have on the surface, and a bounded cache of them.

use super::tracer::{Pose, Tracer, nearest, whole};
use super::{MaskQuads, Rasteriser};
use retake_core::draw::{Area, FontFile, Glyph, TextRun};
use retake_core::geometry::Affine;
use retake_core::{Vec2, vec2};

/// When the cache passes either of these, it is emptied.
const MOST_BYTES: usize = 2 << 20;
const MOST_GLYPHS: usize = 7000;
/// In pixels to the em. Larger glyphs are filled as paths, which costs only what shows of them.
const LARGEST_CACHED: f32 = 160.0;
/// No glyph is taken to reach more ems than this from its origin.
const REACH: f32 = 4.0;
/// Places for a glyph within a pixel, on each axis.
const PLACES: i32 = 4;
/// Sizes are rounded to this many steps a pixel, so that nearly equal ones share their glyphs.
const SIZE_STEPS: f32 = 32.0;

/// What the glyphs of a run have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Strike {
    font: u64,
    /// The axes of the em square on the surface, and how far glyphs are grown, in `SIZE_STEPS`.
    axes: [i16; 4],
    grown: i16,
    snapped: bool,
}

struct Entry {
    /// From the pixel that holds the glyph's origin.
    area: Area,
    cache_offset: usize,
    /// Where its copy is among the frame's masks, and in which generation of them.
    mask_offset: usize,
    generation: u64,
}

/// Turns runs of text into quads and their masks.
#[derive(Default)]
pub struct Glyphs {
    /// Each one's number, which is quicker to look up for every glyph.
    strikes: foldhash::HashMap<Strike, u32>,
    /// By the strike's number, the glyph's id and its place within a pixel, packed together.
    entries: foldhash::HashMap<u64, Entry>,
    coverage: Vec<u8>,
    tracer: Tracer,
}

impl Glyphs {
    pub fn draw(
        &mut self,
        run: &TextRun,
        glyphs: &[Glyph],
        clip: Area,
        rasteriser: &mut Rasteriser,
        made: &mut MaskQuads,
    ) {
        let (file, upright) = (FontFile::of(&run.font), run.transform.is_upright());
        let pose = pose_of(run, file);
        let em = pose.frame.x_axis.length().max(pose.frame.y_axis.length());
        let reach = clip.bounds().grown(REACH * em);
        let in_reach = glyphs.iter().filter_map(|glyph| {
            let Vec2 { x, y } = run.transform.point(glyph.position);
            let inside =
                (x >= reach.min.x) & (x <= reach.max.x) & (y >= reach.min.y) & (y <= reach.max.y);
            inside.then_some((glyph.id, vec2(x, y)))
        });
        if em > LARGEST_CACHED {
            for (glyph, origin) in in_reach.filter(|(_, origin)| origin.is_finite()) {
                let origin = if pose.snapped { origin.round() } else { origin };
                let pose = Pose { frame: Affine { origin, ..pose.frame }, ..pose };
                self.tracer.trace(file, glyph, pose, rasteriser);
                rasteriser.fill(clip, run.color, made);
            }
            return;
        }

        let strike = Strike::new(file, pose);
        let mut number = self.number_of(strike);
        for (glyph, origin) in in_reach {
            // Upright text sits on a whole row, which keeps it sharp.
            let [x, y] = match (pose.snapped, upright) {
                (true, _) => [whole(origin.x) * PLACES, whole(origin.y) * PLACES],
                (_, true) => [nearest(origin.x * PLACES as f32), nearest(origin.y) * PLACES],
                _ => [nearest(origin.x * PLACES as f32), nearest(origin.y * PLACES as f32)],
            };
            let place = [x, y].map(|at| at.rem_euclid(PLACES) as u8);
            let entry = match self.entries.get_mut(&key(number, glyph, place)) {
                Some(entry) => entry,
                None => {
                    number = self.number_of(strike);
                    self.tracer.trace(file, glyph, strike.pose(place), rasteriser);
                    let entry = Entry::new(rasteriser, &mut self.coverage);
                    self.entries.entry(key(number, glyph, place)).or_insert(entry)
                }
            };
            entry.stamp([x, y].map(|at| at.div_euclid(PLACES)), run.color, &self.coverage, made);
        }
    }

    /// Empties the cache first, if it is full.
    fn number_of(&mut self, strike: Strike) -> u32 {
        let count = self.entries.len().max(self.strikes.len());
        if self.coverage.len() > MOST_BYTES || count >= MOST_GLYPHS {
            self.coverage.clear();
            self.entries.clear();
            self.strikes.clear();
        }
        let next = self.strikes.len() as u32;
        *self.strikes.entry(strike).or_insert(next)
    }
}

#[inline]
fn key(strike: u32, glyph: u16, [x, y]: [u8; 2]) -> u64 {
    u64::from(strike) << 32 | u64::from(glyph) << 16 | u64::from(x) << 8 | u64::from(y)
}

/// A pixel font goes on whole pixels, unless it is turned, or so small that it would lose strokes.
fn pose_of(run: &TextRun, file: &FontFile) -> Pose {
    let (x_axis, y_axis) = (run.transform.x_axis * run.size, run.transform.y_axis * run.size);
    let em = x_axis.length().min(y_axis.length());
    let snapped = run.transform.is_upright() && file.pixel.is_some_and(|side| side * em > 0.9);
    let grown = run.grown * em / run.size;
    let grown = if snapped && grown > 0.0 { grown.round().max(1.0) } else { grown };
    Pose { frame: Affine { origin: Vec2::ZERO, x_axis, y_axis }, grown, snapped }
}

impl Strike {
    fn new(file: &FontFile, Pose { frame, grown, snapped }: Pose) -> Self {
        let steps = |pixels: f32| (pixels * SIZE_STEPS).round() as i16;
        let axes = [frame.x_axis.x, frame.x_axis.y, frame.y_axis.x, frame.y_axis.y].map(steps);
        Self { font: file.id, axes, grown: steps(grown), snapped }
    }

    /// For a glyph at a place within the pixel at (0, 0).
    fn pose(self, place: [u8; 2]) -> Pose {
        let pixels = |steps: i16| f32::from(steps) / SIZE_STEPS;
        let [a, b, c, d] = self.axes.map(pixels);
        let origin = place.map(|place| f32::from(place) / PLACES as f32).into();
        let frame = Affine { origin, x_axis: vec2(a, b), y_axis: vec2(c, d) };
        Pose { frame, grown: pixels(self.grown), snapped: self.snapped }
    }
}

impl Entry {
    /// For the rasteriser's outline.
    fn new(rasteriser: &mut Rasteriser, coverage: &mut Vec<u8>) -> Self {
        let reach = (REACH * LARGEST_CACHED) as i32;
        let limit = Area { left: -reach, top: -reach, right: reach, bottom: reach };
        let (area, cache_offset) = (rasteriser.area(limit), coverage.len());
        rasteriser.mask(area, coverage);
        Self { area, cache_offset, mask_offset: 0, generation: 0 }
    }

    /// Draws it with its origin in a pixel.
    #[inline]
    fn stamp(&mut self, [x, y]: [i32; 2], color: u32, coverage: &[u8], made: &mut MaskQuads) {
        if self.area.is_empty() {
            return;
        }
        if self.generation != made.generation {
            (self.mask_offset, self.generation) = (made.masks.len(), made.generation);
            made.masks
                .extend(&coverage[self.cache_offset..][..self.area.width() * self.area.height()]);
        }
        let Area { left, top, right, bottom } = self.area;
        let area = Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        made.push_mask(area, self.mask_offset, color);
    }
}
