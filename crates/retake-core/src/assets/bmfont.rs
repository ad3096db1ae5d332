//! BMFont files, in their text, XML and binary forms.

use crate::draw::{BitmapFont, BitmapGlyph, Font, Image};
use crate::{Error, Result, seldom, vec2};
use std::collections::BTreeMap;

const MOST_GLYPHS: usize = 65_000;
/// The numbers of a `char`, with how many bytes each has in the binary form.
const CHAR_FIELDS: [(&str, usize); 9] = [
    ("id", 4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", 2),
    ("yoffset", 2),
    ("xadvance", 2),
    ("page", 1),
];
const KERNING_FIELDS: [(&str, usize); 3] = [("first", 4), ("second", 4), ("amount", 2)];

/// What all three forms hold.
#[derive(Default)]
struct Description {
    size: i32,
    line_height: i32,
    base: i32,
    /// Whether each colour channel holds other characters.
    packed: bool,
    pages: BTreeMap<i32, String>,
    chars: Vec<[i32; 9]>,
    kernings: Vec<[i32; 3]>,
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64)]).0;
    ["BMF", "info", "<?xml", "<font"].iter().any(|sign| start.trim_start().starts_with(sign))
}

/// `load` gives the picture that the file names.
pub(super) fn font(bytes: &[u8], load: impl Fn(&str) -> Result<Image>) -> Result<Font> {
    let file = match bytes.strip_prefix(b"BMF") {
        Some(rest) => from_binary(rest)
            .ok_or(Error::new("it is cut off, damaged, or not of BMFont's version 3"))?,
        None => from_text(&encoding_rs::UTF_8.decode(bytes).0)?,
    };
    if file.line_height <= 0 || file.chars.is_empty() {
        return Err(Error::new("it is not a BMFont file: it has no `lineHeight`, or no `char`"));
    } else if file.packed {
        return Err(Error::new("it is packed into colour channels; export it without that"));
    } else if file.chars.len() > MOST_GLYPHS {
        return Err(Error::new(format!("it has more than {MOST_GLYPHS} characters")));
    }
    let pages = file.pages.iter().map(|(&id, name)| Ok((id, BitmapFont::page(&load(name)?))));
    let pages: BTreeMap<i32, Image> = seldom::collect(pages.collect::<Result<Vec<_>>>()?);
    let character = |id: i32| char::from_u32(id.cast_unsigned());

    let mut glyphs = Vec::new();
    for [id, x, y, width, height, left, top, advance, page] in file.chars {
        // An id of -1 is the font's own sign for a missing character.
        let Some(character) = character(id) else { continue };
        let image = (width > 0 && height > 0).then(|| {
            part_of(pages.get(&page), [x, y, width, height]).ok_or_else(|| {
                Error::new(format!("character {id} is not within the picture of page {page}"))
            })
        });
        let offset = vec2(left as f32, top as f32 - file.base as f32);
        glyphs.push(BitmapGlyph {
            character,
            image: image.transpose()?,
            offset,
            advance: advance as f32,
        });
    }
    let kerning = file.kernings.iter().filter_map(|&[first, second, amount]| {
        Some(((character(first)?, character(second)?), amount as f32))
    });
    // A negative size only says how the tool measured it.
    let size = if file.size == 0 { file.line_height as f32 } else { (file.size as f32).abs() };
    let (line_height, ascent) = (file.line_height as f32, file.base as f32);
    Ok(BitmapFont { size, line_height, ascent, glyphs, kerning: seldom::collect(kerning) }
        .into_font())
}

fn part_of(page: Option<&Image>, part: [i32; 4]) -> Option<Image> {
    let [x, y, width, height] = part.map(i32::cast_unsigned);
    let fits = |page: &&Image| {
        x.saturating_add(width) <= page.width() && y.saturating_add(height) <= page.height()
    };
    Some(page.filter(fits)?.crop(x, y, width, height))
}

