//! From XML to nodes.

use crate::node::Node;
use crate::{Error, Result, limits};
use roxmltree::{Document, ParsingOptions};

pub(crate) fn parse(text: &str) -> Result<Node> {
    // Tiled declares none, and a few of them can stand for any amount of text.
    if let Some(at) = text.find("<!ENTITY") {
        let line = text[..=at].lines().count();
        return Err(Error::new(format!("line {line}: XML entities are not allowed")));
    }
    // The parser wants the declaration first, but lines are counted from the real start.
    let (blank, text) = text.split_at(text.len() - text.trim_start().len());
    let skipped = blank.matches('\n').count();
    // Old versions of Tiled name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                text.lines().count()
            }
            _ => error.pos().row as usize,
        };
        Error::new(format!("line {}: the XML is damaged or cut off ({error})", skipped + line))
    })?;
    convert(
        document.root_element(),
        &mut Lines { text: text.as_bytes(), offset: 0, line: skipped + 1 },
        0,
    )
}

/// Counts lines as it goes, since asking the parser for each would start from the top.
struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl Lines<'_> {
    fn at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.offset = offset;
        }
        self.line
    }
}

fn convert(element: roxmltree::Node, lines: &mut Lines, depth: usize) -> Result<Node> {
    let mut node = Node::new(element.tag_name().name());
    node.line = Some(lines.at(element.range().start));
    if depth > limits::NESTING {
        return Err(node.error(format!("it nests deeper than the limit of {}", limits::NESTING)));
    }
    node.attributes = element.attributes().map(|a| (a.name().into(), a.value().into())).collect();
    let holds_cells = matches!(node.tag.as_str(), "data" | "chunk");
    for child in element.children() {
        if child.is_text() {
            node.text += child.text().unwrap_or_default();
        } else if holds_cells && child.has_tag_name("tile") {
            // As CSV, a cell takes a few bytes instead of a node.
            node.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
        } else if child.is_element() {
            node.children.push(convert(child, lines, depth + 1)?);
        }
    }
    Ok(node)
}
