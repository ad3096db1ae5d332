//! From text to positioned glyphs: shaping, line breaking and alignment.

use super::{FontFile, Glyph, TextStyle};
use crate::{Vec2, vec2};
use swash::shape::ShapeContext;
use swash::text::{Codepoint, Script};

/// In ems.
const MISSING_WIDTH: f32 = 0.6;
const TAB_WIDTH: f32 = 2.0;

/// Characters that are drawn as one and never parted.
#[derive(Clone, Copy)]
struct Cluster {
    first_byte: usize,
    first_glyph: usize,
    /// Its edges, were its paragraph all on one line.
    left: f32,
    right: f32,
    blank: bool,
}

/// Holds the shaper's caches and buffers between uses.
#[derive(Default)]
pub(super) struct Typesetter {
    context: ShapeContext,
    clusters: Vec<Cluster>,
}

impl Typesetter {
    /// Adds the glyphs of `text`, placed round the style's anchor, and gives its size.
    pub fn set(&mut self, text: &str, style: &TextStyle, glyphs: &mut Vec<Glyph>) -> Vec2 {
        let font = style.face();
        let file = FontFile::of(&font);
        let metrics = file.font.metrics(&[]).scale(style.size);
        let line_height = metrics.ascent + metrics.descent;
        let line_step = (line_height + metrics.leading) * style.line_spacing;
        let (anchor, first_glyph) = (style.align.anchor(), glyphs.len());

        let (mut widest, mut top) = (0.0f32, 0.0);
        for paragraph in text.split('\n') {
            self.shape(paragraph, &file, style.size, glyphs);
            let breaks = unicode_linebreak::linebreaks(paragraph).map(|(byte, _)| byte);
            let mut rest = &self.clusters[..];
            let mut breaks = breaks.peekable();
            while let Some(first) = rest.first() {
                let line;
                (line, rest) = rest.split_at(fitting(rest, style.wrap, &mut breaks));
                let last =
                    if rest.is_empty() { line.last() } else { line.iter().rfind(|c| !c.blank) };
                let width = last.map_or(0.0, |last| last.right - first.left);
                let end = rest.first().map_or(glyphs.len(), |next| next.first_glyph);
                for glyph in &mut glyphs[first.first_glyph..end] {
                    glyph.position += vec2(-first.left - width * anchor.x, top + metrics.ascent);
                }
                widest = widest.max(width);
                top += if rest.is_empty() { 0.0 } else { line_step };
            }
            top += line_step;
        }
        let height = top - line_step + line_height;
        glyphs[first_glyph..].iter_mut().for_each(|glyph| glyph.position.y -= height * anchor.y);
        vec2(widest, height)
    }

    /// Lays a paragraph out on one line.
    fn shape(&mut self, paragraph: &str, file: &FontFile, size: f32, glyphs: &mut Vec<Glyph>) {
        let neutral = [Script::Common, Script::Inherited, Script::Unknown];
        let script =
            paragraph.chars().map(Codepoint::script).find(|script| !neutral.contains(script));
        let builder = self.context.builder_with_id(file.font, [file.id, 0]);
        let mut shaper = builder.script(script.unwrap_or(Script::Latin)).size(size).build();
        shaper.add_str(paragraph);

        self.clusters.clear();
        let mut pen = 0.0;
        shaper.shape_with(|cluster| {
            let (first_byte, first_glyph, left) =
                (cluster.source.start as usize, glyphs.len(), pen);
            let character = paragraph.get(first_byte..).and_then(|rest| rest.chars().next());
            match character.unwrap_or(' ') {
                '\t' => pen = ((pen / (TAB_WIDTH * size)).floor() + 1.0) * TAB_WIDTH * size,
                control if control.is_control() || control == '\u{feff}' => {}
                _ => {
                    for glyph in cluster.glyphs {
                        glyphs
                            .push(Glyph { id: glyph.id, position: vec2(pen + glyph.x, -glyph.y) });
                        pen += if glyph.id == 0 { MISSING_WIDTH * size } else { glyph.advance };
                    }
                }
            }
            let blank = character.is_some_and(char::is_whitespace);
            self.clusters.push(Cluster { first_byte, first_glyph, left, right: pen, blank });
        });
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
