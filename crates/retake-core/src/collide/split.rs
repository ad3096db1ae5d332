//! Cutting a polygon into convex pieces. The cuts are upright, so nothing can stand on one.

use super::convex::{cross, edges};
use super::{Convex, MOST_CORNERS};
use crate::{Vec2, seldom, vec2};
use std::fmt;

/// Splitting takes as long as the square of this, at worst.
const MOST_POINTS: usize = 4096;
/// In pixels. What is thinner is taken for an error in rounding.
const THINNEST: f32 = 2e-3;

/// Why some points make no polygon. It completes the words "the polygon".
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    NotFinite,
    TooManyPoints(usize),
    NoArea,
    CrossesItself(Vec2),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite => write!(f, "has a point that is not a finite number"),
            Self::TooManyPoints(count) => {
                write!(f, "has {count} points, and the limit is {MOST_POINTS}; make it in parts")
            }
            Self::NoArea => write!(f, "has no area; give it three points that are not in a line"),
            Self::CrossesItself(Vec2 { x, y }) => {
                write!(f, "crosses itself near ({x:.0}, {y:.0}); put its points in order round it")
            }
        }
    }
}

/// An edge that is not upright.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    left: Vec2,
    right: Vec2,
    goes_right: bool,
}

impl Edge {
    fn at(&self, x: f32) -> Vec2 {
        let share = (x - self.left.x) / (self.right.x - self.left.x);
        vec2(x, self.left.lerp(self.right, share).y)
    }
}

/// A convex piece that is growing to the right: its top and its bottom, and the edges they end on.
struct Growing {
    chains: [Vec<Vec2>; 2],
    edges: [Edge; 2],
}

impl Growing {
    fn new(edges: [Edge; 2], from: f32, to: f32) -> Self {
        Self { chains: edges.map(|edge| vec![edge.at(from), edge.at(to)]), edges }
    }

    /// Takes in the next strip, if that joins it and leaves it convex.
    fn grow(&mut self, edges: [Edge; 2], from: f32, to: f32) -> bool {
        let is_new = [0, 1].map(|side| edges[side] != self.edges[side]);
        let fits = |side: usize, outward: f32| {
            let (old, new) = (self.edges[side], edges[side]);
            let turn = cross(old.right - old.left, new.right - new.left);
            self.chains[side].last() == Some(&new.at(from)) && turn * outward >= 0.0
        };
        let corners =
            self.chains.iter().map(Vec::len).chain(is_new.map(usize::from)).sum::<usize>();
        let grows = fits(0, 1.0) && fits(1, -1.0) && corners <= MOST_CORNERS;
        if grows {
            for ((chain, edge), is_new) in self.chains.iter_mut().zip(edges).zip(is_new) {
                chain.truncate(chain.len() - usize::from(!is_new));
                chain.push(edge.at(to));
            }
            self.edges = edges;
        }
        grows
    }

    fn finish(self) -> Option<Convex> {
        let [mut corners, bottom] = self.chains;
        corners.extend(bottom.into_iter().rev());
        corners.dedup_by(|a, b| a.distance_to(*b) < THINNEST);
        if corners.last().is_some_and(|last| last.distance_to(corners[0]) < THINNEST) {
            corners.pop();
        }
        (corners.len() > 2).then(|| Convex::new(corners, 0.0))
    }
}

/// The pieces of a polygon, whose points may go either way round.
pub(crate) fn split(points: &[Vec2]) -> Result<Vec<Convex>, Flaw> {
    if points.len() > MOST_POINTS {
        return Err(Flaw::TooManyPoints(points.len()));
    } else if !points.iter().all(|point| point.is_finite()) {
        return Err(Flaw::NotFinite);
    }
    let slanted = edges(points).filter(|(a, b)| a.x != b.x).map(|(a, b)| match a.x < b.x {
        true => Edge { left: a, right: b, goes_right: true },
        false => Edge { left: b, right: a, goes_right: false },
    });
    let all: Vec<_> = slanted.collect();
    let mut cuts: Vec<_> = points.iter().map(|point| point.x).collect();
    seldom::sort_by(&mut cuts, f32::total_cmp);
    cuts.dedup();

    let (mut pieces, mut growing, mut is_clockwise) = (Vec::new(), Vec::<Growing>::new(), None);
    for &[from, to] in cuts.array_windows() {
        let mut crossing: Vec<_> =
            all.iter().copied().filter(|edge| edge.left.x <= from && to <= edge.right.x).collect();
        let height = |edge: &Edge| edge.at(from).y + edge.at(to).y;
        seldom::sort_by(&mut crossing, |a, b| height(a).total_cmp(&height(b)));
        // From the top down, the edges go into the polygon and out of it by turns.
        let (mut next, mut winding) = (Vec::new(), 0);
        let mut before = std::mem::take(&mut growing).into_iter().peekable();
        for &[top, bottom] in crossing.array_windows() {
            winding += if top.goes_right { 1 } else { -1 };
            let [left, right] = [from, to].map(|x| bottom.at(x).y - top.at(x).y);
            let tolerance = THINNEST.max(top.at(from).y.abs() * 1e-6);
            if left.min(right) < -tolerance {
                let x = from + (to - from) * left / (left - right);
                return Err(Flaw::CrossesItself(top.at(x)));
            } else if winding == 0 || left.max(right) <= tolerance {
                continue;
            } else if i32::abs(winding) > 1 || *is_clockwise.get_or_insert(winding) != winding {
                return Err(Flaw::CrossesItself(top.at(from)));
            }
            let is_above = |piece: &Growing| piece.edges[1].at(from).y <= top.at(from).y;
            pieces
                .extend(std::iter::from_fn(|| before.next_if(is_above)).flat_map(Growing::finish));
            let grew = before.peek_mut().is_some_and(|piece| piece.grow([top, bottom], from, to));
            next.extend(if grew {
                before.next()
            } else {
                Some(Growing::new([top, bottom], from, to))
            });
        }
        pieces.extend(before.flat_map(Growing::finish));
        growing = next;
    }
    pieces.extend(growing.into_iter().flat_map(Growing::finish));
    if pieces.is_empty() { Err(Flaw::NoArea) } else { Ok(pieces) }
}
