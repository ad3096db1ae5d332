//! Text, JSON and CSV files, and lists of files.

mod json;
mod listing;
mod table;
mod translations;

pub(crate) use translations::Translations;

use super::Assets;
use crate::saves::{Mismatch, Step};
use crate::{Error, Result, Saveable, Saved};
use std::sync::Arc;
use table::Table;

impl Assets {
    pub(crate) fn bytes(&self, path: &str) -> Result<Arc<[u8]>> {
        self.cached(path, |assets, path| assets.read(path).map(Arc::from))
    }

    pub(crate) fn text(&self, path: &str) -> Result<Arc<str>> {
        self.cached(path, |assets, path| assets.read_text(path).map(Arc::from))
    }

    pub(crate) fn data<T: Saveable + Send + Sync + 'static>(&self, path: &str) -> Result<Arc<T>> {
        self.cached(path, |assets, path| {
            let (file, saved) = DataFile::parse(path, assets.read_text(path)?)?;
            T::read_saved(saved).map(Arc::new).map_err(|mismatch| file.explain(mismatch))
        })
    }

    pub(crate) fn translations(&self, path: &str) -> Result<Arc<Translations>> {
        self.cached(path, |assets, path| {
            Translations::new(path, Table::parse(&assets.read_text(path)?)?).map(Arc::new)
        })
    }

    /// UTF-8, or what its byte-order mark says. Every line ends in `\n`, however it was saved.
    fn read_text(&self, path: &str) -> Result<String> {
        let bytes = self.read(path)?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match text.find(|it| it == '\0' || damaged && it == char::REPLACEMENT_CHARACTER) {
            Some(at) => Err(on_line(line_at(&text, at), "it is not UTF-8 text; save it as that")),
            None => Ok(text),
        }
    }
}

/// What can say where in its file each value is.
enum DataFile {
    Json(String),
    /// The line of the heading, and then those of the rows.
    Table(usize, Vec<usize>),
}

impl DataFile {
    fn parse(path: &str, text: String) -> Result<(Self, Saved)> {
        match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "json" => json::parse(&text).map(|saved| (Self::Json(text), saved)),
            "csv" | "tsv" => {
                let table = Table::parse(&text)?;
                let lines = table.rows.iter().map(|row| row.line).collect();
                Ok((Self::Table(table.heading.line, lines), table.into_saved()))
            }
            _ => Err(Error::new("a data file's name ends in `.json`, `.csv` or `.tsv`")),
        }
    }

    fn explain(&self, Mismatch { path, problem, in_name }: Mismatch) -> Error {
        let (line, path) = match (self, &path[..]) {
            (Self::Json(text), path) => (json::line_of(text, path), path),
            (Self::Table(heading, _), [_, field]) if in_name => {
                (*heading, std::slice::from_ref(field))
            }
            (Self::Table(_, rows), [Step::Item(row), rest @ ..]) => (rows[*row], rest),
            (Self::Table(..), _) => {
                return Error::new("a table is a list of rows; load it as a `Vec`");
            }
        };
        let name = String::from_iter(path.iter().map(|step| match step {
            Step::Field(name) => format!(".{name:.60}"),
            Step::Item(index) => format!("[{index}]"),
        }));
        match name.strip_prefix('.').unwrap_or(&name) {
            "" => on_line(line, format_args!("it {problem}")),
            name => on_line(line, format_args!("`{name}` {problem}")),
        }
    }
}

/// Lines count from 1.
fn line_at(text: &str, byte: usize) -> usize {
    1 + text.as_bytes()[..byte].iter().filter(|&&byte| byte == b'\n').count()
}

fn on_line(line: usize, problem: impl std::fmt::Display) -> Error {
    Error::new(format!("line {line}: {problem}"))
}
