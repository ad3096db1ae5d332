//! Choosing a game's assets, and packing them.

use crate::{Result, cannot, cargo::Program};
use retake_pack::{MAX_ASSET_BYTES, Pack, name_in};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The pack of a program's assets.
pub fn pack(program: &Program, listed: &Value) -> Result<Vec<u8>> {
    Ok(Pack::write(&files(program, listed)?))
}

/// Hidden files, such as `.DS_Store`, are left out.
pub fn is_shown(entry: &DirEntry) -> bool {
    !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The name and contents of each of a program's assets.
/// `listed` is what the manifest has for it under `[package.metadata.retake.assets]`.
pub fn files(program: &Program, listed: &Value) -> Result<Vec<(String, Vec<u8>)>> {
    let (folder, mut files) = (program.home.join("assets"), BTreeMap::new());
    for root in roots(program, listed, &folder)? {
        for entry in WalkDir::new(&root).follow_links(true).into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(cannot("pack", &root))?;
            if entry.file_type().is_file() {
                let name =
                    name_in(&folder, entry.path()).ok_or("its name is not Unicode; rename it");
                files.insert(name.map_err(cannot("pack", entry.path()))?, contents(entry.path())?);
            }
        }
    }
    Ok(Vec::from_iter(files))
}

/// What the manifest lists; or else, for an example, the folder of its name; or else everything.
fn roots(program: &Program, listed: &Value, folder: &Path) -> Result<Vec<PathBuf>> {
    if listed.is_null() {
        let own = program.is_example.then(|| folder.join(&program.name));
        let choices = own.into_iter().chain([folder.into()]);
        return Ok(choices.filter(|choice| choice.is_dir()).take(1).collect());
    }
    let inside = |entry: &Value| {
        let path = Path::new(entry.as_str()?);
        path.components()
            .all(|part| matches!(part, Component::Normal(_)))
            .then(|| folder.join(path))
    };
    let listed: Option<_> = listed.as_array().and_then(|all| all.iter().map(inside).collect());
    Ok(listed.ok_or(format!(
        "in Cargo.toml, `package.metadata.retake.assets.{}` must be a list of paths inside `assets`",
        program.name
    ))?)
}

fn contents(file: &Path) -> Result<Vec<u8>> {
    if file.metadata().map_err(cannot("read", file))?.len() > MAX_ASSET_BYTES {
        let why = format!("a game loads nothing over {} MiB; move it out", MAX_ASSET_BYTES >> 20);
        return Err(cannot("pack", file)(why));
    }
    std::fs::read(file).map_err(cannot("read", file))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const FILES: [&str; 4] = ["top.png", "pong/ball.png", "pong/.hidden", "music/a.mid"];

    fn packed(is_example: bool, listed: Value) -> Result<Vec<&'static str>> {
        let home = tempfile::tempdir()?;
        for file in FILES.map(|file| home.path().join("assets").join(file)) {
            std::fs::create_dir_all(file.parent().unwrap())?;
            std::fs::write(file, "")?;
        }
        let (name, path, home) = ("pong".into(), PathBuf::new(), home.path().into());
        let pack = Pack::parse(pack(&Program { name, path, home, is_example }, &listed)?).unwrap();
        Ok(FILES.into_iter().filter(|file| pack.file(file).is_some()).collect())
    }

    #[test]
    fn a_game_gets_everything_an_example_its_folder_and_either_what_is_listed() {
        assert_eq!(
            packed(false, json!(null)).unwrap(),
            ["top.png", "pong/ball.png", "music/a.mid"]
        );
        assert_eq!(packed(true, json!(null)).unwrap(), ["pong/ball.png"]);
        assert_eq!(packed(true, json!(["music", "top.png"])).unwrap(), ["top.png", "music/a.mid"]);
        assert_eq!(packed(false, json!([])).unwrap().len(), 0);
    }

    #[test]
    fn a_wrong_list_is_refused() {
        for (list, words) in [
            (json!("music"), "must be a list"),
            (json!(["../src"]), "inside `assets`"),
            (json!(["musik"]), "musik"),
        ] {
            assert!(packed(true, list).unwrap_err().to_string().contains(words));
        }
    }
}
