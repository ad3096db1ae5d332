//! A scene's map.

use super::Map;
use crate::error::abandon;
use crate::{Result, View, World};

const NO_MAP: &str = "this scene has no map: give one to `world.set_map` first";

impl View {
    /// A map that was drawn in Tiled, in TMX or JSON, from the game's `assets` folder. Its files are
    /// read once, and each call gives the map as it is there. If any is missing or damaged, the
    /// game ends with a message.
    pub fn load_map(&self, path: &str) -> Map {
        self.try_load_map(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`load_map`](Self::load_map), but it returns the message.
    pub fn try_load_map(&self, path: &str) -> Result<Map> {
        let assets = &self.common.assets;
        assets.remember(path, || super::load::map(path, assets))
    }

    /// This scene's map.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn map(&self) -> &Map {
        self.try_map().expect(NO_MAP)
    }

    /// This scene's map, if it has one.
    pub fn try_map(&self) -> Option<&Map> {
        self.stage.map.as_ref()
    }
}

impl World {
    /// Gives this scene a map, in place of any other. It is drawn, and its walls stop dynamic
    /// bodies. The world's [bounds](Self::set_bounds) and the camera's become the map's, and so
    /// does the background colour if the map has one. The camera thus centres a map that is smaller
    /// than the screen, unless you set its [`bounds`](crate::draw::Camera::bounds) to `None` again.
    pub fn set_map(&mut self, map: Map) {
        self.set_bounds(map.bounds());
        self.camera_mut().bounds = Some(map.bounds());
        map.background().into_iter().for_each(|color| self.set_background(color));
        self.view.stage.map = Some(map);
    }

    /// This scene's map, to change.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn map_mut(&mut self) -> &mut Map {
        self.view.stage.map.as_mut().expect(NO_MAP)
    }
}
