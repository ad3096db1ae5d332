//! From closed outlines to coverage, with smooth edges and the non-zero rule.
//!
//! Each edge adds, to the pixels that it crosses, how much it changes the coverage from the pixel
//! on their left; a running sum along a row then gives the coverage. Only tiles that an edge
//! touches are summed, so the cost follows the visible length of the outline and not its area.

use super::{MaskQuads, slabs};
use retake_core::Vec2;
use retake_core::draw::Area;
use retake_core::geometry::Bounds;
use std::ops::Range;

/// The side of a tile in pixels.
const TILE: usize = 16;
/// The sum for a pixel that is covered once.
const FULL: i32 = 1 << 12;
/// How far a flattened curve may stray, in pixels.
const FLATNESS: f32 = 0.04;
const MOST_CURVE_STEPS: usize = 128;

/// In double precision, so that an edge whose ends are far away still lands in the right place.
struct Edge {
    top: f64,
    bottom: f64,
    x_at_top: f64,
    x_at_bottom: f64,
    /// 1 for an edge that goes down, -1 for one that goes up.
    winding: i32,
}

/// One outline at a time, and the buffers to fill it.
#[derive(Default)]
pub struct Rasteriser {
    edges: Vec<Edge>,
    bounds: Option<Bounds>,
    /// A row of tiles: the changes in coverage, row by row. All zero between uses.
    changes: Vec<i32>,
    /// Whether an edge passes through each of those tiles.
    touched: Vec<bool>,
}

impl Rasteriser {
    /// Starts a new outline.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.bounds = None;
    }

    /// Adds a closed loop.
    pub fn contour(&mut self, points: &[Vec2]) {
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.line(from, to);
        }
    }

    /// Adds a side. The sides must form closed loops in the end.
    fn line(&mut self, from: Vec2, to: Vec2) {
        if from == to || !(from.is_finite() && to.is_finite()) {
            return;
        }
        let own = Bounds { min: from.min(to), max: from.max(to) };
        self.bounds = Some(self.bounds.map_or(own, |all| all.union(own)));
        let (upper, lower, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let [top, bottom, x_at_top, x_at_bottom] =
            [upper.y, lower.y, upper.x, lower.x].map(f64::from);
        self.edges.push(Edge { top, bottom, x_at_top, x_at_bottom, winding });
    }

    /// The pixels of `clip` that the outline can touch.
    pub fn area(&self, clip: Area) -> Area {
        let Some(bounds) = self.bounds else { return Area::default() };
        let Bounds { min, max } = bounds.intersection(clip.bounds());
        let [left, top, right, bottom] =
            [min.x.floor(), min.y.floor(), max.x.ceil(), max.y.ceil()].map(|edge| edge as i32);
        Some(Area { left, top, right, bottom }).filter(|area| !area.is_empty()).unwrap_or_default()
    }

    /// Fills the outline: with masks along its edges, and plain rectangles between them.
    pub fn fill(&mut self, clip: Area, color: u32, made: &mut MaskQuads) {
        for slab in slabs(self.area(clip), TILE) {
            self.trace(slab);
            let (mut sums, mut tile) = ([0; TILE], 0);
            while let Some(&touched) = self.touched.get(tile) {
                let alike = self.touched[tile..].iter().take_while(|&&t| t == touched).count();
                let columns = tile * TILE..((tile + alike) * TILE).min(slab.width());
                let [left, right] = [columns.start, columns.end].map(|x| slab.left + x as i32);
                let piece = Area { left, right, ..slab };
                if touched {
                    made.push_mask(piece, made.masks.len(), color);
                    self.sum(slab, columns, &mut sums, &mut made.masks);
                } else if coverage(sums[0]) > 127 {
                    made.push_solid(piece, color);
                }
                tile += alike;
            }
        }
    }

    /// Adds the coverage of every pixel of `area` to `mask`, row by row.
    pub fn mask(&mut self, area: Area, mask: &mut Vec<u8>) {
        for slab in slabs(area, TILE) {
            self.trace(slab);
            self.sum(slab, 0..slab.width(), &mut [0; TILE], mask);
        }
    }

    /// Notes what every edge does to a row of tiles.
    fn trace(&mut self, slab: Area) {
        let width = slab.width();
        self.changes.resize(self.changes.len().max(width * TILE), 0);
        self.touched.clear();
        self.touched.resize(width.div_ceil(TILE), false);

        let [left, top, bottom] = [slab.left, slab.top, slab.bottom].map(f64::from);
        for edge in self.edges.iter().filter(|edge| edge.top < bottom && edge.bottom > top) {
            let mut touch = |from: f64, to: f64| {
                let columns = columns_changed(from, to, width);
                if !columns.is_empty() {
                    self.touched[columns.start / TILE..columns.end.div_ceil(TILE)].fill(true);
                }
            };
            if edge.top == edge.bottom {
                touch(edge.x_at_top - left, edge.x_at_bottom - left);
                continue;
            }
            let slope = (edge.x_at_bottom - edge.x_at_top) / (edge.bottom - edge.top);
            let x_at = |y: f64| edge.x_at_top - left + (y + top - edge.top) * slope;
            let (mut y, end) = (edge.top.max(top) - top, edge.bottom.min(bottom) - top);
            touch(x_at(y), x_at(end));
            while y < end {
                let row = y as i32;
                let next = f64::from(row + 1).min(end);
                // Each end is rounded by itself, so the edges of a loop cancel exactly.
                let height = (next * f64::from(FULL)) as i32 - (y * f64::from(FULL)) as i32;
                let changes = &mut self.changes[row as usize * width..][..width];
                cross_row(changes, x_at(y), x_at(next), height * edge.winding);
                y = next;
            }
        }
    }

    /// Carries the running sums across some columns, and adds their coverage to `mask`.
    fn sum(&mut self, slab: Area, columns: Range<usize>, sums: &mut [i32], mask: &mut Vec<u8>) {
        for (row, total) in self.changes.chunks_mut(slab.width()).zip(&mut sums[..slab.height()]) {
            let changes = &mut row[columns.clone()];
            for change in changes.iter_mut() {
                *total = total.wrapping_add(*change);
                *change = *total;
            }
            mask.extend(changes.iter_mut().map(|sum| coverage(std::mem::take(sum))));
        }
    }
}

