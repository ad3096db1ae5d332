//! A table with a row for each phrase, and a column for each language.

use super::on_line;
use super::table::{Row, Table};
use crate::Result;
use crate::saves::is_note;
use std::collections::BTreeMap;

pub(crate) struct Translations {
    pub path: String,
    /// There is at least one.
    pub languages: Vec<String>,
    /// For each language, whether most of its phrases are read from right to left.
    pub right_to_left: Vec<bool>,
    /// By key: a cell for each language, which may be empty.
    phrases: BTreeMap<String, Row>,
}

impl Translations {
    pub(super) fn new(path: &str, Table { heading, rows, .. }: Table) -> Result<Self> {
        let of_languages = |cells: &[String]| {
            let columns = heading.cells.iter().zip(cells).skip(1);
            let columns = columns.filter(|(name, _)| !name.is_empty() && !is_note(name));
            Vec::from_iter(columns.map(|(_, cell)| cell.clone()))
        };
        let (languages, mut phrases) = (of_languages(&heading.cells), BTreeMap::new());
        if languages.is_empty() {
            return Err(on_line(heading.line, "it names no language; write it like `key,en,fr`"));
        }
        for Row { line, cells } in rows {
            let (key, row) = (&cells[0], Row { line, cells: of_languages(&cells) });
            if key.is_empty() && row.cells.iter().any(|cell| !cell.is_empty()) {
                return Err(on_line(line, "the first cell, its key, is empty"));
            } else if let Some(first) = phrases.insert(key.clone(), row).filter(|_| !key.is_empty())
            {
                return Err(on_line(
                    line,
                    format_args!("`{key:.60}` is on line {} too", first.line),
                ));
            }
        }
        let right_to_left = Vec::from_iter((0..languages.len()).map(|language| {
            let cells =
                phrases.values().map(|row| &row.cells[language]).filter(|it| !it.is_empty());
            let votes = cells.map(|cell| if crate::draw::is_right_to_left(cell) { 1 } else { -1 });
            votes.sum::<i64>() > 0
        }));
        Ok(Self { path: path.into(), languages, right_to_left, phrases })
    }

    /// A phrase in the language at this place; else in the first that has it, or else its key, with a
    /// warning for `warn`.
    pub fn phrase<'a>(
        &'a self,
        key: &'a str,
        language: usize,
        warn: impl FnOnce(String),
    ) -> &'a str {
        let Some(Row { line, cells }) = self.phrases.get(key) else {
            warn(format!("`{}` has no row for `{key:.60}`, so that shows as it is", self.path));
            return key;
        };
        if !cells[language].is_empty() {
            return &cells[language];
        }
        let (path, language) = (&self.path, &self.languages[language]);
        warn(format!("`{path}`, line {line}: `{key:.60}` has no translation into `{language}`"));
        cells.iter().find(|cell| !cell.is_empty()).map_or(key, String::as_str)
    }
}
