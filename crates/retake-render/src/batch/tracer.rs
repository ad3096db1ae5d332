//! From a glyph's outline to the rasteriser: as it is, on whole pixels, or grown.

use super::{Rasteriser, rasteriser::flatten};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use retake_core::draw::FontFile;
use retake_core::geometry::Affine;
use retake_core::{Vec2, vec2};

/// How far a rounded corner may stray, in pixels.
const FLATNESS: f32 = 0.05;
/// A corner has at most two to the power of this many sides.
const MOST_HALVINGS: u32 = 6;

/// How a glyph lies on the surface.
#[derive(Clone, Copy)]
pub struct Pose {
    /// From ems to pixels.
    pub frame: Affine,
    /// How many pixels it is grown by on every side.
    pub grown: f32,
    /// Whether its corners go to whole pixels.
    pub snapped: bool,
}

/// Keeps its buffers from glyph to glyph.
#[derive(Default)]
pub struct Tracer {
    points: Vec<Vec2>,
    /// Where each loop starts among the points.
    starts: Vec<usize>,
    grown: Vec<Vec2>,
}

impl Tracer {
    /// Makes a glyph the rasteriser's outline.
    pub fn trace(&mut self, file: &FontFile, glyph: u16, pose: Pose, rasteriser: &mut Rasteriser) {
        rasteriser.clear();
        self.points.clear();
        self.starts.clear();
        let Some(outline) = file.font.outline_glyphs().get(glyph.into()) else { return };
        let mut pen = Pen { tracer: self, pose, units: f32::from(file.font.units_per_em()) };
        if outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).is_err() {
            return;
        }
        self.starts.push(self.points.len());
        let loops = || self.starts.windows(2).map(|ends| &self.points[ends[0]..ends[1]]);
        if pose.grown == 0.0 {
            return loops().for_each(|points| rasteriser.contour(points));
        }
        // Fonts differ in which way round their loops go, and a mirror changes that.
        let area = |(from, to): (Vec2, Vec2)| {
            (from - pose.frame.origin).perpendicular().dot(to - pose.frame.origin)
        };
        let outward = -loops().flat_map(sides).map(area).sum::<f32>().signum();
        for points in loops() {
            self.grown.clear();
            grow(points, outward * pose.grown, file.pixel.is_some(), &mut self.grown);
            rasteriser.contour(&self.grown);
        }
    }
}

/// The sides of a loop that have some length.
fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    let points = points.iter().copied();
    points.clone().zip(points.cycle().skip(1)).filter(|(from, to)| from != to)
}

/// Moves each side of a loop along its perpendicular. At an inner corner the new loop goes back
/// through the old one, so that it fills whatever each side has swept, however tight the corner.
fn grow(points: &[Vec2], by: f32, square: bool, grown: &mut Vec<Vec2>) {
    let shift = |(from, to): (Vec2, Vec2)| from.direction_to(to).perpendicular() * by;
    for (side, next) in sides(points).zip(sides(points).cycle().skip(1)) {
        let (corner, before, after) = (side.1, shift(side), shift(next));
        grown.push(corner + before);
        if before.dot(next.1 - corner) > 0.0 {
            grown.push(corner);
        } else if square && before.dot(after).abs() < 0.1 * by * by {
            grown.push(corner + before + after);
        } else {
            round_corner(corner, [before, after], MOST_HALVINGS, grown);
        }
        grown.push(corner + after);
    }
}

/// Adds the points of an arc between two equally long steps from its centre.
fn round_corner(center: Vec2, [from, to]: [Vec2; 2], halvings: u32, points: &mut Vec<Vec2>) {
    let (chord, radius) = ((from + to) / 2.0, from.length());
    if halvings > 0 && radius - chord.length() > FLATNESS {
        let middle = chord.normalized() * radius;
        round_corner(center, [from, middle], halvings - 1, points);
        points.push(center + middle);
        round_corner(center, [middle, to], halvings - 1, points);
    }
}

/// Follows an outline, which is in the font's units with y upward.
struct Pen<'a> {
    tracer: &'a mut Tracer,
    pose: Pose,
    /// To the em.
    units: f32,
}

impl Pen<'_> {
    fn pixel(&self, x: f32, y: f32) -> Vec2 {
        let at = self.pose.frame.point(vec2(x, -y) / self.units);
        if self.pose.snapped { vec2(whole(at.x) as f32, whole(at.y) as f32) } else { at }
    }

    fn at(&self) -> Vec2 {
        self.tracer.points.last().copied().unwrap_or_default()
    }

    fn curve(&mut self, first: Vec2, second: Vec2, end: Vec2) {
        let curve = flatten([self.at(), first, second, end]);
        self.tracer.points.extend(curve);
    }
}

impl PathSink for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.tracer.starts.push(self.tracer.points.len());
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.pixel(x, y);
        self.tracer.points.push(end);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, end) = (self.pixel(control_x, control_y), self.pixel(x, y));
        self.curve(self.at().lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(self.pixel(x1, y1), self.pixel(x2, y2), self.pixel(x, y));
    }

    fn close(&mut self) {}
}

/// The nearest whole number, without the call that `round` costs on older processors.
#[inline]
pub fn nearest(at: f32) -> i32 {
    let above = at + 0.5;
    (above as i32).saturating_sub(i32::from(above < above as i32 as f32))
}

/// The same for pixel fonts. Centred text rests on exact halves, where the least error would send
/// neighbouring letters different ways.
#[inline]
pub fn whole(at: f32) -> i32 {
    nearest(at + 0.0234)
}
