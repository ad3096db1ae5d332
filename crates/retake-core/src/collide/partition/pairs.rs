//! Sweeping along the rows of a partition for every pair of boxes that meet.

use super::{Entry, Partition};
use crate::geometry::Bounds;

/// About how many pairs are handed over at a time.
const BATCH: usize = 64;

impl Partition {
    /// Gives each pair of boxes that meet, once, some at a time. Their order is free to change
    /// between releases, so no result may depend on it.
    pub fn pairs(&mut self, mut found: impl FnMut(&[[u32; 2]])) {
        let mut buffer = PairBuffer { pairs: [[0; 2]; BATCH + 2], count: 0, hand_over: &mut found };
        for (index, level) in self.levels.iter().enumerate() {
            let rows = &self.rows[level.rows.clone()];
            for (index, row) in rows.iter().enumerate() {
                let entries = &self.entries[row.entries.clone()];
                buffer.within_row(entries);
                if let Some(next) = rows.get(index + 1).filter(|next| next.number == row.number + 1)
                {
                    let line = (row.number as f32 + 0.5) * level.cell;
                    let [upper, lower] = &mut self.fringes;
                    let upper = select(upper, entries, |bounds| bounds.max.y >= line);
                    let reach = upper.iter().fold(line, |y, entry| y.max(entry.bounds.max.y));
                    let next = &self.entries[next.entries.clone()];
                    buffer.between_rows(upper, select(lower, next, |bounds| bounds.min.y <= reach));
                }
            }
            for larger in &self.levels[index + 1..] {
                let fewer = level.entries.len() < larger.entries.len();
                let (asking, asked) = if fewer { (level, larger) } else { (larger, level) };
                for entry in &self.entries[asking.entries.clone()] {
                    self.search_level(asked, entry.bounds, |other| buffer.add([entry.item, other]));
                }
            }
        }
        (buffer.hand_over)(&buffer.pairs[..buffer.count]);
    }
}

/// Copies the wanted entries to the start of `room`, with no branch to guess wrong.
#[inline]
fn select<'a>(
    room: &'a mut Vec<Entry>,
    entries: &[Entry],
    wanted: impl Fn(&Bounds) -> bool,
) -> &'a [Entry] {
    if room.len() < entries.len() {
        room.resize(entries.len(), entries[0]);
    }
    let mut count = 0;
    for entry in entries {
        room[count] = *entry;
        count += usize::from(wanted(&entry.bounds));
    }
    &room[..count]
}

/// Pairs that have been found and not yet handed over.
struct PairBuffer<'a> {
    pairs: [[u32; 2]; BATCH + 2],
    count: usize,
    hand_over: &'a mut dyn FnMut(&[[u32; 2]]),
}

impl PairBuffer<'_> {
    fn add(&mut self, pair: [u32; 2]) {
        self.pairs[self.count] = pair;
        self.count = self.make_room(self.count + 1);
    }

    fn within_row(&mut self, mut row: &[Entry]) {
        let mut count = self.count;
        while let [first, rest @ ..] = row {
            (count, row) = (self.look_ahead(count, first, rest), rest);
        }
        self.count = count;
    }

    /// Walks two rows together. Whichever box starts further left looks ahead in the other row.
    fn between_rows<'a>(&mut self, mut one: &'a [Entry], mut two: &'a [Entry]) {
        let mut count = self.count;
        while let ([a, ..], [b, ..]) = (one, two) {
            let in_order = a.bounds.min.x <= b.bounds.min.x;
            (one, two) = std::hint::select_unpredictable(in_order, (one, two), (two, one));
            (count, one) = (self.look_ahead(count, &one[0], two), &one[1..]);
        }
        self.count = count;
    }

    /// Pairs a box with those of `ahead`, which start no further left, and gives the new count.
    /// Whether two meet is a toss-up, so each pair is written, and only counted if they do.
    #[inline(always)]
    fn look_ahead(&mut self, mut count: usize, own: &Entry, ahead: &[Entry]) -> usize {
        let Bounds { min, max } = own.bounds;
        let offer = |buffer: &mut Self, other: &Entry, count: usize| {
            let theirs = other.bounds;
            buffer.pairs[count] = [own.item, other.item];
            count
                + usize::from(
                    (theirs.min.x <= max.x) & (theirs.min.y <= max.y) & (min.y <= theirs.max.y),
                )
        };
        let (twos, last) = ahead.as_chunks();
        for [first, second] in twos {
            count = offer(self, first, count);
            count = offer(self, second, count);
            count = self.make_room(count);
            if second.bounds.min.x > max.x {
                return count;
            }
        }
        count = last.iter().fold(count, |count, other| offer(self, other, count));
        self.make_room(count)
    }

    #[inline(always)]
    fn make_room(&mut self, count: usize) -> usize {
        if count < BATCH {
            return count;
        }
        (self.hand_over)(&self.pairs[..count]);
        0
    }
}
