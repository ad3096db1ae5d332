//! `retake map`: looking at a Tiled map as a game would show it.

mod screenshot;
mod viewer;

use crate::Call;
use lexopt::{Arg, Parser, ValueExt};
use retake::{Error, Game, Result, Scene, map::Map};
use screenshot::Region;
use std::path::{Path, PathBuf};

const HELP: &str = "\
Shows a Tiled map (TMX or JSON) as a game would.

Usage: retake map FILE [--screenshot OUT.png [--region=X,Y,W,H]]

Options:
  --screenshot OUT.png   Save its tile and image layers on a clear background; needs no display
  --region=X,Y,W,H       The part to save, in the map's pixels; otherwise its whole grid

In the window: drag or the arrow keys pan, the wheel or + and - zoom, F fits the map,
1 shows it at its own size, W shows walls, O shows objects, and Escape quits.
";

pub struct Request {
    file: PathBuf,
    screenshot: Option<PathBuf>,
    region: Option<Region>,
}

pub fn parse(mut parser: Parser) -> std::result::Result<Call, lexopt::Error> {
    let (mut file, mut screenshot, mut region) = (None, None, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => return Ok(Call::Print(HELP)),
            Arg::Long("screenshot") => screenshot = Some(PathBuf::from(parser.value()?)),
            Arg::Long("region") => region = Some(parser.value()?.parse()?),
            Arg::Value(path) if file.is_none() => file = Some(path.into()),
            other => return Err(other.unexpected()),
        }
    }
    let is_png = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    match &screenshot {
        None if region.is_some() => Err("`--region` needs `--screenshot`".into()),
        Some(path) if !is_png(path) => {
            Err("`--screenshot` needs a name that ends in `.png`".into())
        }
        _ => Ok(Call::Map(Request { file: file.ok_or("`map` needs a file")?, screenshot, region })),
    }
}

pub fn run(Request { file, screenshot, region }: Request) -> Result {
    let map = load(&file)?;
    match screenshot {
        Some(path) => screenshot::save(&map, region, &path),
        None => viewer::show(map, &file.display().to_string()),
    }
}

/// Loads through a game whose assets are beside the map, so that its files are found as in any game.
fn load(file: &Path) -> Result<Map> {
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
