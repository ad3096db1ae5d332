//! From shaped paragraphs to lines: breaking, reordering and alignment.

use super::TextStyle;
use super::rich::Span;
use super::shaper::{Cluster, Mark, Paragraph, Shaper};
use crate::{Vec2, vec2};
use unicode_bidi::{Direction, ParagraphBidiInfo};

/// Whether a text's first letter is of a script that is written from right to left.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction_full(text) == Direction::Rtl
}

/// Holds its buffers between uses.
#[derive(Default)]
pub(super) struct Typesetter {
    shaper: Shaper,
}

impl Typesetter {
    /// What the last text is drawn with, placed round its style's anchor.
    pub fn marks(&self) -> &[Mark] {
        &self.shaper.marks
    }

    /// Lays a text out, and gives its size.
    pub fn set(&mut self, text: &str, spans: &[Span], style: &TextStyle) -> Vec2 {
        let [ascent, descent, gap] = style.line();
        let line_height = ascent - descent;
        let line_step = (line_height + gap) * style.line_spacing;
        let anchor = style.align.anchor();
        self.shaper.marks.clear();

        let (mut widest, mut top) = (0.0f32, 0.0);
        for paragraph in text.split(['\n', '\u{2028}', '\u{2029}']) {
            let offset = paragraph.as_ptr().addr() - text.as_ptr().addr();
            self.shaper.shape(Paragraph { text: paragraph, offset, spans, style });
            let Shaper { clusters, marks, .. } = &mut self.shaper;
            let breaks = unicode_linebreak::linebreaks(paragraph).map(|(byte, _)| byte);
            let (mut rest, mut breaks) = (&mut clusters[..], breaks.peekable());
            while let Some(&first) = rest.first() {
                let line;
                (line, rest) = rest.split_at_mut(fitting(rest, style.wrap, &mut breaks));
                let end = rest.first().map_or(marks.len(), |next| next.first_mark);
                // Spaces at which a line is broken take no room.
                let kept = line.iter().rposition(|cluster| !cluster.blank || rest.is_empty());
                let width = kept.map_or(0.0, |last| line[last].right - first.left);
                let kept = kept.map_or(0, |last| last + 1);
                let end_of_kept = line.get(kept).map_or(end, |space| space.first_mark);
                reorder(&mut line[..kept], &mut marks[..end_of_kept]);
                for mark in &mut marks[first.first_mark..end] {
                    mark.glyph.position += vec2(-first.left - width * anchor.x, top + ascent);
                }
                widest = widest.max(width);
                top += if rest.is_empty() { 0.0 } else { line_step };
            }
            top += line_step;
        }
        let height = top - line_step + line_height;
        self.shaper.marks.iter_mut().for_each(|mark| mark.glyph.position.y -= height * anchor.y);
        vec2(widest, height)
    }

    /// For the last text, of one line and `length` bytes: how far from its left edge a caret stands
    /// when it is just after the character that ends at `byte`.
    pub fn caret(&self, byte: usize, length: usize) -> f32 {
        let clusters = &self.shaper.clusters;
        let at = clusters.partition_point(|cluster| cluster.first_byte < byte).saturating_sub(1);
        let Some(cluster) = clusters.get(at) else { return 0.0 };
        let end = clusters.get(at + 1).map_or(length, |next| next.first_byte);
        // The letters of a ligature share its width.
        let share =
            byte.saturating_sub(cluster.first_byte) as f32 / (end - cluster.first_byte) as f32;
        let share = if cluster.level.is_rtl() { 1.0 - share } else { share };
        crate::math::lerp(cluster.left, cluster.right, share)
    }
}

/// How many clusters go on the next line: at least one. `breaks` are the bytes where one may start.
fn fitting(
    clusters: &[Cluster],
    width: f32,
    breaks: &mut std::iter::Peekable<impl Iterator<Item = usize>>,
) -> usize {
    let too_far = |cluster: &Cluster| !cluster.blank && cluster.right - clusters[0].left > width;
    let Some(overflow) = clusters.iter().position(too_far) else { return clusters.len() };
    let last_break =
        std::iter::from_fn(|| breaks.next_if(|&at| at <= clusters[overflow].first_byte)).last();
    match last_break.map(|at| clusters.partition_point(|cluster| cluster.first_byte < at)) {
        Some(count) if count > 0 => count,
        _ => overflow.max(1),
    }
}

/// Moves a line's clusters from the order of reading to where they are seen. `marks` end with theirs.
fn reorder(line: &mut [Cluster], marks: &mut [Mark]) {
    if line.iter().all(|cluster| cluster.level.is_ltr()) {
        return;
    }
    let (levels, mut pen) =
        (Vec::from_iter(line.iter().map(|cluster| cluster.level)), line[0].left);
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let end = line.get(index + 1).map_or(marks.len(), |next| next.first_mark);
        let cluster = &mut line[index];
        let shift = pen - cluster.left;
        marks[cluster.first_mark..end].iter_mut().for_each(|mark| mark.glyph.position.x += shift);
        (cluster.left, cluster.right) = (pen, cluster.right + shift);
        pen = cluster.right;
    }
}
