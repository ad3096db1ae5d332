//! Laid-out text, kept from one frame to the next, as most of a frame's text was in the last one.

use super::TextStyle;
use super::rich::Span;
use super::shaper::Mark;
use super::typesetter::Typesetter;
use crate::Vec2;
use std::hash::BuildHasher;
use std::ops::Range;

/// A text's size, and what it is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub size: Vec2,
    pub marks: &'a [Mark],
}

/// The layouts of one frame, end to end. So the memory held follows the text on the screen, and text
/// that changes in every frame allocates nothing.
#[derive(Default)]
struct Frame {
    /// By the hash of the key.
    entries: foldhash::HashMap<u64, Entry>,
    keys: Vec<u8>,
    marks: Vec<Mark>,
}

struct Entry {
    key: Range<usize>,
    marks: Range<usize>,
    size: Vec2,
}

impl Frame {
    fn find(&self, hash: u64, key: &[u8]) -> Option<Layout<'_>> {
        let entry = self.entries.get(&hash).filter(|entry| self.keys[entry.key.clone()] == *key)?;
        Some(Layout { size: entry.size, marks: &self.marks[entry.marks.clone()] })
    }

    fn add(&mut self, hash: u64, key: &[u8], Layout { size, marks }: Layout) {
        let (first_byte, first_mark) = (self.keys.len(), self.marks.len());
        self.keys.extend_from_slice(key);
        self.marks.extend_from_slice(marks);
        let (key, marks) = (first_byte..self.keys.len(), first_mark..self.marks.len());
        self.entries.insert(hash, Entry { key, marks, size });
    }
}

#[derive(Default)]
pub(super) struct Layouts {
    typesetter: Typesetter,
    this_frame: Frame,
    last_frame: Frame,
    /// All that the layout being sought depends on.
    key: Vec<u8>,
    hasher: foldhash::fast::RandomState,
}

impl Layouts {
    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
        let (Frame { entries, keys, marks }, last) = (&mut self.this_frame, &self.last_frame);
        entries.clear();
        keys.clear();
        marks.clear();
        // Now, so that the two grow together and no later frame has to.
        entries.reserve(last.entries.capacity());
        keys.reserve_exact(last.keys.capacity());
        marks.reserve_exact(last.marks.capacity());
    }

    pub fn of(&mut self, text: &str, spans: &[Span], style: &TextStyle) -> Layout<'_> {
        let Self { typesetter, this_frame, last_frame, key, hasher } = self;
        key.clear();
        key.extend(style.fonts().id().to_ne_bytes());
        key.extend_from_slice(bytemuck::bytes_of(&[style.size, style.wrap, style.line_spacing]));
        key.extend([style.align as u8, style.is_bold().into()]);
        key.extend(spans.len().to_ne_bytes());
        for Span { end, bold, icon, .. } in spans {
            let [width, height] = icon.as_ref().map_or([0; 2], |it| [it.width(), it.height()]);
            key.extend_from_slice(bytemuck::bytes_of(&[
                *end as u32,
                (*bold).into(),
                width,
                height,
            ]));
        }
        key.extend_from_slice(text.as_bytes());

        let hash = hasher.hash_one(&key[..]);
        if this_frame.find(hash, key).is_none() {
            let layout = last_frame.find(hash, key).unwrap_or_else(|| {
                let size = typesetter.set(text, spans, style);
                Layout { size, marks: typesetter.marks() }
            });
            this_frame.add(hash, key, layout);
        }
        this_frame.find(hash, key).expect("it is there by now")
    }
}
