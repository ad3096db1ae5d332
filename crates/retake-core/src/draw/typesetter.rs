//! From text to positioned glyphs: shaping, line breaking and alignment.

use super::{FontFile, Glyph, TextStyle};
use crate::{Vec2, vec2};
use harfrust::{Buffer, Direction, GlyphInfo, Script, ShapeOptions, ShapePlan, ShaperFont};

/// In ems.
const MISSING_WIDTH: f32 = 0.6;
const TAB_WIDTH: f32 = 2.0;
/// When there are this many plans, they are all forgotten.
const MOST_PLANS: usize = 64;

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
    buffer: Buffer,
    /// Which of a font's rules apply to a script, by the font's id.
    plans: foldhash::HashMap<(u64, Script), ShapePlan>,
    clusters: Vec<Cluster>,
}

impl Typesetter {
    /// Adds the glyphs of `text`, placed round the style's anchor, and gives its size.
    pub fn set(&mut self, text: &str, style: &TextStyle, glyphs: &mut Vec<Glyph>) -> Vec2 {
        let font = style.face();
        let file = FontFile::of(&font);
        let line = file.font.metrics().h_line().unwrap_or_default();
        let scale = style.size / f32::from(file.font.units_per_em());
        let [ascent, descent, gap] =
            [line.ascender, line.descender, line.line_gap].map(|units| units.to_f32() * scale);
        let line_height = ascent - descent;
        let line_step = (line_height + gap) * style.line_spacing;
        let (anchor, first_glyph) = (style.align.anchor(), glyphs.len());

        let (mut widest, mut top) = (0.0f32, 0.0);
        for paragraph in text.split('\n') {
            self.shape(paragraph, file, style.size, glyphs);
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
                    glyph.position += vec2(-first.left - width * anchor.x, top + ascent);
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
        self.clusters.clear();
        self.run_shaper(paragraph, file);
        let (scale, mut pen) = (size / f32::from(file.font.units_per_em()), 0.0);
        let mut positions = self.buffer.glyph_positions();
        for cluster in self.buffer.glyph_infos().chunk_by(|one, next| one.cluster == next.cluster) {
            let Some(own_positions) = positions.split_off(..cluster.len()) else { break };
            let (first_byte, first_glyph, left) = (cluster[0].cluster as usize, glyphs.len(), pen);
            let character = paragraph.get(first_byte..).and_then(|rest| rest.chars().next());
            match character.unwrap_or(' ') {
                '\t' => pen = ((pen / (TAB_WIDTH * size)).floor() + 1.0) * TAB_WIDTH * size,
                control if control.is_control() => {}
                _ => {
                    for (info, place) in cluster.iter().zip(own_positions) {
                        let [x, y, advance] = [place.x_offset, place.y_offset, place.x_advance]
                            .map(|units| units as f32 * scale);
                        let id = info.glyph_id as u16;
                        glyphs.push(Glyph { id, position: vec2(pen + x, -y) });
                        pen += if id == 0 { MISSING_WIDTH * size } else { advance };
                    }
                }
            }
            let blank = character.is_some_and(char::is_whitespace);
            self.clusters.push(Cluster { first_byte, first_glyph, left, right: pen, blank });
        }
    }

    /// Fills the buffer with a paragraph's glyphs, from left to right and in the font's units.
    fn run_shaper(&mut self, paragraph: &str, file: &FontFile) {
        let Self { buffer, plans, .. } = self;
        let direction = Direction::LeftToRight;
        buffer.clear();
        buffer.push_str(paragraph);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script().unwrap_or(Script::LATIN);
        buffer.set_script(Some(script));

        if plans.len() >= MOST_PLANS {
            plans.clear();
        }
        let plan = plans
            .entry((file.id, script))
            .or_insert_with(|| ShapePlan::new(&file.font, direction, Some(script), None, &[]));
        let options = ShapeOptions::new().plan(Some(plan));
        let font = ShaperFont::new(&file.font);
        harfrust::shape(&font, buffer, options).expect("the plan is for this direction and script");
        restore_widths(buffer, paragraph, &font);
    }
}

/// Some fonts, the built-in ones too, list signs such as the backtick among their accents, which the
/// shaper gives no room. A character that starts a cluster is no accent, so it gets its room back.
fn restore_widths(buffer: &mut Buffer, paragraph: &str, font: &ShaperFont) {
    for index in 0..buffer.len() {
        if buffer.glyph_positions()[index].x_advance == 0 {
            let GlyphInfo { glyph_id, cluster, .. } = buffer.glyph_infos()[index];
            let first = paragraph.get(cluster as usize..).and_then(|rest| rest.chars().next());
            let own = first.and_then(|first| font.nominal_glyph(first.into()));
            if let Some(glyph) = own.filter(|glyph| glyph.to_u32() == glyph_id) {
                let place = &mut buffer.glyph_positions_mut()[index];
                (place.x_advance, place.x_offset, place.y_offset) =
                    (font.glyph_h_advance(glyph), 0, 0);
            }
        }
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
