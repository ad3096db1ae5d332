//! The files of a folder, in an order that depends on their names alone.

use crate::assets::{Assets, composed, fingerprint};
use crate::{Error, Result, seldom};
use std::sync::Arc;

impl Assets {
    pub(crate) fn files(&self, folder: &str) -> Result<Arc<[String]>> {
        self.cached(folder, |assets, folder| {
            let folder = retake_tiled::beside("", &format!("./{folder}"));
            let prefix = if folder.is_empty() { folder } else { folder + "/" };
            let names = assets.source.list(&prefix).into_iter().map(|it| composed(&it));
            let mut files = Vec::from_iter(names.map(|name| (in_natural_order(&name), name)));
            if files.is_empty() {
                return Err(Error::new("there is no such folder, or it has no files"));
            }
            seldom::sort_by(&mut files, Ord::cmp);
            let files = Vec::from_iter(files.into_iter().map(|(_, name)| name));
            let name = if prefix.is_empty() { "./".into() } else { prefix };
            assets.loaded().fingerprints.push((name, fingerprint(files.join("\n").as_bytes())));
            Ok(files.into())
        })
    }
}

/// What to sort by so that letter case does not count, 2 comes before 10, and `a.png` before `a-b.png`.
fn in_natural_order(name: &str) -> Vec<u32> {
    let (mut key, name) = (Vec::new(), Vec::from_iter(name.to_lowercase().chars()));
    for part in name.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        match part[0] {
            '.' => key.push(0),
            '/' => key.push(1),
            '0'..='9' => {
                let digits = &part[part.iter().take_while(|&&digit| digit == '0').count()..];
                key.extend(['0'.into(), digits.len() as u32]);
                key.extend(digits.iter().copied().map(u32::from));
            }
            other => key.push(other.into()),
        }
    }
    key
}
