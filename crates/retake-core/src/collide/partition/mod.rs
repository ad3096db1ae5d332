//! The space partition: it finds the boxes that meet without trying every pair.
//!
//! Boxes are grouped into levels by size, and each level into rows as tall as its largest box could
//! be. A row is sorted left to right. Only occupied rows exist and a box is stored once, so neither
//! distance nor size costs memory.

mod pairs;

use super::pack;
use crate::geometry::Bounds;
use crate::math::NO_FRACTION;
use crate::scratch::{SpareList, spare_list};
use crate::{Vec2, vec2};
use std::ops::Range;

/// Up to this many bodies, as with a ball among bricks, can each try every box sooner than the boxes
/// can be sorted.
pub(crate) const FEW_SEARCHES: usize = 8;
const TOP_LEVEL: u32 = 31;
/// Rows further out than this are merged into the last, which is slower and still right.
const LAST_ROW: i32 = (1 << 22) - 1;

#[derive(Clone, Copy)]
struct Entry {
    bounds: Bounds,
    item: u32,
}

struct Row {
    number: i32,
    entries: Range<usize>,
}

struct SizeClass {
    /// More than any of its boxes is wide or tall.
    cell: f32,
    rows: Range<usize>,
    entries: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Partition {
    entries: Vec<Entry>,
    rows: Vec<Row>,
    levels: Vec<SizeClass>,
    /// Empty once its boxes have been sorted.
    unsorted: Vec<Entry>,
    /// For each of `unsorted`, its level and its row.
    places: Vec<u32>,
    /// Each place in `unsorted`, beneath what it is being sorted by.
    keys: Vec<u64>,
    counts: Vec<u32>,
    /// The boxes of two rows that come near the line between them.
    fringes: [Vec<Entry>; 2],
}

impl Partition {
    /// Replaces the contents with numbered boxes.
    pub fn rebuild(&mut self, boxes: impl Iterator<Item = (u32, Bounds)>) {
        self.fill(boxes);
        self.sort();
    }

    /// Replaces the contents, and leaves them unsorted: a search tries every box, and there are no pairs.
    pub fn fill(&mut self, boxes: impl Iterator<Item = (u32, Bounds)>) {
        self.entries.clear();
        self.rows.clear();
        self.levels.clear();
        self.unsorted.clear();
        self.unsorted.extend(boxes.map(|(item, bounds)| Entry { bounds, item }));
        self.unsorted.retain(|entry| entry.bounds.meets(entry.bounds));
    }

    /// Sorts what [`fill`](Self::fill) was given.
    pub fn sort(&mut self) {
        self.places.clear();
        self.places.extend(self.unsorted.iter().map(|entry| place_of(entry.bounds)));
        self.sort_into_rows();
        for row in self.keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            let (place, start, rows) = ((row[0] >> 32) as u32, self.entries.len(), self.rows.len());
            let entry = |key: u64| self.unsorted[key as u32 as usize];
            row.iter_mut()
                .for_each(|key| *key = pack(ordered(entry(*key).bounds.min.x), *key as u32));
            row.sort_unstable();
            self.entries.extend(row.iter().map(|&key| entry(key)));
            let end = self.entries.len();
            let (cell, number) =
                (cell_size(place >> 27), (place & ((1 << 27) - 1)) as i32 - LAST_ROW);
            self.rows.push(Row { number, entries: start..end });
            match self.levels.last_mut().filter(|level| level.cell == cell) {
                Some(level) => (level.rows.end, level.entries.end) = (rows + 1, end),
                None => {
                    self.levels.push(SizeClass { cell, rows: rows..rows + 1, entries: start..end })
                }
            }
        }
        self.unsorted.clear();
    }

    /// Fills `keys` in order of level and row: by counting, if the rows lie close together.
    fn sort_into_rows(&mut self) {
        let Self { places, keys, counts, .. } = self;
        let least = places.iter().copied().min().unwrap_or(0);
        let span = (places.iter().copied().max().unwrap_or(0) - least) as usize;
        let packed = places.iter().zip(0..).map(|(&place, at)| pack(place, at));
        keys.clear();
        if span > places.len() {
            keys.extend(packed);
            return keys.sort_unstable();
        }
        counts.clear();
        counts.resize(span + 2, 0);
        places.iter().for_each(|place| counts[(place - least) as usize + 1] += 1);
        (1..counts.len()).for_each(|row| counts[row] += counts[row - 1]);
        keys.resize(places.len(), 0);
        for key in packed {
            let next = &mut counts[((key >> 32) as u32 - least) as usize];
            keys[*next as usize] = key;
            *next += 1;
        }
    }

    /// The numbers of the boxes that meet `area`, in order.
    pub fn search(&self, area: Bounds) -> SpareList<u32> {
        let mut found = spare_list!(u32);
        for entry in self.unsorted.iter().filter(|entry| entry.bounds.meets(area)) {
            found.push(entry.item);
        }
        for level in &self.levels {
            self.search_level(level, area, |item| found.push(item));
        }
        found.sort_unstable();
        found
    }

