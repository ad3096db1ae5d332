//! Glyphs, rasterised at the size that they have on the surface, and a bounded cache of them.

use super::{Rasteriser, Stencils};
use retake_core::draw::{Area, FontFile, Glyph, TextRun};
use retake_core::geometry::Affine;
use retake_core::{Vec2, vec2};
use swash::scale::{ScaleContext, outline::Outline};
use swash::zeno::{Command, PathData, Point};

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
    /// Where its copy is among the stencils' masks, and in which generation of them.
    mask_offset: usize,
    generation: u64,
}

/// Turns runs of text into stencils.
#[derive(Default)]
pub struct Glyphs {
    entries: foldhash::HashMap<Key, Entry>,
    coverage: Vec<u8>,
    outlines: Outlines,
}

impl Glyphs {
    pub fn draw(
        &mut self,
        run: &TextRun,
        glyphs: &[Glyph],
        clip: Area,
        rasteriser: &mut Rasteriser,
        stencils: &mut Stencils,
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
                self.stamp(Stamp { key, pixel, color: run.color }, &file, rasteriser, stencils);
            } else {
                self.outlines.trace(&file, glyph.id, Affine { origin, x_axis, y_axis }, rasteriser);
                rasteriser.fill(clip, run.color, stencils);
            }
        }
    }

    /// Draws a glyph through the cache.
    fn stamp(
        &mut self,
        Stamp { key, pixel: [x, y], color }: Stamp,
        file: &FontFile,
        rasteriser: &mut Rasteriser,
        stencils: &mut Stencils,
    ) {
        if self.coverage.len() > MOST_BYTES || self.entries.len() >= MOST_GLYPHS {
            self.coverage.clear();
            self.entries.clear();
        }
        let entry = self.entries.entry(key).or_insert_with(|| {
            self.outlines.trace(file, key.glyph, key.frame(), rasteriser);
            let reach = (REACH * LARGEST_CACHED) as i32;
            let limit = Area { left: -reach, top: -reach, right: reach, bottom: reach };
            let (area, cache_offset) = (rasteriser.area(limit), self.coverage.len());
            rasteriser.mask(area, &mut self.coverage);
            Entry { area, cache_offset, mask_offset: 0, generation: 0 }
        });
        if entry.area.is_empty() {
            return;
        }
        if entry.generation != stencils.generation {
            (entry.mask_offset, entry.generation) = (stencils.masks.len(), stencils.generation);
            let length = entry.area.width() * entry.area.height();
            stencils.masks.extend(&self.coverage[entry.cache_offset..][..length]);
        }
        let Area { left, top, right, bottom } = entry.area;
        let area = Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        stencils.push_mask(area, entry.mask_offset, color);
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

/// Reads outlines from fonts.
#[derive(Default)]
struct Outlines {
    context: ScaleContext,
    outline: Outline,
}

impl Outlines {
    /// Gives the rasteriser a glyph's outline, taken from ems to pixels by `frame`.
    fn trace(&mut self, file: &FontFile, glyph: u16, frame: Affine, rasteriser: &mut Rasteriser) {
        rasteriser.clear();
        let mut scaler = self.context.builder_with_id(file.font, [file.id, 0]).build();
        if !scaler.scale_outline_into(glyph, &mut self.outline) {
            return;
        }
        let units = f32::from(file.font.metrics(&[]).units_per_em);
        let placed = |point: Point| frame.point(vec2(point.x, -point.y) / units);
        let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
        for command in self.outline.path().commands().chain([Command::Close]) {
            let from = pen;
            match command {
                Command::MoveTo(to) => {
                    rasteriser.line(from, start);
                    (start, pen) = (placed(to), placed(to));
                }
                Command::LineTo(to) => {
                    pen = placed(to);
                    rasteriser.line(from, pen);
                }
                Command::QuadTo(control, to) => {
                    pen = placed(to);
                    let toward = |end: Vec2| end.lerp(placed(control), 2.0 / 3.0);
                    rasteriser.curve([from, toward(from), toward(pen), pen]);
                }
                Command::CurveTo(first, second, to) => {
                    pen = placed(to);
                    rasteriser.curve([from, placed(first), placed(second), pen]);
                }
                Command::Close => {
                    pen = start;
                    rasteriser.line(from, pen);
                }
            }
        }
    }
}
