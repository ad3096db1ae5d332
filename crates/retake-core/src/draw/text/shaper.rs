//! From a paragraph to glyphs. It is cut into runs of one script, direction and weight, and each
//! part of a run is shaped in the first font that has its characters.

use super::font::Shapes;
use super::rich::Span;
use super::{BitmapFont, FontFile, TextStyle};
use crate::draw::Glyph;
use crate::scratch::spare_list;
use crate::vec2;
use harfrust::{Buffer, Direction, GlyphInfo, Script, ShapeOptions, ShapePlan, ShaperFont};
use std::ops::Range;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// In ems.
const MISSING_WIDTH: f32 = 0.6;
const TAB_WIDTH: f32 = 2.0;
/// When there are this many plans, they are all forgotten.
const MOST_PLANS: usize = 64;

/// What a [`Mark`] is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// One of the style's fonts.
    Face { index: u8, bold: bool },
    /// A box, for a character that no font has.
    Missing,
    /// Its span's picture.
    Icon,
}

/// Something to draw.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub glyph: Glyph,
    pub source: Source,
    /// Where its cluster starts in the whole text.
    pub byte: u32,
    /// Which part of a rich text that is in.
    pub span: u32,
}

/// Characters that are drawn as one and never parted.
#[derive(Clone, Copy)]
pub(super) struct Cluster {
    pub first_byte: usize,
    pub first_mark: usize,
    /// Its edges, were its paragraph all on one line and in the order of reading.
    pub left: f32,
    pub right: f32,
    pub blank: bool,
    pub level: Level,
    missing: bool,
}

/// Text with no line break in it.
#[derive(Clone, Copy)]
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    /// Where it starts in the whole text, which `spans` are of.
    pub offset: usize,
    pub spans: &'a [Span],
    pub style: &'a TextStyle,
}

impl Paragraph<'_> {
    fn span_at(&self, byte: usize) -> usize {
        self.spans.partition_point(|span| span.end <= self.offset + byte)
    }
}

/// A part of a paragraph that is shaped in one go.
#[derive(Clone)]
struct Run {
    bytes: Range<usize>,
    /// `None` while it has only digits, spaces and signs, which belong to any.
    script: Option<Script>,
    level: Level,
    bold: bool,
    /// If it is an icon, its width in ems.
    icon: Option<f32>,
}

/// Holds the caches and buffers of shaping between uses.
#[derive(Default)]
pub(super) struct Shaper {
    /// Of the last paragraph, in the order of reading.
    pub clusters: Vec<Cluster>,
    /// Of every paragraph since this was cleared.
    pub marks: Vec<Mark>,
    pen: f32,
    buffer: Buffer,
    /// Which of a font's rules apply to a script in a direction, by the font's id.
    plans: foldhash::HashMap<(u64, Script, bool), ShapePlan>,
}

impl Shaper {
    /// Lays a paragraph out on one line, in the order of reading.
    pub fn shape(&mut self, paragraph: Paragraph) {
        self.clusters.clear();
        self.pen = 0.0;
        let (levels, mut open) = (levels(paragraph.text), None::<Run>);
        for (at, character) in paragraph.text.char_indices() {
            let span = paragraph.spans.get(paragraph.span_at(at));
            let icon = span.and_then(|span| span.icon.as_ref());
            let script = harfrust::unicode::script(character.into());
            let shared = [Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script);
            let next = Run {
                bytes: at..at + character.len_utf8(),
                script: (!shared).then_some(script),
                level: levels.get(at).copied().unwrap_or(Level::ltr()),
                bold: paragraph.style.is_bold() || span.is_some_and(|span| span.bold),
                icon: icon.map(|icon| icon.size().x / icon.size().y),
            };
            match open.as_mut().filter(|run| run.goes_on_with(&next)) {
                Some(run) => {
                    (run.bytes.end, run.script) = (next.bytes.end, run.script.or(next.script))
                }
                None => open.replace(next).iter().for_each(|run| self.add_run(paragraph, run, 0)),
            }
        }
        open.iter().for_each(|run| self.add_run(paragraph, run, 0));
    }

