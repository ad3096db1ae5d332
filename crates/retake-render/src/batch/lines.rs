//! Long lines of small text, each joined into one mask that is kept from frame to frame. Starting
//! on a small glyph costs a renderer more than painting it does.

use super::MaskQuads;
use retake_core::draw::Area;
use std::hash::BuildHasher;
use std::ops::Range;

/// All is forgotten once this many times as much is kept as a frame has used.
const SLACK: usize = 3;

struct Line {
    key: Range<usize>,
    area: Area,
    coverage: Range<usize>,
}

#[derive(Default)]
pub struct Lines {
    /// By the hash of the key.
    lines: foldhash::HashMap<u64, Line>,
    keys: Vec<u32>,
    coverage: Vec<u8>,
    /// How much of each of those three this frame has used.
    used: [usize; 3],
}

impl Lines {
    pub fn end_frame(&mut self) {
        let [lines, keys, coverage] = std::mem::take(&mut self.used).map(|used| SLACK * used);
        if self.lines.len() > lines || self.keys.len() > keys || self.coverage.len() > coverage {
            self.lines.clear();
            self.keys.clear();
            self.coverage.clear();
        }
        // Now, so that a line that changes in every frame does not allocate in later ones.
        self.lines.reserve((lines + lines / SLACK).saturating_sub(self.lines.len()));
        self.keys.reserve((keys + keys / SLACK).saturating_sub(self.keys.len()));
        self.coverage.reserve((coverage + coverage / SLACK).saturating_sub(self.coverage.len()));
    }

    /// Draws the line that `key` describes from a pixel, if it is kept.
    pub fn stamp(&mut self, key: &[u32], at: [i32; 2], color: u32, made: &mut MaskQuads) -> bool {
        let line = self.lines.get(&self.lines.hasher().hash_one(key));
        let Some(line) = line.filter(|line| self.keys[line.key.clone()] == *key) else {
            return false;
        };
        let [lines, keys, coverage] = self.used;
        self.used = [lines + 1, keys + key.len(), coverage + line.coverage.len()];
        if !line.area.is_empty() {
            made.push_mask(moved(line.area, at), made.masks.len(), color);
            made.masks.extend_from_slice(&self.coverage[line.coverage.clone()]);
        }
        true
    }

    /// Keeps a line. Each glyph is its area, and where in `masks` its own starts.
    pub fn add(&mut self, key: &[u32], glyphs: &[(Area, usize)], masks: &[u8]) {
        let area = glyphs.iter().map(|glyph| glyph.0).reduce(Area::union).unwrap_or_default();
        let (first_key, start) = (self.keys.len(), self.coverage.len());
        self.keys.extend_from_slice(key);
        self.coverage.resize(start + area.width() * area.height(), 0);
        for &(glyph, offset) in glyphs {
            let [left, top] = [glyph.left - area.left, glyph.top - area.top].map(|it| it as usize);
            let rows = self.coverage[start + top * area.width()..].chunks_mut(area.width());
            for (row, own) in rows.zip(masks[offset..].chunks(glyph.width())).take(glyph.height()) {
                for (below, &above) in row[left..].iter_mut().zip(own) {
                    // As the renderers would blend one over the other.
                    *below = above + ((u16::from(*below) * u16::from(!above) + 255) >> 8) as u8;
                }
            }
        }
        let line =
            Line { key: first_key..self.keys.len(), area, coverage: start..self.coverage.len() };
        self.lines.insert(self.lines.hasher().hash_one(key), line);
    }
}

#[inline]
pub fn moved(Area { left, top, right, bottom }: Area, [x, y]: [i32; 2]) -> Area {
    Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
}
