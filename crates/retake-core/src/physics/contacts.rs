//! Who is touching whom.

use crate::collide::{Hull, Piece, pack};
use crate::scratch::Scratch;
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
        let (normal, point) = if own.is_turning() | other.is_turning() {
            let (gap, [own, other]) = own.gap_at(other, [own.position, other.position]);
            (gap.normal, own.meeting_point(&other, gap.normal))
        } else {
            let normal = own.hull().gap_to(other.hull()).normal;
            (normal, own.hull().piece().meeting_point(&other.hull().piece(), normal))
        };
        let speed = (other.velocity - own.velocity).dot(normal).max(0.0);
        Self { other: other.id(), normal, point, speed }
    }
}

/// A meeting that happened in the course of a move. The normal points from `other` to `slot`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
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
    #[inline]
    pub fn new(
        own: (u32, Hull),
        other: (u32, &Piece),
        time: f32,
        normal: Vec2,
        speed: f32,
    ) -> Self {
        let point = own.1.piece().meeting_point(other.1, normal);
        Self { slot: own.0, other: other.0, time, normal, point, speed }
    }

    pub fn pair(&self) -> [u32; 2] {
        [self.slot.min(self.other), self.slot.max(self.other)]
    }
}

/// For each slot, the slots that it touches, in order.
#[derive(Clone, Default)]
pub(crate) struct Contacts {
    /// Each pair both ways round, in order.
    ends: Vec<[u32; 2]>,
    /// Where each slot's part of `ends` starts, and then where the last one ends.
    starts: Vec<u32>,
    spare: Scratch<Vec<[u32; 2]>>,
}

impl Contacts {
    /// Each is this slot and another.
    #[inline]
    pub fn of(&self, slot: usize) -> &[[u32; 2]] {
        match self.starts.get(slot..slot + 2) {
            Some(&[start, end]) => &self.ends[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn pair_count(&self) -> usize {
        self.ends.len() / 2
    }

    /// Each pair once, the lower slot first, in order.
    #[inline]
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.ends.iter().copied().filter(|[a, b]| a < b)
    }

    #[inline]
    pub fn has(&self, [a, b]: [u32; 2]) -> bool {
        self.of(a as usize).binary_search_by_key(&b, |end| end[1]).is_ok()
    }

    /// Lists the pairs that have `ended` and `begun` since `before`, as [`pairs`](Self::pairs) would.
    pub(super) fn changes_since(
        &self,
        before: &Self,
        ended: &mut Vec<[u32; 2]>,
        begun: &mut Vec<[u32; 2]>,
    ) {
        let rank = |[a, b]: [u32; 2]| pack(a, b);
        before.list_pairs(ended);
        self.list_pairs(begun);
        // Which list is ahead is a toss-up, so each pair is written, and only counted if it has changed.
        let (mut old_at, mut new_at, mut endings, mut beginnings) = (0, 0, 0, 0);
        while let (Some(&old), Some(&new)) = (ended.get(old_at), begun.get(new_at)) {
            (ended[endings], begun[beginnings]) = (old, new);
            endings += usize::from(rank(old) < rank(new));
            beginnings += usize::from(rank(new) < rank(old));
            old_at += usize::from(rank(old) <= rank(new));
            new_at += usize::from(rank(new) <= rank(old));
        }
        ended.drain(endings..old_at);
        begun.drain(beginnings..new_at);
    }

    /// Fills a list with [`pairs`](Self::pairs), with no branch to guess wrong.
    fn list_pairs(&self, list: &mut Vec<[u32; 2]>) {
        list.resize(self.pair_count() + 1, [0; 2]);
        let mut count = 0;
        for &[a, b] in &self.ends {
            list[count] = [a, b];
            count += usize::from(a < b);
        }
        list.truncate(count);
    }

    /// Replaces the contents. No pair may be given twice.
    pub(super) fn set(&mut self, pairs: &[[u32; 2]]) {
        self.ends.clear();
        self.ends.extend_from_slice(pairs);
        self.ends.extend(pairs.iter().map(|&[a, b]| [b, a]));
        self.count_ends();
        // A counting sort by one slot and then by the other. The first pass moves each of
        // `starts` to the end of its part, and the second moves it back.
        let Self { ends, starts, spare } = self;
        spare.resize(ends.len(), [0; 2]);
        for &[a, b] in &*ends {
            spare[starts[b as usize] as usize] = [a, b];
            starts[b as usize] += 1;
        }
        for &[a, b] in spare.iter().rev() {
            starts[a as usize] -= 1;
            ends[starts[a as usize] as usize] = [a, b];
        }
    }

    /// Keeps the pairs that are wanted. Each is given with its lower slot first.
    pub fn retain(&mut self, wanted: impl Fn([u32; 2]) -> bool) {
        self.ends.retain(|&[a, b]| wanted([a.min(b), a.max(b)]));
        self.count_ends();
    }

    /// Follows the slots to their new places, which are in the same order, or drops them.
    pub fn renumber(&mut self, places: &[Option<u32>]) {
        self.ends.retain_mut(|end| {
            let moved = places[end[0] as usize].zip(places[end[1] as usize]);
            moved.map(|(a, b)| *end = [a, b]).is_some()
        });
        self.count_ends();
    }

    fn count_ends(&mut self) {
        let slots = self.ends.iter().map(|end| end[0] as usize);
        self.starts.clear();
        self.starts.resize(slots.clone().max().map_or(0, |last| last + 2), 0);
        slots.for_each(|slot| self.starts[slot] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            (*start, total) = (total, total + *start);
        }
    }
}
