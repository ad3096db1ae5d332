//! Reading a map from anywhere on disk.

use retake::{Error, Game, Result, Scene, map::Map};
use std::path::Path;

/// Loads through a game whose assets hold the map, so that its files are found as in any game.
pub fn load(file: &Path) -> Result<Map> {
    #[derive(Clone, Debug)]
    struct Empty;

    impl Scene for Empty {}

    // The name of a level can have a slash in it.
    let whole = file.to_string_lossy();
    let split = whole.rsplit_once('#').filter(|(before, _)| Path::new(before).is_file());
    let (file, level) =
        split.map_or((file, ""), |(before, _)| (Path::new(before), &whole[before.len()..]));
    let (Some(folder), Some(name)) = (file.parent(), file.file_name()) else {
        return Err(Error::new(format!("cannot load `{}`: it is not a file", file.display())));
    };
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    if !folder.is_dir() {
        return Err(Error::new(format!(
            "cannot load `{}`: there is no such folder",
            file.display()
        )));
    }
    // Inside `assets`, it has the Tiled project and the fonts that its game would.
    let root = folder.ancestors().find(|it| it.ends_with("assets")).unwrap_or(folder);
    let name = folder.strip_prefix(root).unwrap_or(folder).join(name);
    let game = Game::new("Map").args(&["--assets", &root.to_string_lossy()]);
    game.test(Empty).try_load_map(&format!("{}{level}", name.display()))
}