    /// Adds a run in the font at `index` of the style's list, and what that lacks in those after it.
    /// Only shaping can tell what a font lacks, as it may build a letter from a base and an accent.
    fn add_run(&mut self, paragraph: Paragraph, run: &Run, index: u8) {
        if index == paragraph.style.fonts().face_count() {
            return self.add_in(paragraph, run, 0);
        }
        let (clusters, marks, pen) = (self.clusters.len(), self.marks.len(), self.pen);
        self.add_in(paragraph, run, index);
        let added = &self.clusters[clusters..];
        if !added.iter().any(|cluster| cluster.missing) {
            return;
        }
        let (mut parts, alike) =
            (spare_list!(Cluster), |a: &Cluster, b: &Cluster| a.missing == b.missing);
        parts.extend(added.chunk_by(alike).map(|part| part[0]));
        self.clusters.truncate(clusters);
        self.marks.truncate(marks);
        self.pen = pen;
        for (number, part) in parts.iter().enumerate() {
            let end = parts.get(number + 1).map_or(run.bytes.end, |next| next.first_byte);
            let run = Run { bytes: part.first_byte..end, ..*run };
            match part.missing {
                true => self.add_run(paragraph, &run, index + 1),
                false => self.add_in(paragraph, &run, index),
            }
        }
    }

    /// Adds a run in one font, with boxes for what that lacks.
    fn add_in(&mut self, paragraph: Paragraph, run: &Run, index: u8) {
        let (size, face) = (paragraph.style.size, paragraph.style.fonts().face(index, run.bold));
        let (shapes, source) = (face.font.shapes(), Source::Face { index, bold: run.bold });
        // A pixel font is made bold by drawing it twice, one of its pixels apart.
        let doubled = shapes.pixel().filter(|_| face.thickened).map(|pixel| pixel * size);
        let Self { clusters, marks, pen, buffer, plans } = self;
        let mut line = Line { paragraph, level: run.level, source, doubled, clusters, marks, pen };
        match (run.icon, shapes) {
            (Some(width), _) => {
                (line.source, line.doubled) = (Source::Icon, None);
                line.add(run.bytes.start, [(1, [0.0, 0.0, width * size])].into_iter());
            }
            (None, Shapes::Pictures(bitmap)) => line.add_pictures(run, bitmap),
            (None, Shapes::Outlines(file)) => {
                if plans.len() >= MOST_PLANS {
                    plans.clear();
                }
                let (script, backward) = (run.script.unwrap_or(Script::LATIN), run.level.is_rtl());
                let way = if backward { Direction::RightToLeft } else { Direction::LeftToRight };
                let plan = plans
                    .entry((file.id, script, backward))
                    .or_insert_with(|| ShapePlan::new(&file.font, way, Some(script), None, &[]));
                buffer.clear();
                buffer.push_str(&paragraph.text[run.bytes.clone()]);
                buffer.set_pre_context(&paragraph.text[..run.bytes.start]);
                buffer.set_post_context(&paragraph.text[run.bytes.end..]);
                buffer.set_direction(way);
                buffer.set_script(Some(script));
                line.add_outlines(run, file, plan, buffer);
            }
        }
    }
}

impl Run {
    fn goes_on_with(&self, next: &Self) -> bool {
        (self.level, self.bold) == (next.level, next.bold)
            && self.icon.or(next.icon).is_none()
            && self.script.zip(next.script).is_none_or(|(one, other)| one == other)
    }
}

/// Where the clusters of a run go.
struct Line<'a> {
    paragraph: Paragraph<'a>,
    level: Level,
    source: Source,
    /// How far to the right each glyph is drawn again.
    doubled: Option<f32>,
    clusters: &'a mut Vec<Cluster>,
    marks: &'a mut Vec<Mark>,
    pen: &'a mut f32,
}

