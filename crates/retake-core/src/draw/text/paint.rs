//! Putting laid-out text on a canvas: its shadow, then its outline, then its letters.

use super::font::Shapes;
use super::layouts::Layouts;
use super::rich::{self, Span};
use super::shaper::{Mark, Source};
use super::{BitmapFont, Font, RichText, Text, TextStyle, is_right_to_left};
use crate::draw::{Canvas, DrawList, Glyph, Item, Run, TextRun};
use crate::geometry::Bounds;
use crate::{Color, Rect, Transform, vec2};
use std::collections::BTreeSet;
use std::ops::Range;

/// In ems: how far the letters of a font with no bold weight grow each way, to stand in for one.
const THICKENING: f32 = 0.02;
/// In ems.
const WIDEST_OUTLINE: f32 = 0.5;
/// In a bitmap font's own pixels, as its outline is made of copies of it.
const WIDEST_BITMAP_OUTLINE: f32 = 4.0;
/// In ems. No glyph is taken to reach farther from its text's box.
const REACH: f32 = 4.0;
/// A warning names no more characters than this.
const MOST_NAMED: usize = 5;

/// What a draw list keeps for its text.
#[derive(Default)]
pub(in crate::draw) struct Lettering {
    /// Boxed, so that it is cheap to lend out while the canvas is drawn on.
    workshop: Option<Box<Workshop>>,
    warnings: Vec<String>,
    /// The characters that have been warned of.
    missing: BTreeSet<char>,
    caret: Option<Bounds>,
}

#[derive(Default)]
struct Workshop {
    text: String,
    layouts: Layouts,
}

impl Lettering {
    pub fn begin_frame(&mut self) {
        self.workshop.iter_mut().for_each(|workshop| workshop.layouts.begin_frame());
        self.warnings.clear();
        self.caret = None;
    }

    fn warn_of_missing(&mut self, text: &str, marks: &[Mark]) {
        let characters = marks.iter().filter_map(|mark| text[mark.byte as usize..].chars().next());
        let new = Vec::from_iter(characters.filter(|&character| self.missing.insert(character)));
        if !new.is_empty() {
            let name = |it: &char| format!("`{it}` (U+{:04X})", u32::from(*it));
            let names = Vec::from_iter(new.iter().take(MOST_NAMED).map(name)).join(", ");
            let more = if new.len() > MOST_NAMED { " and others" } else { "" };
            self.warnings.push(format!(
                "no font has {names}{more}, which shows as a box; add one that does with `Font::or`"
            ));
        }
    }
}

impl DrawList {
    /// Where on the surface the player is typing, if this frame [accepts text](Canvas::accept_text).
    pub fn caret(&self) -> Option<Bounds> {
        self.lettering.caret
    }
}

enum Place {
    At(Transform),
    Inside(Rect),
}

