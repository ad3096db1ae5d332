//! Which editor's file a map's path means, and which level of it.

use super::{Assets, ldtk, tiled};
use crate::error::nearest;
use crate::map::Map;
use crate::{Error, Result};

/// How many names are offered in place of one that is wrong.
const NAMES_OFFERED: usize = 5;

impl Assets {
    pub(crate) fn map(&self, path: &str) -> Result<Map> {
        self.cached(path, |assets, path| {
            let (file, level) = split_at_hash(path, &[".ldtk", ".world", ".json"]);
            if ends_in(file, ".world") {
                tiled::level(file, level, assets)
            } else if ends_in(file, ".ldtk") || file != path {
                ldtk::map(file, level, assets)
            } else if ends_in(file, ".ldtkl") {
                Err(Error::new("it is a part of an LDtk project; load that, as `world.ldtk#Cave`"))
            } else {
                tiled::map(path, assets).or_else(|error| {
                    // LDtk can be set to give its projects this ending too.
                    let is_ldtk = ends_in(file, ".json") && ldtk::is_project(file, assets);
                    if is_ldtk { ldtk::map(file, "", assets) } else { Err(error) }
                })
            }
        })
    }
}

/// A file with one of these endings, and what follows the `#` after it. Any other `#` is a part of
/// the file's name.
pub(super) fn split_at_hash<'a>(path: &'a str, endings: &[&str]) -> (&'a str, &'a str) {
    let mut splits = path.match_indices('#').map(|(at, _)| (&path[..at], &path[at + 1..]));
    splits.find(|(file, _)| endings.iter().any(|it| ends_in(file, it))).unwrap_or((path, ""))
}

pub(super) fn ends_in(path: &str, ending: &str) -> bool {
    let start = path.len().checked_sub(ending.len());
    start.and_then(|at| path.get(at..)).is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

pub(super) fn no_such_level<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Error {
    match nearest(wanted, names, NAMES_OFFERED).join("`, `") {
        names if names.is_empty() => Error::new("it has no levels"),
        names => Error::new(format!("it has no level named `{wanted}`; the nearest are `{names}`")),
    }
}

/// The gaps in a map where a tile is gone from its tileset. The editors open such a map too.
#[derive(Default)]
pub(super) struct LostTiles {
    first: Option<String>,
    count: usize,
}

impl LostTiles {
    pub fn note(&mut self, layer: &str, place_and_cause: impl FnOnce() -> String) {
        self.first.get_or_insert_with(|| format!("layer `{layer:.200}`: {}", place_and_cause()));
        self.count += 1;
    }

    /// Gives one warning for them all.
    pub fn report(self, path: &str, assets: &Assets) {
        let Some(first) = self.first else { return };
        let rest = match self.count - 1 {
            0 => String::new(),
            more => format!(", and so do {more} more"),
        };
        assets.warn(format!("in `{path}`, {first}. It leaves a gap{rest}"));
    }
}
