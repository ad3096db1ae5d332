//! World files, which say where maps lie side by side.

use crate::node::Node;
use crate::{Error, Result, beside, json, limits, reader};
use regex_lite::Regex;

/// Where one of a world's maps is.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMap {
    /// Its file.
    pub path: String,
    /// Where its (0, 0) is in the world.
    pub position: [f32; 2],
    /// Its width and height, which are 0 if the world does not say.
    pub size: [f32; 2],
}

/// The maps of the world at `path`, from its contents. `names` gives those of the files beside it.
pub fn read_world(
    path: &str,
    bytes: &[u8],
    names: &dyn Fn() -> Vec<String>,
) -> Result<Vec<PlacedMap>> {
    let (root, mut maps) = (json::value(&reader::text_of(bytes)?)?, Vec::new());
    if !root["maps"].is_array() && !root["patterns"].is_array() {
        return Err(Error::new("it is not a Tiled world: it has no `maps` and no `patterns`"));
    }
    for map in json::items(&root["maps"]).map(|map| json::convert("map", map)) {
        let file = map.given("fileName").ok_or_else(|| map.error("a map has no `fileName`"))?;
        let pair = |names| map.pair(names, [0.0; 2]).map_err(|error| error.inside("map", file));
        let (position, size) = (pair(["x", "y"])?, pair(["width", "height"])?);
        maps.push(PlacedMap { path: beside(path, file), position, size });
    }
    for pattern in json::items(&root["patterns"]).map(|it| json::convert("pattern", it)) {
        let found = matching(&pattern, path, &names());
        maps.extend(found.map_err(|error| error.inside("pattern", &pattern.string("regexp")))?);
    }
    Ok(maps)
}

/// The files whose names a pattern finds a column and a row in.
fn matching(pattern: &Node, world: &str, names: &[String]) -> Result<Vec<PlacedMap>> {
    let regex = Regex::new(&pattern.string("regexp")).map_err(Error::new)?;
    if regex.captures_len() != 3 {
        return Err(Error::new("it needs two groups, for a map's column and its row"));
    }
    let step = pattern.pair(["multiplierX", "multiplierY"], [1.0; 2])?;
    let offset = pattern.pair(["offsetX", "offsetY"], [0.0; 2])?;
    let size = pattern.pair(["mapWidth", "mapHeight"], step.map(f32::abs))?;
    let place = |name: &String| {
        let groups = regex.captures(name)?;
        let along = |axis: usize| {
            let count = groups.get(axis + 1)?.as_str().parse::<i32>().ok()?;
            Some(count as f32 * step[axis] + offset[axis])
                .filter(|at| at.abs() <= limits::FARTHEST_PIXEL)
        };
        Some(PlacedMap { path: beside(world, name), position: [along(0)?, along(1)?], size })
    };
    Ok(names.iter().filter_map(place).collect())
}
