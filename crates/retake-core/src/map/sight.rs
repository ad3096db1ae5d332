//! Straight lines among walls.

use super::{Map, Wall, WallHit};
use crate::Vec2;
use crate::collide::{Hull, Walls};
use crate::geometry::Bounds;

/// A line is followed in stretches of this many cells, so its cost grows only with its length.
const STRETCH: f32 = 2.0;
/// On maps that are neither orthogonal nor smooth, a line is looked at this many times in each cell.
const LOOKS_PER_CELL: f32 = 8.0;
/// A line is followed no further than this many cells outside the map.
const OUTSKIRTS: f32 = 64.0;

impl Map {
    /// Whether no solid wall is on the line between two points.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.ray(from, to).is_none()
    }

    /// The first solid wall on the line from one point to another. A line that starts inside a
    /// wall meets it at once.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<WallHit> {
        let cell = self.cell_size().x.min(self.cell_size().y);
        let (from, to) = self.near_part(from, to, OUTSKIRTS * cell)?;
        let is_exact = self.0.grid.is_orthogonal() || self.0.walls.smooth;
        let back = to.direction_to(from);
        let stretch = if is_exact { STRETCH * cell } else { cell / LOOKS_PER_CELL };
        let count = (from.distance_to(to) / stretch) as u32 + 1;
        let along = |number: u32| from.lerp(to, number as f32 / count as f32);
        if !is_exact {
            let point = (0..=count).map(along).find(|&at| self.is_wall(self.cell_at(at)))?;
            return Some(WallHit { cell: self.cell_at(point), point, normal: back });
        }
        let mut first: Option<(f32, WallHit)> = None;
        for number in 0..count {
            self.each_wall(Bounds::of([along(number), along(number + 1)]), &mut |shape| {
                let inside = Hull::point(from).piece().gap_to(shape.piece).distance < 0.0;
                let entry =
                    if inside { Some((0.0, back)) } else { shape.piece.ray(from, to - from) };
                if let Some((time, normal)) = entry.filter(|_| shape.wall == Wall::Solid)
                    && first.is_none_or(|(earliest, _)| time < earliest)
                {
                    let point = from.lerp(to, time);
                    first = Some((time, WallHit { cell: shape.cell, point, normal }));
                }
            });
            if first.is_some_and(|(time, _)| time * count as f32 <= (number + 1) as f32) {
                break;
            }
        }
        first.map(|(_, hit)| hit)
    }

    /// The part of a line that is within `margin` of the map.
    fn near_part(&self, from: Vec2, to: Vec2, margin: f32) -> Option<(Vec2, Vec2)> {
        let near = self.bounds().grown(margin);
        let hull = super::outline::block(near.into());
        let entry = |from: Vec2, to: Vec2| match near.contains(from) {
            true => Some(from),
            false => Some(near.clamp(from.lerp(to, hull.ray(from, to - from)?.0))),
        };
        let start = entry(from, to).filter(|_| from.is_finite() && to.is_finite())?;
        Some((start, entry(to, start)?))
    }
}