    /// For each box, the square of its level's grid that holds its top left corner.
    pub fn cells(&self) -> impl Iterator<Item = Bounds> {
        self.levels.iter().flat_map(|level| {
            self.entries[level.entries.clone()].iter().map(|entry| {
                let line = |at: f32| (row_at(at, level.cell) as f32 - 0.5) * level.cell;
                let min = vec2(line(entry.bounds.min.x), line(entry.bounds.min.y));
                Bounds { min, max: min + Vec2::ONE * level.cell }
            })
        })
    }

    fn search_level(&self, level: &SizeClass, area: Bounds, mut found: impl FnMut(u32)) {
        let (first, last) = (row_at(area.min.y, level.cell) - 1, row_at(area.max.y, level.cell));
        let rows = &self.rows[level.rows.clone()];
        let rows = &rows[rows.partition_point(|row| row.number < first)..];
        for row in rows.iter().take_while(|row| row.number <= last) {
            let entries = &self.entries[row.entries.clone()];
            let start =
                entries.partition_point(|entry| entry.bounds.min.x < area.min.x - level.cell);
            scan(&entries[start..], area, &mut found);
        }
    }
}

#[inline]
fn scan(entries: &[Entry], area: Bounds, mut found: impl FnMut(u32)) {
    for entry in entries.iter().take_while(|entry| entry.bounds.min.x <= area.max.x) {
        if entry.bounds.meets(area) {
            found(entry.item);
        }
    }
}

/// A number that sorts as `x` does.
#[inline]
fn ordered(x: f32) -> u32 {
    let bits = x.to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// The level in the top five bits, and the row beneath.
#[inline]
fn place_of(bounds: Bounds) -> u32 {
    let size = bounds.size();
    // The least power of four above the size, read off the float's exponent.
    let level = ((size.x.max(size.y).to_bits() >> 23).saturating_sub(125) / 2).min(TOP_LEVEL);
    let row = (row_at(bounds.min.y, cell_size(level)) + LAST_ROW) as u32;
    level << 27 | row
}

#[inline]
fn cell_size(level: u32) -> f32 {
    if level == TOP_LEVEL { f32::INFINITY } else { f32::from_bits((127 + 2 * level) << 23) }
}

/// Row `n` has its middle at `n * cell`.
#[inline]
fn row_at(y: f32, cell: f32) -> i32 {
    let rows = (y.clamp(f32::MIN, f32::MAX) / cell).clamp(-LAST_ROW as f32, LAST_ROW as f32);
    // A cast would not be vectorised.
    (rows + NO_FRACTION).to_bits().wrapping_sub(NO_FRACTION.to_bits()) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    /// Mixed sizes, clusters, far-flung boxes, and whole numbers so that edges coincide.
    fn scatter(dice: &Dice) -> Vec<Bounds> {
        let spread = *dice.pick(&[4.0f32, 300.0, 5000.0]);
        let homes = [Vec2::ZERO, vec2(-3e4, 9e3), vec2(1e9, -1e12)];
        let mut boxes = Vec::new();
        for _ in 0..dice.random(0..200) {
            let at = *dice.pick(&homes)
                + vec2(dice.random(-spread..spread), dice.random(-spread..spread));
            let most = *dice.pick(&[0.5f32, 4.0, 4.0, 16.0, 16.0, 70.0, 3000.0, 1e13, 3e38]);
            let size = vec2(dice.random(0.0..=most), dice.random(0.0..=most));
            let (at, size) = if dice.chance(0.5) { (at.round(), size.round()) } else { (at, size) };
            boxes.push(Bounds { min: at, max: at + size });
        }
        boxes
    }

    #[test]
    fn finds_exactly_what_brute_force_finds() {
        let (mut partition, mut total) = (Partition::default(), 0);
        for seed in 0..300 {
            let boxes = scatter(&Dice::new(seed));
            partition.rebuild((0..).zip(boxes.iter().copied()));
            let all = 0..boxes.len() as u32;
            let meet = |a: u32, b: u32| boxes[a as usize].meets(boxes[b as usize]);

            let mut found = Vec::new();
            partition.pairs(|some| found.extend(some.iter().map(|&[a, b]| (a.min(b), a.max(b)))));
            found.sort_unstable();
            let every_pair = all.clone().flat_map(|a| (a + 1..all.end).map(move |b| (a, b)));
            assert_eq!(
                found,
                every_pair.filter(|&(a, b)| meet(a, b)).collect::<Vec<_>>(),
                "seed {seed}"
            );
            total += found.len();

            if seed % 2 == 1 {
                partition.fill((0..).zip(boxes.iter().copied()));
            }
            for a in all.clone().take(20) {
                assert_eq!(
                    *partition.search(boxes[a as usize]),
                    all.clone().filter(|&b| meet(a, b)).collect::<Vec<_>>(),
                    "seed {seed}"
                );
            }
        }
        assert!(total > 10_000);
    }
}
