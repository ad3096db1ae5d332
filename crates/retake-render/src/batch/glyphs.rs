//! Glyphs, rasterised at the size that they have on the surface, and a bounded cache of them.

use super::lines::{Lines, moved};
use super::tracer::{Pose, Tracer, nearest, whole};
use super::{MaskQuads, Rasteriser};
use retake_core::draw::{Area, FontFile, Glyph, TextRun};
use retake_core::geometry::Affine;
use retake_core::{Vec2, vec2};

/// When the cache passes either of these, it is emptied.
const MOST_BYTES: usize = 2 << 20;
const MOST_GLYPHS: usize = 7000;
/// So many are added before that is checked again.
const MOST_AT_ONCE: usize = 16;
/// In pixels to the em. Larger glyphs are filled as paths, which costs only what shows of them.
const LARGEST_CACHED: f32 = 160.0;
/// A line is joined into one mask if it has no more pixels to the em, and at least so many glyphs.
const LARGEST_JOINED: f32 = 24.0;
const FEWEST_JOINED: usize = 100;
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

/// A glyph and its origin on the surface, in `PLACES`.
#[derive(Clone, Copy)]
struct Placed {
    glyph: u16,
    at: [i32; 2],
}

/// Turns runs of text into quads and their masks.
#[derive(Default)]
pub struct Glyphs {
    pub lines: Lines,
    cache: Cache,
    placed: Vec<Placed>,
    /// Of the line that is being joined.
    line_key: Vec<u32>,
    line_glyphs: Vec<(Area, usize)>,
}

#[derive(Default)]
struct Cache {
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
                self.cache.tracer.trace(file, glyph, pose, rasteriser);
                rasteriser.fill(clip, run.color, made);
            }
            return;
        }

        let places = |at: f32| nearest(at * PLACES as f32);
        let Self { lines, cache, placed, line_key, line_glyphs } = self;
        placed.clear();
        placed.extend(in_reach.map(|(glyph, Vec2 { x, y })| {
            // Upright text sits on a whole row, which keeps it sharp.
            let at = match (pose.snapped, upright) {
                (true, _) => [whole(x) * PLACES, whole(y) * PLACES],
                (_, true) => [places(x), nearest(y) * PLACES],
                _ => [places(x), places(y)],
            };
            Placed { glyph, at }
        }));

        let strike = Strike::new(file, pose);
        for line in placed.chunk_by(|one, next| one.at[1] == next.at[1]) {
            if !(upright && em <= LARGEST_JOINED && line.len() >= FEWEST_JOINED) {
                for piece in line.chunks(MOST_AT_ONCE) {
                    cache.each(file, strike, piece, rasteriser, |entry, pixel, coverage| {
                        entry.stamp(pixel, run.color, coverage, made);
                    });
                }
                continue;
            }
            let [x, y] = line[0].at.map(|at| at.div_euclid(PLACES));
            line_key.clear();
            line_key.extend(strike.words());
            line_key.extend(
                line.iter().flat_map(|it| [it.glyph.into(), (it.at[0] - x * PLACES) as u32]),
            );
            if !lines.stamp(line_key, [x, y], run.color, made) {
                line_glyphs.clear();
                cache.each(file, strike, line, rasteriser, |entry, pixel, _| {
                    line_glyphs.push((moved(entry.area, [pixel[0] - x, 0]), entry.cache_offset));
                });
                lines.add(line_key, line_glyphs, &cache.coverage);
                lines.stamp(line_key, [x, y], run.color, made);
            }
        }
    }
}

impl Cache {
    /// Hands on the entry of each glyph that has ink, with the pixel that holds its origin, and the
    /// cache's coverage. The entries hold until the next call, which may empty the cache.
    #[inline]
    fn each(
        &mut self,
        file: &FontFile,
        strike: Strike,
        glyphs: &[Placed],
        rasteriser: &mut Rasteriser,
        mut visit: impl FnMut(&mut Entry, [i32; 2], &[u8]),
    ) {
        let Self { strikes, entries, coverage, tracer } = self;
        if coverage.len() > MOST_BYTES || entries.len().max(strikes.len()) >= MOST_GLYPHS {
            coverage.clear();
            entries.clear();
            strikes.clear();
        }
        let next = strikes.len() as u32;
        let number = *strikes.entry(strike).or_insert(next);
        for &Placed { glyph, at } in glyphs {
            let place @ [x, y] = at.map(|at| at.rem_euclid(PLACES) as u8);
            let key = u64::from(number) << 32 | u64::from(glyph) << 16 | u64::from(x << 4 | y);
            let entry = entries.entry(key).or_insert_with(|| {
                tracer.trace(file, glyph, strike.pose(place), rasteriser);
                Entry::new(rasteriser, coverage)
            });
            if !entry.area.is_empty() {
                visit(entry, at.map(|at| at.div_euclid(PLACES)), coverage);
            }
        }
    }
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

    fn words(self) -> [u32; 8] {
        let [a, b, c, d] = self.axes.map(|steps| steps as u32);
        [
            self.font as u32,
            (self.font >> 32) as u32,
            a,
            b,
            c,
            d,
            self.grown as u32,
            self.snapped.into(),
        ]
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
    fn stamp(&mut self, pixel: [i32; 2], color: u32, coverage: &[u8], made: &mut MaskQuads) {
        if self.generation != made.generation {
            (self.mask_offset, self.generation) = (made.masks.len(), made.generation);
            made.masks
                .extend(&coverage[self.cache_offset..][..self.area.width() * self.area.height()]);
        }
        made.push_mask(moved(self.area, pixel), self.mask_offset, color);
    }
}