impl Line<'_> {
    fn add_outlines(&mut self, run: &Run, file: &FontFile, plan: &ShapePlan, buffer: &mut Buffer) {
        let (font, options) = (ShaperFont::new(&file.font), ShapeOptions::new().plan(Some(plan)));
        harfrust::shape(&font, buffer, options).expect("the plan is for this direction and script");
        if run.level.is_rtl() {
            buffer.reverse_clusters();
        }
        restore_widths(buffer, &self.paragraph.text[run.bytes.clone()], &font);

        let scale = self.paragraph.style.size / f32::from(file.font.units_per_em());
        let mut positions = buffer.glyph_positions();
        for cluster in buffer.glyph_infos().chunk_by(|one, next| one.cluster == next.cluster) {
            let Some(places) = positions.split_off(..cluster.len()) else { break };
            let glyphs = cluster.iter().zip(places).map(|(info, place)| {
                let units = [place.x_offset, place.y_offset, place.x_advance];
                (info.glyph_id as u16, units.map(|units| units as f32 * scale))
            });
            self.add(run.bytes.start + cluster[0].cluster as usize, glyphs);
        }
    }

    fn add_pictures(&mut self, run: &Run, font: &BitmapFont) {
        let (text, scale) =
            (&self.paragraph.text[run.bytes.clone()], self.paragraph.style.size / font.size);
        for (at, character) in text.char_indices() {
            let (id, next) = (font.id_of(character), text[at..].chars().nth(1));
            let kerning = next.and_then(|next| font.kerning.get(&(character, next)));
            let advance = font.glyph(id).map_or(0.0, |it| it.advance + kerning.unwrap_or(&0.0));
            let glyph = (!is_invisible(character)).then_some((id, [0.0, 0.0, advance * scale]));
            self.add(run.bytes.start + at, glyph.into_iter());
        }
    }

    /// Adds a cluster. Each glyph is its id, and then its x, its y upward, and its advance.
    fn add(&mut self, first_byte: usize, glyphs: impl Iterator<Item = (u16, [f32; 3])>) {
        let Self { paragraph, level, doubled, marks, pen, .. } = self;
        let (size, first_mark, left) = (paragraph.style.size, marks.len(), **pen);
        let (byte, span) =
            ((paragraph.offset + first_byte) as u32, paragraph.span_at(first_byte) as u32);
        let character = paragraph.text.get(first_byte..).and_then(|rest| rest.chars().next());
        let mut missing = false;
        match character.unwrap_or(' ') {
            '\t' => **pen = ((left / (TAB_WIDTH * size)).floor() + 1.0) * TAB_WIDTH * size,
            control if control.is_control() => {}
            _ => {
                for (id, [x, y, advance]) in glyphs {
                    let source = if id == 0 { Source::Missing } else { self.source };
                    let at =
                        |x| Mark { glyph: Glyph { id, position: vec2(x, -y) }, source, byte, span };
                    marks.push(at(**pen + x));
                    marks.extend(doubled.filter(|_| id != 0).map(|step| at(**pen + x + step)));
                    **pen += if id == 0 { MISSING_WIDTH * size } else { advance };
                    missing |= id == 0;
                }
                **pen += doubled.filter(|_| **pen > left).unwrap_or(0.0);
            }
        }
        let (blank, right, level) = (character.is_some_and(char::is_whitespace), **pen, *level);
        self.clusters.push(Cluster { first_byte, first_mark, left, right, blank, level, missing });
    }
}

/// For each byte, its level by Unicode's bidirectional algorithm; none if all is left to right.
fn levels(paragraph: &str) -> Vec<Level> {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns =
        |it: char| !it.is_ascii() && matches!(bidi_class(it), R | AL | AN | RLE | RLI | RLO);
    match paragraph.chars().any(turns) {
        true => ParagraphBidiInfo::new(paragraph, None).reordered_levels(0..paragraph.len()),
        false => Vec::new(),
    }
}

/// Soft hyphens, joiners, marks of direction and their like, which no bitmap font is expected to have.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Some fonts, the built-in ones too, list signs such as the backtick among their accents, which the
/// shaper gives no room. A character that starts a cluster is no accent, so it gets its room back.
fn restore_widths(buffer: &mut Buffer, run: &str, font: &ShaperFont) {
    for index in 0..buffer.len() {
        if buffer.glyph_positions()[index].x_advance == 0 {
            let GlyphInfo { glyph_id, cluster, .. } = buffer.glyph_infos()[index];
            let first = run.get(cluster as usize..).and_then(|rest| rest.chars().next());
            let own = first.and_then(|first| font.nominal_glyph(first.into()));
            if let Some(glyph) = own.filter(|glyph| glyph.to_u32() == glyph_id) {
                let place = &mut buffer.glyph_positions_mut()[index];
                (place.x_advance, place.x_offset, place.y_offset) =
                    (font.glyph_h_advance(glyph), 0, 0);
            }
        }
    }
}
