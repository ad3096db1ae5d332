//! All of a game's assets in one file, for the web or for a bundle.
//!
//! Each file is its name and then its contents, each after its length. A trailer follows them: the
//! length and the CRC-32 of all that, and `MAGIC`. Lengths are 64 bits; all is little-endian.

pub mod elf;

use relative_path::{RelativePath, RelativePathBuf};
use std::{collections::BTreeMap, ops::Range, path::Path};

/// A larger file is refused unread.
pub const MAX_ASSET_BYTES: u64 = 256 << 20;

/// The number of the pack among the raw resources of a Windows executable.
pub const RESOURCE: u16 = 0x5254;
/// Where the pack is in a macOS `.app`, from the executable's folder.
pub const IN_APP: &str = "../Resources/assets.pack";

/// Its last byte is the format's version.
const MAGIC: &[u8; 12] = b"RETAKE-PACK1";

/// A file's name within a folder, with `/` between folders on every platform, if that is Unicode.
pub fn name_in(folder: &Path, file: &Path) -> Option<String> {
    RelativePathBuf::from_path(file.strip_prefix(folder).ok()?).ok().map(String::from)
}

/// Files by [name](name_in).
pub struct Pack {
    bytes: Vec<u8>,
    files: BTreeMap<String, Range<usize>>,
}

impl Pack {
    /// The length of a pack's trailer.
    pub const TRAILER: usize = 24;

    /// The pack of some names and contents.
    pub fn write(files: &[(String, Vec<u8>)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in files.iter().flat_map(|(name, contents)| [name.as_bytes(), contents]) {
            bytes.extend((part.len() as u64).to_le_bytes());
            bytes.extend(part);
        }
        let (length, crc) = (bytes.len() as u64, crc32fast::hash(&bytes));
        bytes.extend([&length.to_le_bytes()[..], &crc.to_le_bytes(), MAGIC].concat());
        bytes
    }

    /// The whole length of the pack that ends with these bytes, if one does.
    pub fn length(trailer: &[u8; Self::TRAILER]) -> Option<u64> {
        let length = u64::from_le_bytes(*trailer.first_chunk()?);
        length.checked_add(Self::TRAILER as u64).filter(|_| trailer.ends_with(MAGIC))
    }

    /// `None` if the pack is damaged, or of another version.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        Some(Self { files: index(&bytes)?, bytes })
    }

    /// The name of each file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// A file's contents. As in a folder, either slash will do, and so will another letter case.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.file_like(path, str::to_lowercase)
    }

    /// The same, where names are alike if `folded` makes them equal.
    pub fn file_like(&self, path: &str, folded: fn(&str) -> String) -> Option<&[u8]> {
        let name = RelativePath::new(&path.replace('\\', "/")).normalize().into_string();
        let wanted = folded(&name);
        let alike = || self.files.iter().find(|file| folded(file.0) == wanted);
        let (_, place) = self.files.get_key_value(&name).or_else(alike)?;
        Some(&self.bytes[place.clone()])
    }
}

fn index(bytes: &[u8]) -> Option<BTreeMap<String, Range<usize>>> {
    let (body, trailer) = bytes.split_last_chunk()?;
    if Pack::length(trailer)? != bytes.len() as u64
        || trailer[8..12] != crc32fast::hash(body).to_le_bytes()
    {
        return None;
    }
    let part_at = |at: usize| {
        let (length, rest) = body.get(at..)?.split_first_chunk()?;
        let part = rest.get(..u64::from_le_bytes(*length).try_into().ok()?)?;
        Some(at + length.len()..at + length.len() + part.len())
    };
    let (mut files, mut at) = (BTreeMap::new(), 0);
    while at < body.len() {
        let name = part_at(at)?;
        let contents = part_at(name.end)?;
        at = contents.end;
        files.insert(str::from_utf8(&body[name]).ok()?.into(), contents);
    }
    Some(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written() -> Vec<u8> {
        Pack::write(&[("art/Hero.png".into(), b"hero".into()), ("empty".into(), Vec::new())])
    }

    #[test]
    fn a_file_is_found_by_every_path_that_finds_it_in_a_folder() {
        let pack = Pack::parse(written()).unwrap();
        for path in ["art/Hero.png", "./art\\hero.PNG", "maps/../art//Hero.png"] {
            assert_eq!(pack.file(path), Some(&b"hero"[..]), "{path}");
        }
        assert_eq!(pack.file("empty"), Some(&[][..]));
        assert_eq!(pack.file("../../art/Hero.png"), None);
    }

    #[test]
    fn any_damage_is_refused() {
        for at in 0..written().len() {
            let mut flipped = written();
            flipped[at] ^= 0x80;
            assert!(
                Pack::parse(flipped).is_none() && Pack::parse(written()[..at].into()).is_none()
            );
        }
    }
}
