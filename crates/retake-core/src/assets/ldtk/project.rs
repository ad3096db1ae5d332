//! A project's list of levels. Each level's own text is only skipped, until it is wanted.

use super::definitions::Definitions;
use crate::assets::inside;
use crate::assets::json::{Json, Members};
use crate::assets::maps::no_such_level;
use crate::map::{Level, level::Whereabouts, same_name};
use crate::{Error, Rect, Result, Vec2, vec2};
use retake_tiled::{beside, limits::FARTHEST_PIXEL};
use std::{collections::BTreeMap, ops::Range, sync::Arc};

/// The oldest and the newest format that are read.
const OLDEST: [u32; 2] = [0, 9];
const NEWEST: [u32; 2] = [1, 5];

pub(super) struct Project {
    pub path: String,
    pub definitions: Definitions,
    text: String,
    levels: Vec<LevelEntry>,
    /// Places in `levels`.
    by_iid: BTreeMap<String, usize>,
}

pub(super) struct LevelEntry {
    world: Arc<str>,
    pub whereabouts: Whereabouts,
    /// Its own file, if it has one; and where it is in the project's text.
    pub file: Option<String>,
    span: Range<usize>,
}

impl LevelEntry {
    pub fn level(&self) -> &Level {
        &self.whereabouts.levels[self.whereabouts.own]
    }
}

impl Project {
    pub fn read(path: &str, text: String) -> Result<Self> {
        let root = Members::of_file(&text, "an LDtk project")?;
        check_version(&root)?;
        let definitions = Definitions::read(&root, path)?;
        let (listed, mut levels, mut by_iid) =
            (root.objects("worlds")?, Vec::new(), BTreeMap::new());
        let worlds = if listed.is_empty() { std::slice::from_ref(&root) } else { &listed };
        for world in worlds {
            let name: Arc<str> = world.string("identifier").into();
            let prefix =
                if worlds.len() > 1 { format!("{path}#{name}/") } else { format!("{path}#") };
            let (layout, mut all, mut sources) = (world.string("worldLayout"), vec![], vec![]);
            for json in world.list("levels")? {
                let file = json.object()?;
                let level = read_level(&file, &prefix, &layout, all.last());
                all.push(level.map_err(inside("level", &file.string("identifier")))?);
                by_iid.extend(file.text("iid").map(|iid| (iid, levels.len() + sources.len())));
                let own =
                    file.text("externalRelPath").filter(|_| file.get("layerInstances").is_none());
                let start = json.0.as_ptr().addr() - text.as_ptr().addr();
                sources.push((own.map(|own| beside(path, &own)), start..start + json.0.len()));
            }
            let all: Arc<[Level]> = all.into();
            levels.extend(sources.into_iter().enumerate().map(|(own, (file, span))| {
                let whereabouts = Whereabouts { levels: all.clone(), own };
                LevelEntry { world: name.clone(), whereabouts, file, span }
            }));
        }
        Ok(Self { path: path.into(), definitions, text, levels, by_iid })
    }

    /// The level that `Cave`, `Underworld/Cave`, `Underworld/`, an IID or nothing at all means.
    pub fn find(&self, wanted: &str) -> Result<&LevelEntry> {
        let (world, name) = wanted.split_once('/').map_or((None, wanted), |it| (Some(it.0), it.1));
        let among =
            || self.levels.iter().filter(|it| world.is_none_or(|w| same_name(&it.world, w)));
        let found = among()
            .find(|entry| name.is_empty() || entry.level().name() == name)
            .or_else(|| among().find(|entry| same_name(entry.level().name(), name)))
            .or_else(|| self.with_iid(name));
        let names = self.levels.iter().map(|entry| &entry.level().path()[self.path.len() + 1..]);
        found.ok_or_else(|| no_such_level(wanted, names))
    }

    pub fn with_iid(&self, iid: &str) -> Option<&LevelEntry> {
        self.by_iid.get(iid).map(|&place| &self.levels[place])
    }

    pub fn members_of(&self, entry: &LevelEntry) -> Result<Members<'_>> {
        Json(&self.text[entry.span.clone()]).object()
    }
}

fn check_version(root: &Members) -> Result {
    let Some(version) = root.text("jsonVersion") else {
        return Err(Error::new("it is not an LDtk project: it has no `jsonVersion`"));
    };
    let mut parts = version.split('.').map(|part| part.trim().parse().unwrap_or(0));
    let (age, [major, minor], cure) = match [(); 2].map(|()| parts.next().unwrap_or(0)) {
        own if own > NEWEST => ("newer than the newest", NEWEST, "look for a newer Retake"),
        own if own < OLDEST => ("older than the oldest", OLDEST, "save it in a newer LDtk"),
        _ => return Ok(()),
    };
    Err(Error::new(format!(
        "its format is version {version:.20}, which is {age} that can be read, {major}.{minor}; {cure}"
    )))
}

fn read_level(file: &Members, prefix: &str, layout: &str, last: Option<&Level>) -> Result<Level> {
    let side = |name| file.whole(name, 1..=FARTHEST_PIXEL as i32, None).map(|side| side as f32);
    let last = last.map_or(Rect::default(), Level::bounds);
    let origin = match layout {
        "LinearHorizontal" => vec2(last.right(), 0.0),
        "LinearVertical" => vec2(0.0, last.bottom()),
        _ => file.pair("worldX", "worldY")?,
    };
    let (name, Vec2 { x, y }) = (file.string("identifier"), origin);
    Ok(Level {
        path: format!("{prefix}{name}"),
        name,
        bounds: Rect::new(x, y, side("pxWid")?, side("pxHei")?),
        origin,
        depth: file.id("worldDepth").unwrap_or(0),
    })
}