/// The points after the first of a cubic Bézier curve, close enough to be joined by straight lines.
pub fn flatten([start, first, second, end]: [Vec2; 4]) -> impl Iterator<Item = Vec2> {
    let bend = |a: Vec2, b: Vec2, c: Vec2| (a - b * 2.0 + c).length();
    let sharpest = bend(start, first, second).max(bend(first, second, end));
    let steps = ((0.75 * sharpest / FLATNESS).sqrt() as usize).min(MOST_CURVE_STEPS) + 1;
    let inner = (1..steps).map(move |step| {
        let t = step as f32 / steps as f32;
        let (a, b, c) = (start.lerp(first, t), first.lerp(second, t), second.lerp(end, t));
        a.lerp(b, t).lerp(b.lerp(c, t), t)
    });
    inner.chain([end])
}

fn coverage(sum: i32) -> u8 {
    (sum.unsigned_abs() / (FULL as u32 / 256)).min(255) as u8
}

/// Where an edge between two x changes the coverage. All that is off to the left counts for the
/// first column.
fn columns_changed(from: f64, to: f64, width: usize) -> Range<usize> {
    let (left, right) = if from < to { (from, to) } else { (to, from) };
    (left as u32 as usize).min(width)..(((right + 2.0) as u32).max(1) as usize).min(width)
}

/// Adds the piece of an edge that lies in one row. `height` is in parts of [`FULL`], with a sign.
fn cross_row(changes: &mut [i32], from: f64, to: f64, height: i32) {
    let columns = columns_changed(from, to, changes.len());
    let (left, right) = if from < to { (from, to) } else { (to, from) };
    let mut before = 0;
    for column in columns {
        let (near, far) = (f64::from(column as u32), f64::from(column as u32 + 1));
        // The share of this pixel that is to the right of the edge.
        let share = if right <= near {
            1.0
        } else if left >= near && right <= far {
            far - (left + right) / 2.0
        } else {
            let (enter, leave) = (near.clamp(left, right), far.clamp(left, right));
            (enter - left + (leave - enter) * (far - (enter + leave) / 2.0)) / (right - left)
        };
        let covered = (share * f64::from(height)) as i32;
        changes[column] = changes[column].wrapping_add(covered - before);
        before = covered;
    }
}
