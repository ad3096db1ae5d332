//! A scene's map.

use super::{View, World};
use crate::map::Map;

const NO_MAP: &str = "this scene has no map: give one to `world.set_map` first";

impl View {
    /// This scene's map.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn map(&self) -> &Map {
        self.stage.map.as_ref().expect(NO_MAP)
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
        self.view.stage.space.rigid.forget_walls();
    }

    /// This scene's map, to change.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn map_mut(&mut self) -> &mut Map {
        self.view.stage.space.rigid.forget_walls();
        self.view.stage.map.as_mut().expect(NO_MAP)
    }
}
