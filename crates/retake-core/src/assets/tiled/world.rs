//! A map as one level of a world, and the project that it is in.

use super::grid_and_extent;
use crate::assets::maps::{ends_in, no_such_level};
use crate::assets::{Assets, composed, inside};
use crate::map::{Level, Map, MapData, level::Whereabouts, same_name};
use crate::{Error, Rect, Result, Vec2, seldom};
use retake_tiled::{Project, beside};
use std::sync::Arc;

/// A world's levels, and the file of each.
#[derive(Clone)]
struct World(Arc<[Level]>, Arc<[String]>);

/// `wanted` is what follows the `#`.
pub(in crate::assets) fn level(file: &str, wanted: &str, assets: &Assets) -> Result<Map> {
    let (World(levels, files), name) =
        (assets.kept(file, || read(file, assets))?, composed(wanted));
    let own =
        (0..levels.len()).find(|&at| name.is_empty() || levels[at].name == name).or_else(|| {
            let is_its_file = |at: usize| same_name(&composed(&files[at]), &beside(file, &name));
            (0..levels.len()).find(|&at| same_name(&levels[at].name, &name) || is_its_file(at))
        });
    let own = own.ok_or_else(|| no_such_level(wanted, levels.iter().map(Level::name)))?;
    let Map(alone) = assets
        .kept(&files[own], || super::map(&files[own], assets))
        .map_err(inside("map", &files[own]))?;
    let whereabouts = Whereabouts { levels, own };
    Ok(Map(Arc::new(MapData { whereabouts, ..Arc::unwrap_or_clone(alone) })))
}

fn read(path: &str, assets: &Assets) -> Result<World> {
    let is_map =
        |name: &String| [".tmx", ".tmj", ".json", ".xml"].iter().any(|it| ends_in(name, it));
    let names = || Vec::from_iter(assets.names_in(folder_of(path)).into_iter().filter(is_map));
    let maps = retake_tiled::read_world(path, &assets.read(path)?, &names).map_err(Error::new)?;
    let mut stems = Vec::from_iter(maps.iter().map(|map| Level::name_of_file(&map.path)));
    seldom::sort_by(&mut stems, Ord::cmp);
    let mut levels = Vec::new();
    for map in &maps {
        let (origin, size) = (Vec2::from(map.position), Vec2::from(map.size));
        let area = match size.x > 0.0 && size.y > 0.0 {
            true => Rect::between(Vec2::ZERO, size),
            false => measure(&map.path, assets).map_err(inside("map", &map.path))?,
        };
        // Two maps of one name are told apart by their paths.
        let stem = Level::name_of_file(&map.path);
        let is_shared = stems.get(stems.partition_point(|known| *known < stem) + 1) == Some(&stem);
        let whole = map.path.strip_prefix(folder_of(path)).unwrap_or(&map.path);
        let name = composed(if is_shared { whole } else { stem });
        let (path, bounds) = (format!("{path}#{name}"), area.moved(origin));
        levels.push(Level { name, path, bounds, origin, depth: 0 });
    }
    Ok(World(levels.into(), maps.into_iter().map(|map| map.path).collect()))
}

/// A map's bounds, with none of its pictures decoded.
fn measure(path: &str, assets: &Assets) -> Result<Rect> {
    let (grid, extent) = grid_and_extent(&super::read(path, assets)?);
    Ok(grid.bounds_of(extent))
}

/// The nearest project in a map's folder or those above it; or else one with no types.
pub(super) fn project_of(map: &str, assets: &Assets) -> Result<Arc<Project>> {
    let folder = folder_of(map);
    assets.kept(folder, || {
        let mut names = assets.names_in(folder).into_iter();
        let Some(name) = names.find(|name| ends_in(name, ".tiled-project")) else {
            return match folder.strip_suffix(['/', '\\']).filter(|it| !it.ends_with("..")) {
                Some(folder) => project_of(folder, assets),
                None => Ok(Arc::default()),
            };
        };
        let path = format!("{folder}{name}");
        let read = || Project::read(&path, &assets.read(&path)?).map_err(Error::new);
        read().map(Arc::new).map_err(inside("project", &path))
    })
}

/// With its last slash.
fn folder_of(path: &str) -> &str {
    path.rfind(['/', '\\']).map_or("", |end| &path[..=end])
}
