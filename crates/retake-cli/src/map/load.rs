//! Reading a map from anywhere on disk.

use retake::{Error, Game, Result, Scene, map::Map};
use std::path::Path;

/// Loads through a game whose assets are beside the map, so that its files are found as in any game.
pub fn load(file: &Path) -> Result<Map> {
    #[derive(Clone, Debug)]
    struct Empty;

    impl Scene for Empty {}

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
    let game = Game::new("Map").args(&["--assets", &folder.to_string_lossy()]);
    game.test(Empty).try_load_map(&name.to_string_lossy())
}
