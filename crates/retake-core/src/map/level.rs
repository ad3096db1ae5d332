//! Where a map lies among the others of its world.

use super::Map;
use crate::{Rect, Vec2};
use std::sync::Arc;

/// One of the maps of an LDtk project or a Tiled world, as it is known without loading it.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) bounds: Rect,
    /// Where the map's own (0, 0) is in the world.
    pub(crate) origin: Vec2,
    pub(crate) depth: i32,
}

/// The levels of a map's world, and which of them it is.
#[derive(Clone)]
pub(crate) struct Whereabouts {
    pub levels: Arc<[Level]>,
    pub own: usize,
}

impl Whereabouts {
    /// Of a map that is in no world.
    pub fn alone(path: &str, bounds: Rect) -> Self {
        let (name, path) = (Level::name_of_file(path).into(), path.into());
        Self { levels: [Level { name, path, bounds, origin: Vec2::ZERO, depth: 0 }].into(), own: 0 }
    }
}

impl Level {
    /// Its identifier in LDtk, or its file's name with no folder and no ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to give to [`load_map`](crate::View::load_map).
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where it is in its world.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its floor, where an LDtk world has several; otherwise 0.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    pub(crate) fn origin(&self) -> Vec2 {
        self.origin
    }

    pub(crate) fn name_of_file(path: &str) -> &str {
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        file.rsplit_once('.').map_or(file, |(name, _)| name)
    }
}

impl Map {
    /// Which level of its world it is. A map that is in no world is its own only level.
    pub fn level(&self) -> &Level {
        &self.levels()[self.0.whereabouts.own]
    }

    /// All the levels of its world, in the editor's order.
    pub fn levels(&self) -> &[Level] {
        &self.0.whereabouts.levels
    }

    /// The other levels at its depth that touch or overlap it.
    pub fn neighbor_levels(&self) -> impl Iterator<Item = &Level> {
        let around = self.level().bounds.grown(0.5);
        self.others_at_its_depth().filter(move |level| level.bounds.overlaps(around))
    }

    /// The level at its depth that has a point of this map's coordinates; its own, if that does.
    pub fn level_at(&self, point: Vec2) -> Option<&Level> {
        if self.bounds().contains(point) { Some(self.level()) } else { self.other_level_at(point) }
    }

    pub(crate) fn other_level_at(&self, point: Vec2) -> Option<&Level> {
        // Far out in a world, the sum of the point and the origin would be rounded.
        let origin = self.level().origin;
        self.others_at_its_depth().find(|level| level.bounds.moved(-origin).contains(point))
    }

    fn others_at_its_depth(&self) -> impl Iterator<Item = &Level> {
        let own = self.level();
        let is_other = move |level: &&Level| level.depth == own.depth && !std::ptr::eq(*level, own);
        self.levels().iter().filter(is_other)
    }
}