/// The text form has a record on each line, and XML one in each tag. Both are a word, and then
/// pairs such as `x=3` and `file="a b.png"`.
fn from_text(text: &str) -> Result<Description> {
    let (mut file, mut line) = (Description::default(), 1);
    let separator = if text.trim_start().starts_with('<') { '<' } else { '\n' };
    for record in text.split_inclusive(separator) {
        add_record(record, &mut file).map_err(|why| Error::new(format!("line {line}: {why}")))?;
        line += record.matches('\n').count();
    }
    Ok(file)
}

fn add_record(record: &str, file: &mut Description) -> Result {
    let number = |name: &str| {
        let value = value_of(record, name).or((name == "page").then_some("0"));
        let value = value.ok_or_else(|| Error::new(format!("it has no `{name}`")))?;
        let number = value.parse::<f64>().map(|number| number.round() as i32);
        number.map_err(|_| Error::new(format!("`{name}` is `{value:.40}`, which is not a number")))
    };
    match record.split_whitespace().next() {
        Some("info") => file.size = number("size").unwrap_or(0),
        Some("common") => {
            (file.line_height, file.base) = (number("lineHeight")?, number("base")?);
            file.packed = value_of(record, "packed") == Some("1");
        }
        Some("page") => {
            let name = value_of(record, "file").ok_or(Error::new("it has no `file`"))?;
            file.pages.insert(number("id")?, name.replace("&amp;", "&"));
        }
        Some("char") => file.chars.push(numbers(CHAR_FIELDS, number)?),
        Some("kerning") => file.kernings.push(numbers(KERNING_FIELDS, number)?),
        _ => {}
    }
    Ok(())
}

fn numbers<const N: usize>(
    fields: [(&str, usize); N],
    number: impl Fn(&str) -> Result<i32>,
) -> Result<[i32; N]> {
    let mut numbers = [0; N];
    for (place, (name, _)) in numbers.iter_mut().zip(fields) {
        *place = number(name)?;
    }
    Ok(numbers)
}

fn value_of<'a>(record: &'a str, name: &str) -> Option<&'a str> {
    let rest = record.match_indices(name).find_map(|(at, _)| {
        let rest = record[at + name.len()..].strip_prefix('=');
        rest.filter(|_| record[..at].ends_with(char::is_whitespace))
    })?;
    match rest.chars().next()? {
        quote @ ('"' | '\'') => rest[1..].split(quote).next(),
        _ => rest.split_whitespace().next(),
    }
}

/// After the version come blocks: a byte for the kind, four for the length, and the contents.
fn from_binary(bytes: &[u8]) -> Option<Description> {
    let (mut file, mut rest) = (Description::default(), bytes.strip_prefix(&[3])?);
    while let Some(&kind) = rest.split_off_first() {
        let [length] = take_numbers([("length", 4)], &mut rest)?;
        let mut block = rest.split_off(..usize::try_from(length).ok()?)?;
        match kind {
            1 => [file.size] = take_numbers([("size", 2)], &mut block)?,
            2 => {
                file.packed = *block.get(10)? != 0;
                [file.line_height, file.base] =
                    take_numbers([("lineHeight", 2), ("base", 2)], &mut block)?;
            }
            3 => {
                let names = str::from_utf8(block).ok()?.split_terminator('\0');
                file.pages = seldom::collect((0..).zip(names.map(String::from)));
            }
            4 => {
                let each = |mut record: &[u8]| take_numbers(CHAR_FIELDS, &mut record);
                file.chars = block.chunks(20).map(each).collect::<Option<_>>()?;
            }
            5 => {
                let each = |mut record: &[u8]| take_numbers(KERNING_FIELDS, &mut record);
                file.kernings = block.chunks(10).map(each).collect::<Option<_>>()?;
            }
            _ => return None,
        }
    }
    Some(file)
}

fn take_numbers<const N: usize>(fields: [(&str, usize); N], bytes: &mut &[u8]) -> Option<[i32; N]> {
    let mut numbers = [0; N];
    for (number, (_, length)) in numbers.iter_mut().zip(fields) {
        *number = match *bytes.split_off(..length)? {
            [only] => only.into(),
            [low, high] => i16::from_le_bytes([low, high]).into(),
            ref four => i32::from_le_bytes(four.try_into().ok()?),
        };
    }
    Some(numbers)
}
