//! Who is touching whom.

use super::Hull;
use crate::{ActorId, Body, Vec2};

/// A meeting of two actors, as one of them sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other actor.
    pub other: ActorId,
    /// The way from the other's surface toward this actor, with length 1: up, for the floor.
    pub normal: Vec2,
    /// Where they met.
    pub point: Vec2,
    /// How fast they were closing along the normal, before any bounce.
    pub speed: f32,
}

impl Contact {
    pub(crate) fn between(own: &Body, other: &Body) -> Self {
        let normal = own.hull().gap_to(other.hull()).normal;
        let speed = (other.velocity - own.velocity).dot(normal).max(0.0);
        Self {
            other: other.id(),
            normal,
            point: own.hull().meeting_point(other.hull(), normal),
            speed,
        }
    }
}

/// A meeting that happened in the course of a move. The normal points from `other` to `slot`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub slot: u32,
    pub other: u32,
    /// As a share of the tick.
    pub time: f32,
    pub normal: Vec2,
    pub point: Vec2,
    pub speed: f32,
}

impl Hit {
    /// Each of the two is given as its slot and its shape at that time.
    pub fn new(own: (u32, Hull), other: (u32, Hull), time: f32, normal: Vec2, speed: f32) -> Self {
        let point = own.1.meeting_point(other.1, normal);
        Self { slot: own.0, other: other.0, time, normal, point, speed }
    }

    pub fn pair(&self) -> [u32; 2] {
        [self.slot.min(self.other), self.slot.max(self.other)]
    }
}

/// The sides on which a dynamic body is against something.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const BELOW: Self = Self(1);
    pub const ABOVE: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);

    /// The side that a surface facing this way is on.
    pub(super) fn facing(normal: Vec2) -> Self {
        match (normal.y.abs() >= normal.x.abs(), normal.y < 0.0, normal.x > 0.0) {
            (true, true, _) => Self::BELOW,
            (true, false, _) => Self::ABOVE,
            (false, _, true) => Self::LEFT,
            (false, _, false) => Self::RIGHT,
        }
    }

    pub fn has(self, side: Self) -> bool {
        self.0 & side.0 != 0
    }

    pub(super) fn add(&mut self, side: Self) {
        self.0 |= side.0;
    }
}

/// For each slot, the slots that it touches, in order.
#[derive(Clone, Default)]
pub(crate) struct Contacts {
    /// Where each slot's part of `others` starts, and then where the last one ends.
    starts: Vec<usize>,
    others: Vec<u32>,
}

impl Contacts {
    #[inline]
    pub fn of(&self, slot: usize) -> &[u32] {
        match self.starts.get(slot..slot + 2) {
            Some(&[start, end]) => &self.others[start..end],
            _ => &[],
        }
    }

    pub fn pair_count(&self) -> usize {
        self.others.len() / 2
    }

    /// Each pair once, the lower slot first, in order.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let parts = self.starts.windows(2).zip(0..).filter(|(part, _)| part[0] < part[1]);
        parts.flat_map(|(part, slot)| {
            let higher = self.others[part[0]..part[1]].iter().filter(move |&&other| other > slot);
            higher.map(move |&other| [slot, other])
        })
    }

    #[inline]
    pub(super) fn has(&self, [a, b]: [u32; 2]) -> bool {
        self.of(a as usize).binary_search(&b).is_ok()
    }

    /// Replaces the contents. No pair may be given twice.
    pub fn set(&mut self, pairs: &[[u32; 2]]) {
        let ends = pairs.as_flattened();
        self.starts.clear();
        self.starts.resize(ends.iter().max().map_or(0, |&last| last as usize + 2), 0);
        ends.iter().for_each(|&slot| self.starts[slot as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.others.clear();
        self.others.resize(total, 0);
        for (slot, other) in pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            self.starts[slot as usize] -= 1;
            self.others[self.starts[slot as usize]] = other;
        }
        for part in self.starts.windows(2).filter(|part| part[1] - part[0] > 1) {
            self.others[part[0]..part[1]].sort_unstable();
        }
    }

    /// Follows the slots to their new places, which are in the same order, or drops them.
    pub fn renumber(&mut self, places: &[Option<u32>]) {
        let (mut kept, old_rows) = (0, self.starts.len().saturating_sub(1));
        // The new starts gather behind the old ones, so that no second list is needed.
        let first_new = self.starts.len();
        for (slot, place) in places.iter().enumerate().take(old_rows) {
            let Some(place) = place else { continue };
            self.starts.resize(first_new + *place as usize + 1, kept);
            for at in self.starts[slot]..self.starts[slot + 1] {
                if let Some(other) = places[self.others[at] as usize] {
                    self.others[kept] = other;
                    kept += 1;
                }
            }
        }
        self.starts.push(kept);
        self.starts.drain(..first_new);
        self.others.truncate(kept);
    }
}
