//! CSV files, as spreadsheets and people save them.

use super::on_line;
use crate::saves::Origin;
use crate::{Error, Result, Saved, seldom};
use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::Value;
use std::collections::BTreeSet;

/// Rows times columns. Short rows are filled out, so a small file could otherwise take any amount of memory.
const MOST_CELLS: usize = 4_000_000;

pub(super) struct Row {
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// With no spaces at their ends.
    pub cells: Vec<String>,
}

/// Each row has a cell for each name in the heading. Columns with no name are empty.
pub(super) struct Table {
    pub heading: Row,
    pub rows: Vec<Row>,
    separator: u8,
}

impl Table {
    /// Lines end in `\n`.
    pub fn parse(text: &str) -> Result<Self> {
        let separator = separator_of(text);
        let mut rows = split(text, separator)?;
        // Excel can be told the separator by a first line such as `sep=;`.
        rows.retain(|row| row.line > 1 || row.cells[0] != "sep=");
        if rows.is_empty() {
            return Err(Error::new("it is empty; its first row should name its columns"));
        }
        let (heading, mut names) = (rows.remove(0), BTreeSet::new());
        if let Some(name) =
            heading.cells.iter().find(|name| !name.is_empty() && !names.insert(*name))
        {
            return Err(on_line(heading.line, format_args!("two columns are named `{name:.60}`")));
        } else if rows.len().saturating_mul(heading.cells.len()) > MOST_CELLS {
            return Err(too_large());
        }
        for Row { line, cells } in &mut rows {
            let is_named =
                |column: usize| heading.cells.get(column).is_some_and(|it| !it.is_empty());
            if let Some(at) = (0..cells.len()).find(|&at| !cells[at].is_empty() && !is_named(at)) {
                let (cell, separator) = (&cells[at], char::from(separator));
                let cure = format!("if a cell holds {separator:?}, put it in double quotes");
                let problem =
                    format!("`{cell:.60}` is in column {}, which has no name; {cure}", at + 1);
                return Err(on_line(*line, problem));
            }
            cells.resize(heading.cells.len(), String::new());
        }
        Ok(Self { heading, rows, separator })
    }

    /// A list of records.
    pub fn into_saved(self) -> Saved {
        let records = self.rows.into_iter().map(|row| {
            let fields = self.heading.cells.iter().cloned().zip(row.cells);
            let named = fields.filter(|(name, _)| !name.is_empty());
            Value::Object(seldom::collect(named.map(|(name, cell)| (name, cell.into()))))
        });
        // Spreadsheets put semicolons between cells where they put commas in numbers.
        Saved(records.collect(), Origin::Table { decimal_comma: self.separator == b';' })
    }
}

/// The first one in the heading, whose cells are plain names.
fn separator_of(text: &str) -> u8 {
    let heading = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let mut unquoted = heading.split('"').step_by(2).flat_map(str::bytes);
    unquoted.find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

/// The rows that have anything in them.
fn split(text: &str, separator: u8) -> Result<Vec<Row>> {
    // With this line ending, only a quotation can still be open at the end.
    let text = format!("{text}\n");
    let (mut reader, mut rest) =
        (ReaderBuilder::new().delimiter(separator).build(), text.as_bytes());
    let (mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), vec![0; text.len()]);
    let (mut line, mut count) = (1, 0);
    while !rest.is_empty() {
        if cells.is_empty() {
            let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
            line = reader.line() as usize + blank_lines;
            if blank_lines == rest.len() {
                break;
            }
        }
        let (outcome, read, written) = reader.read_field(rest, &mut cell);
        let ReadFieldResult::Field { record_end } = outcome else {
            return Err(on_line(line, "a double quote is never closed"));
        };
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
        (rest, count) = (&rest[read..], count + 1);
        if count > MOST_CELLS {
            return Err(too_large());
        } else if record_end {
            let row = Row { line, cells: std::mem::take(&mut cells) };
            rows.extend(row.cells.iter().any(|cell| !cell.is_empty()).then_some(row));
        }
    }
    Ok(rows)
}

fn too_large() -> Error {
    Error::new(format!("it has more than the limit of {MOST_CELLS} cells"))
}
