//! From markup to rich text. Whatever cannot be read is kept as it is written.

use super::rich::{RichText, Span};
use crate::Color;

/// In bytes. No longer tag or slot is looked for.
const LONGEST_NAME: usize = 64;
const MOST_OPEN: usize = 32;

enum Tag {
    Bold,
    Color(Color),
}

#[derive(Default)]
struct Parser<'a> {
    rich: RichText,
    /// The tags in force, with their names, outermost first.
    open: Vec<(&'a str, Tag)>,
}

pub(super) fn parse(markup: &str) -> RichText {
    let (mut parser, mut rest) = (Parser::default(), markup);
    while let Some(at) = rest.find(['[', ']', '{', '}']) {
        parser.rich.text.push_str(&rest[..at]);
        rest = parser.sign(&rest[at..at + 1], &rest[at + 1..]);
    }
    parser.rich.text.push_str(rest);
    parser.end_span(None);
    if let Some(&(name, _)) = parser.open.last() {
        parser.fail(format!("`[{name}]` is never closed; end it with `[/]`"));
    }
    parser.rich
}

impl<'a> Parser<'a> {
    /// Reads what starts with a bracket or a brace, and gives what is left.
    fn sign(&mut self, sign: &str, rest: &'a str) -> &'a str {
        let named = |closing| {
            let length = rest.bytes().take(LONGEST_NAME).position(|byte| byte == closing)?;
            Some((&rest[..length], &rest[length + 1..]))
        };
        let read = match sign {
            _ if rest.starts_with(sign) => Ok(self.plain(sign, &rest[1..])),
            "[" => named(b']')
                .ok_or_else(|| "a `[` has no `]`".into())
                .and_then(|(name, rest)| self.tag(name).map(|()| rest)),
            "{" => named(b'}')
                .ok_or_else(|| "a `{` has no `}`".into())
                .map(|(name, rest)| self.slot(name, rest)),
            _ => Ok(self.plain(sign, rest)),
        };
        read.unwrap_or_else(|fault: String| {
            self.fail(format!("{fault}; for the sign itself, write `{sign}{sign}`"));
            self.plain(sign, rest)
        })
    }

    fn plain(&mut self, text: &str, rest: &'a str) -> &'a str {
        self.rich.text.push_str(text);
        rest
    }

    fn slot(&mut self, name: &str, rest: &'a str) -> &'a str {
        self.end_span(None);
        self.rich.text.extend(["{", name, "}"]);
        self.end_span(Some(name.trim()));
        rest
    }

    fn tag(&mut self, name: &'a str) -> Result<(), String> {
        if let Some(closed) = name.strip_prefix('/') {
            let closes = |open: &str| closed.is_empty() || closed.eq_ignore_ascii_case(open);
            let at = self.open.iter().rposition(|(open, _)| closes(open));
            let at = at.ok_or_else(|| format!("`[{name}]` has nothing to close"))?;
            self.end_span(None);
            self.open.remove(at);
        } else if self.open.len() >= MOST_OPEN {
            return Err(format!("more than {MOST_OPEN} tags are open at once"));
        } else {
            let bold = name.eq_ignore_ascii_case("b").then_some(Tag::Bold);
            let tag = bold.or_else(|| Color::parse(name).map(Tag::Color)).ok_or_else(|| {
                format!("`[{name}]` is not `[b]`, or a colour such as `[red]` or `[#ffd24a]`")
            })?;
            self.end_span(None);
            self.open.push((name, tag));
        }
        Ok(())
    }

    fn end_span(&mut self, slot: Option<&str>) {
        let mut span = Span { end: self.rich.text.len(), ..Span::default() };
        if span.end > self.rich.spans.last().map_or(0, |last| last.end) {
            for (_, tag) in &self.open {
                match *tag {
                    Tag::Bold => span.bold = true,
                    Tag::Color(color) => span.color = Some(color),
                }
            }
            self.rich.spans.push(Span { slot: slot.map(String::from), ..span });
        }
    }

    fn fail(&mut self, fault: String) {
        self.rich.fault.get_or_insert(fault);
    }
}
