//! `retake map`: looking at a map as a game would show it.

#[cfg(feature = "map")]
mod load;
mod region;
#[cfg(feature = "map")]
mod screenshot;
#[cfg(feature = "map")]
mod viewer;

use crate::{Call, Result};
use lexopt::{Arg, Parser, ValueExt};
use region::Region;
use std::path::PathBuf;

const HELP: &str = "\
Shows a Tiled map (TMX or JSON) or an LDtk level as a game would.

Usage: retake map FILE[#LEVEL] [--screenshot OUT.png [--region=X,Y,W,H]]

Options:
  --screenshot OUT.png   Save its tile and image layers on a clear background; needs no display
  --region=X,Y,W,H       The part to save, in the map's pixels; otherwise its whole grid

In the window: drag or the arrow keys pan, the wheel or + and - zoom, F fits the map,
1 shows it at its own size, W shows walls, O shows objects, and Escape quits.
";

#[cfg_attr(not(feature = "map"), expect(dead_code))]
pub struct Request {
    file: PathBuf,
    screenshot: Option<PathBuf>,
    region: Option<Region>,
}

pub fn parse(mut parser: Parser) -> Result<Call, lexopt::Error> {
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

#[cfg(not(feature = "map"))]
pub fn run(_: Request) -> Result {
    crate::first_use::run_with("map")
}

#[cfg(feature = "map")]
pub fn run(Request { file, screenshot, region }: Request) -> Result {
    let map = load::load(&file)?;
    match screenshot {
        Some(path) => screenshot::save(&map, region, &path),
        // With no display, a game advises a flag that this command lacks.
        None => viewer::show(map, &file.display().to_string()).map_err(|why| {
            why.to_string().replace("`--headless`", "`--screenshot OUT.png`").into()
        }),
    }
}