impl Canvas<'_> {
    /// Draws text, a number or a `&`[`RichText`], at a point or placed by a [`Transform`]. It is
    /// sharp at any size of window. A character that no font has shows as a box, with a warning.
    pub fn text(&mut self, text: impl Text, place: impl Into<Transform>, style: &TextStyle) {
        self.place_text(&text, Place::At(place.into()), style);
    }

    /// Draws text wrapped to a rectangle's width, at the point of it that the style's `align` names.
    /// For text that is read from right to left, left and right change places.
    pub fn text_in(&mut self, text: impl Text, rect: Rect, style: &TextStyle) {
        self.place_text(&text, Place::Inside(rect), style);
    }

    /// Says that the player is typing at `caret`. While each frame says so, pasting works, and an
    /// input method shows its choices there.
    pub fn accept_text(&mut self, caret: Rect) {
        let corners =
            Bounds::from(caret).corners().map(|corner| self.state.transform.point(corner));
        self.list.lettering.caret = Some(Bounds::of(corners));
    }

    /// What has been found wrong with this frame's text so far.
    pub(crate) fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.list.lettering.warnings.drain(..)
    }

    /// As [`TextStyle::measure`], but from the layouts that are kept for drawing.
    pub(crate) fn measure(&mut self, text: &dyn Text, style: &TextStyle) -> crate::Vec2 {
        let workshop = self.list.lettering.workshop.get_or_insert_default();
        workshop.text.clear();
        let spans = text.write(&mut workshop.text).map_or(&[][..], |rich| &rich.spans);
        let can_show = style.size > 0.0 && style.size.is_finite();
        if can_show {
            workshop.layouts.of(&workshop.text, spans, style).size
        } else {
            crate::Vec2::ZERO
        }
    }

    fn place_text(&mut self, text: &dyn Text, place: Place, style: &TextStyle) {
        let mut workshop = self.list.lettering.workshop.take().unwrap_or_default();
        workshop.text.clear();
        let rich = text.write(&mut workshop.text);
        self.list.lettering.warnings.extend(rich.and_then(RichText::warning));
        let spans = rich.map_or(&[][..], |rich| &rich.spans);
        match place {
            Place::At(place) => self.transformed(place, |it| it.write(&mut workshop, spans, style)),
            Place::Inside(rect) => {
                let backward = is_right_to_left(&workshop.text);
                let align = if backward { style.align.mirrored() } else { style.align };
                let style = style.clone().align(align).wrap(rect.width);
                let at = rect.top_left() + rect.size() * align.anchor();
                self.transformed(at, |canvas| canvas.write(&mut workshop, spans, &style));
            }
        }
        self.list.lettering.workshop = Some(workshop);
    }

    fn write(
        &mut self,
        Workshop { text, layouts }: &mut Workshop,
        spans: &[Span],
        style: &TextStyle,
    ) {
        let (transform, size) = (self.state.transform, style.size);
        let colors = [style.color, style.outline.0, style.shadow.0];
        let mut colors = colors.into_iter().chain(spans.iter().filter_map(|span| span.color));
        let inked = style.color.a > 0 && colors.any(|color| self.ink(color) != 0);
        if !(size > 0.0 && transform.point(vec2(size, size)).is_finite() && inked) {
            return;
        }
        let layout = layouts.of(text, spans, style);
        let corner = -layout.size * style.align.anchor();
        let (bounds, clip) = (Bounds { min: corner, max: corner + layout.size }, self.state.clip);
        let shows = |bounds: Bounds| {
            Bounds::of(bounds.corners().map(|at| transform.point(at))).meets(clip.bounds())
        };
        if clip.is_empty() || !shows(bounds.grown(REACH * size + style.shadow.1.length())) {
            return;
        }
        let hidden = (style.reveal < text.len()).then(|| rich::shown(text).nth(style.reveal));
        let end = hidden.flatten().map_or(text.len(), |(byte, _)| byte);
        let marks =
            &layout.marks[..layout.marks.partition_point(|mark| (mark.byte as usize) < end)];

        let first_byte = self.list.text.len();
        match spans {
            _ if !shows(bounds) => {}
            [] => self.list.text.push_str(&text[..end]),
            _ => self.list.text.extend(rich::shown(&text[..end]).map(|(_, shown)| shown)),
        }
        let words = first_byte..self.list.text.len();
        let mut painter = Painter { text, spans, style, marks, words: 0..0 };
        let ((outline, width), (shadow, offset)) = (style.outline, style.shadow);
        let width = if width > 0.0 { width.min(WIDEST_OUTLINE * size) } else { 0.0 };
        if shadow.a > 0 {
            self.transformed(offset, |canvas| painter.layer(canvas, Some(shadow), width));
        }
        if width > 0.0 {
            painter.layer(self, Some(outline), width);
        }
        painter.words = words;
        painter.layer(self, None, 0.0);
        // Text that is all pictures is listed too, for tests to find.
        if !painter.words.is_empty() {
            painter.add_run(self, Font::built_in(false), &[], Color::WHITE, 0.0);
        }
    }
}

