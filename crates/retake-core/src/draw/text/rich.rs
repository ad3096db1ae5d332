//! What can be drawn as text: anything that displays, and rich text.

use crate::Color;
use crate::draw::Image;
use std::fmt::{self, Display, Write};
use std::ops::Range;

/// Stands in the text for an icon.
pub(super) const ICON: char = '\u{fffc}';
/// Unicode's marks for a part of a text whose direction is its own affair.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// What [`Canvas::text`](crate::Canvas::text) can draw: a `&`[`RichText`], or anything that
/// implements `Display`, which is never read as markup.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be drawn as text",
    note = "give a string, a number, something else that implements `Display`, or a `&RichText`"
)]
pub trait Text {
    /// Adds its characters to `out`.
    #[doc(hidden)]
    fn write(&self, out: &mut String) -> Option<&RichText>;
}

impl<T: Display + ?Sized> Text for T {
    fn write(&self, out: &mut String) -> Option<&RichText> {
        write!(out, "{self}").expect("a String takes any write");
        None
    }
}

impl Text for &RichText {
    fn write(&self, out: &mut String) -> Option<&RichText> {
        out.push_str(&self.text);
        Some(self)
    }
}

/// Text with colours, bold words and icons in it, which wraps as one. Make it once and keep it, as
/// that allocates.
#[derive(Clone, Default, PartialEq)]
pub struct RichText {
    pub(super) text: String,
    /// They follow one another, and cover the text.
    pub(super) spans: Vec<Span>,
    /// The first mistake in its markup.
    pub(super) fault: Option<String>,
}

/// A part of a rich text that looks the same throughout.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Span {
    /// In bytes.
    pub end: usize,
    pub color: Option<Color>,
    pub bold: bool,
    /// Its name, if it is a slot.
    pub slot: Option<String>,
    pub filled: bool,
    pub icon: Option<Image>,
}

impl RichText {
    /// From markup: `[b]bold[/b]`, `[red]a colour[/red]`, `[#ffd24a]any colour[/]`, and `{name}` for
    /// a slot to fill. `[[` and `{{` are the signs themselves.
    ///
    /// Never put a player's text into the markup: give it to [`with`](Self::with).
    /// Broken markup shows as it is written, with a warning.
    pub fn new(markup: &str) -> Self {
        super::markup::parse(markup)
    }

    /// With a value in each slot of this name. The value is not read as markup, and its direction of
    /// writing does not disturb the words around it.
    pub fn with(self, slot: &str, value: impl Display) -> Self {
        let mut value = value.to_string();
        value.retain(|character| !is_direction_control(character));
        self.fill(slot, &format!("{}{value}{}", ISOLATES[0], ISOLATES[1]), None)
    }

    /// With a picture, as tall as the text's size, in each slot of this name.
    pub fn icon(self, slot: &str, image: Image) -> Self {
        self.fill(slot, ICON.encode_utf8(&mut [0; 4]), Some(image))
    }

    /// How many characters there are to [`reveal`](super::TextStyle::reveal). An icon is one.
    pub fn characters(&self) -> usize {
        shown(&self.text).count()
    }

    /// What is wrong with it, if anything is.
    pub(super) fn warning(&self) -> Option<String> {
        let empty = self.spans.iter().find_map(|span| span.slot.as_ref().filter(|_| !span.filled));
        let unfilled =
            |slot| format!("the slot `{slot:.40}` is empty; fill it by `with` or `icon`");
        let fault = self.fault.clone().or_else(|| empty.map(unfilled))?;
        // Without the values in its slots, so that it is the same warning whatever they are.
        let parts = self.parts().map(|(bytes, span)| match &span.slot {
            Some(slot) => format!("{{{slot}}}"),
            None => self.text[bytes].into(),
        });
        Some(format!("in the rich text `{:.60}`, {fault}", String::from_iter(parts)))
    }

    fn parts(&self) -> impl Iterator<Item = (Range<usize>, &Span)> {
        let starts = [0].into_iter().chain(self.spans.iter().map(|span| span.end));
        starts.zip(&self.spans).map(|(start, span)| (start..span.end, span))
    }

    /// To have no such slot is no mistake, as a translation may leave a value out.
    fn fill(mut self, slot: &str, value: &str, icon: Option<Image>) -> Self {
        let (mut text, mut start) = (String::new(), 0);
        for span in &mut self.spans {
            let old = &self.text[std::mem::replace(&mut start, span.end)..span.end];
            let wanted = span.slot.as_deref() == Some(slot);
            if wanted {
                (span.filled, span.icon) = (true, icon.clone());
            }
            text.push_str(if wanted { value } else { old });
            span.end = text.len();
        }
        Self { text, ..self }
    }
}

impl fmt::Debug for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "RichText({:?})", String::from_iter(shown(&self.text).map(|(_, shown)| shown)))
    }
}

/// The characters that a reader would count, each after its place in bytes.
pub(super) fn shown(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|(_, character)| !ISOLATES.contains(character))
}

/// Whether it begins or ends a change of direction.
fn is_direction_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
