//! How a scene looks apart from its actors: the camera, backgrounds and particles.

use super::{View, World};
use crate::draw::{Backdrop, Burst, Camera, Particles};
use crate::random::mix;
use crate::{Color, Vec2};

impl View {
    /// This scene's camera.
    pub fn camera(&self) -> &Camera {
        &self.stage.camera
    }

    /// This scene's backdrops, from back to front.
    pub fn backdrops(&self) -> &[Backdrop] {
        &self.stage.backdrops
    }
}

impl World {
    /// This scene's camera, to move, zoom, shake, or set to follow an actor.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.view.stage.camera
    }

    /// Sets the colour behind this scene, in place of the game's.
    pub fn set_background(&mut self, color: Color) {
        self.view.stage.background = Some(color);
    }

    /// Adds a repeating picture behind the actors, in front of any others.
    pub fn add_backdrop(&mut self, backdrop: Backdrop) {
        self.view.stage.backdrops.push(backdrop);
    }

    /// This scene's backdrops, to change or remove.
    pub fn backdrops_mut(&mut self) -> &mut Vec<Backdrop> {
        &mut self.view.stage.backdrops
    }

    /// Within each layer, draws actors whose feet are lower over those higher up, as a view from
    /// above needs. Otherwise they are drawn in spawn order.
    pub fn set_sort_by_y(&mut self, sort: bool) {
        self.view.stage.sort_by_y = sort;
    }

    /// Draws every shape and contact, and the space partition that finds them.
    pub fn set_show_physics(&mut self, show: bool) {
        self.view.stage.show_physics = show;
    }

    /// Sends out a burst of particles from a point of the world. For a trail, send a small one in
    /// every tick. They take nothing from the game's generator.
    pub fn emit(&mut self, particles: &Particles, at: Vec2) {
        let View { stage, common, .. } = &mut self.view;
        common.bursts_emitted += 1;
        let seed = mix(mix(!common.seed) ^ common.bursts_emitted);
        stage.bursts.push(Burst::new(particles.clone(), at, seed));
    }
}