/// One text, on its way into the draw list.
struct Painter<'a> {
    text: &'a str,
    spans: &'a [Span],
    style: &'a TextStyle,
    marks: &'a [Mark],
    /// Its place in the list's text, until a run has taken that.
    words: Range<usize>,
}

impl Painter<'_> {
    /// Draws the letters grown each way, all in the colour of their `backing`, or else in their own.
    fn layer(&mut self, canvas: &mut Canvas, backing: Option<Color>, grown: f32) {
        let TextStyle { size, color: plain, .. } = *self.style;
        let opacity = f32::from(plain.a) / 255.0;
        for marks in self.marks.chunk_by(|a, b| (a.source, a.span) == (b.source, b.span)) {
            let span = self.spans.get(marks[0].span as usize);
            let own = span.and_then(|span| span.color).map_or(plain, |it| it.faded(opacity));
            let color = backing.map_or(own, |backing| backing.faded(opacity));
            match marks[0].source {
                Source::Face { index, bold } => {
                    let face = self.style.fonts().face(index, bold);
                    match face.font.shapes() {
                        Shapes::Outlines(file) => {
                            let thickened = face.thickened && file.pixel.is_none();
                            let grown = grown + f32::from(thickened) * THICKENING * size;
                            self.add_run(canvas, face.font, marks, color, grown);
                        }
                        Shapes::Pictures(font) => {
                            canvas.tinted(color, |it| self.add_pictures(it, font, marks, grown))
                        }
                    }
                }
                _ if backing.is_some() => {}
                Source::Icon => {
                    let Some(icon) = span.and_then(|span| span.icon.as_ref()) else { continue };
                    let [ascent, descent, _] = self.style.line();
                    let corner =
                        marks[0].glyph.position - vec2(0.0, (ascent + descent + size) / 2.0);
                    let rect = Rect::between(corner, corner + icon.size() * (size / icon.size().y));
                    canvas.tinted(Color::WHITE.faded(opacity), |it| it.image_in(icon, rect));
                }
                // Drawn here, as some fonts leave their own sign for a missing character blank.
                Source::Missing => {
                    let rect = Rect::new(0.08 * size, -0.7 * size, 0.44 * size, 0.7 * size);
                    for mark in marks {
                        canvas.rect(rect.moved(mark.glyph.position), color.outline(0.07 * size));
                    }
                    canvas.list.lettering.warn_of_missing(self.text, marks);
                }
            }
        }
    }

    fn add_run(
        &mut self,
        canvas: &mut Canvas,
        font: &Font,
        marks: &[Mark],
        color: Color,
        grown: f32,
    ) {
        let (color, state, list) = (canvas.ink(color), canvas.state, &mut *canvas.list);
        let first = list.glyphs.len();
        list.glyphs.extend(marks.iter().map(|mark| mark.glyph));
        let run = TextRun {
            text: std::mem::take(&mut self.words),
            glyphs: first..list.glyphs.len(),
            font: font.clone(),
            size: self.style.size,
            grown,
            transform: state.transform,
            color,
        };
        list.runs.push(Run { item: Item::Text(run), clip: state.clip });
    }

    fn add_pictures(&self, canvas: &mut Canvas, font: &BitmapFont, marks: &[Mark], grown: f32) {
        let scale = self.style.size / font.size;
        let reach = (grown / scale).ceil().min(WIDEST_BITMAP_OUTLINE) as i32;
        let steps = || (-reach..=reach).map(|step| step as f32 * scale);
        for shift in steps().flat_map(|y| steps().map(move |x| vec2(x, y))) {
            for &Mark { glyph: Glyph { id, position }, .. } in marks {
                let Some(glyph) = font.glyph(id) else { continue };
                let Some(image) = &glyph.image else { continue };
                let corner = position + shift + glyph.offset * scale;
                let rect = Rect::between(corner, corner + image.size() * scale);
                canvas.image_in(image, rect);
            }
        }
    }
}
