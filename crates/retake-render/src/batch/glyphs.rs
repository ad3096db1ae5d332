//! Glyphs, rasterised at the size that they have on the surface, and a bounded cache of them.

use super::{MaskQuads, Rasteriser};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    font: u64,
    /// The axes of the em square on the surface, in `SIZE_STEPS`.
    axes: [i16; 4],
    glyph: u16,
    place: [u8; 2],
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
    entries: foldhash::HashMap<Key, Entry>,
    coverage: Vec<u8>,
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
        let file = FontFile::of(&run.font);
        let (x_axis, y_axis) = (run.transform.x_axis * run.size, run.transform.y_axis * run.size);
        let em = x_axis.length().max(y_axis.length());
        let in_reach = clip.bounds().grown(REACH * em);
        let axes = [x_axis.x, x_axis.y, y_axis.x, y_axis.y];
        let axes = axes.map(|part| (part * SIZE_STEPS).round() as i16);

        for glyph in glyphs.iter().filter(|glyph| glyph.id != 0) {
            let origin = run.transform.point(glyph.position);
            if !(origin.is_finite() && origin.max(in_reach.min).min(in_reach.max) == origin) {
                continue;
            }
            if em <= LARGEST_CACHED {
                let (pixel, place) = split_position(origin, run.transform.is_upright());
                let key = Key { font: file.id, axes, glyph: glyph.id, place };
                self.stamp(Stamp { key, pixel, color: run.color }, file, rasteriser, made);
            } else {
                trace(file, glyph.id, Affine { origin, x_axis, y_axis }, rasteriser);
                rasteriser.fill(clip, run.color, made);
            }
        }
    }

    /// Draws a glyph through the cache.
    fn stamp(
        &mut self,
        Stamp { key, pixel: [x, y], color }: Stamp,
        file: &FontFile,
        rasteriser: &mut Rasteriser,
        made: &mut MaskQuads,
    ) {
        if self.coverage.len() > MOST_BYTES || self.entries.len() >= MOST_GLYPHS {
            self.coverage.clear();
            self.entries.clear();
        }
        let entry = self.entries.entry(key).or_insert_with(|| {
            trace(file, key.glyph, key.frame(), rasteriser);
            let reach = (REACH * LARGEST_CACHED) as i32;
            let limit = Area { left: -reach, top: -reach, right: reach, bottom: reach };
            let (area, cache_offset) = (rasteriser.area(limit), self.coverage.len());
            rasteriser.mask(area, &mut self.coverage);
            Entry { area, cache_offset, mask_offset: 0, generation: 0 }
        });
        if entry.area.is_empty() {
            return;
        }
        if entry.generation != made.generation {
            (entry.mask_offset, entry.generation) = (made.masks.len(), made.generation);
            let length = entry.area.width() * entry.area.height();
            made.masks.extend(&self.coverage[entry.cache_offset..][..length]);
        }
        let Area { left, top, right, bottom } = entry.area;
        let area = Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        made.push_mask(area, entry.mask_offset, color);
    }
}

/// A cached glyph at a pixel.
struct Stamp {
    key: Key,
    pixel: [i32; 2],
    color: u32,
}

impl Key {
    /// From ems to pixels.
    fn frame(&self) -> Affine {
        let [a, b, c, d] = self.axes.map(|steps| f32::from(steps) / SIZE_STEPS);
        let origin = self.place.map(|place| f32::from(place) / PLACES as f32).into();
        Affine { origin, x_axis: vec2(a, b), y_axis: vec2(c, d) }
    }
}

/// A pixel and a place within it. Upright text sits on a whole row, which keeps it sharp.
fn split_position(origin: Vec2, upright: bool) -> ([i32; 2], [u8; 2]) {
    let nearest = |at: f32| (at + 0.5).floor() as i32;
    let y = if upright { nearest(origin.y) * PLACES } else { nearest(origin.y * PLACES as f32) };
    let places = [nearest(origin.x * PLACES as f32), y];
    (places.map(|at| at.div_euclid(PLACES)), places.map(|at| at.rem_euclid(PLACES) as u8))
}

/// Gives the rasteriser a glyph's outline, taken from ems to pixels by `frame`.
fn trace(file: &FontFile, glyph: u16, frame: Affine, rasteriser: &mut Rasteriser) {
    rasteriser.clear();
    let Some(outline) = file.font.outline_glyphs().get(glyph.into()) else { return };
    let units = f32::from(file.font.units_per_em());
    let mut pen = Pen { rasteriser, frame, units, start: Vec2::ZERO, at: Vec2::ZERO };
    match outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen) {
        Ok(_) => pen.close(),
        // A damaged glyph may have stopped in the middle of a loop.
        Err(_) => rasteriser.clear(),
    }
}

/// Follows an outline, which is in the font's units with y upward.
struct Pen<'a> {
    rasteriser: &'a mut Rasteriser,
    frame: Affine,
    /// To the em.
    units: f32,
    /// In pixels: where the present loop began, and where it has got to.
    start: Vec2,
    at: Vec2,
}

impl Pen<'_> {
    fn pixel(&self, x: f32, y: f32) -> Vec2 {
        self.frame.point(vec2(x, -y) / self.units)
    }

    fn curve(&mut self, first: Vec2, second: Vec2, end: Vec2) {
        self.rasteriser.curve([std::mem::replace(&mut self.at, end), first, second, end]);
    }
}

impl PathSink for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.pixel(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.pixel(x, y);
        self.rasteriser.line(std::mem::replace(&mut self.at, end), end);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, end) = (self.pixel(control_x, control_y), self.pixel(x, y));
        self.curve(self.at.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(self.pixel(x1, y1), self.pixel(x2, y2), self.pixel(x, y));
    }

    fn close(&mut self) {
        self.rasteriser.line(std::mem::replace(&mut self.at, self.start), self.start);
    }
}
