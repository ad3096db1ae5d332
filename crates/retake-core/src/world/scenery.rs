//! How a scene looks apart from its actors: the camera, backgrounds and particles.

use super::{View, World, overlays::Drawings};
use crate::draw::{Backdrop, Burst, Camera, Particles};
use crate::random::mix;
use crate::{Color, Vec2};

#[derive(Clone)]
pub(crate) struct Scenery {
    pub camera: Camera,
    pub background: Option<Color>,
    pub backdrops: Vec<Backdrop>,
    pub bursts: Vec<Burst>,
    pub overlays: Drawings,
    pub sort_by_y: bool,
    pub show_physics: bool,
}

impl Scenery {
    pub fn new(screen: Vec2) -> Self {
        let (background, backdrops, bursts, overlays, sort_by_y, show_physics) = Default::default();
        let camera = Camera::new(screen);
        Self { camera, background, backdrops, bursts, overlays, sort_by_y, show_physics }
    }

    pub fn advance(&mut self, dt: f32) {
        self.backdrops.iter_mut().for_each(|backdrop| backdrop.position += backdrop.velocity * dt);
        self.bursts.retain_mut(|burst| burst.advance(dt));
    }
}

impl View {
    /// This scene's camera.
    pub fn camera(&self) -> &Camera {
        &self.stage.scenery.camera
    }

    /// This scene's backdrops, from back to front.
    pub fn backdrops(&self) -> &[Backdrop] {
        &self.stage.scenery.backdrops
    }
}

impl World {
    /// This scene's camera, to move, zoom, shake, or set to follow an actor.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.view.stage.scenery.camera
    }

    /// Sets the colour behind this scene, in place of the game's.
    pub fn set_background(&mut self, color: Color) {
        self.view.stage.scenery.background = Some(color);
    }

    /// Adds a repeating picture behind the actors, in front of any others.
    pub fn add_backdrop(&mut self, backdrop: Backdrop) {
        self.view.stage.scenery.backdrops.push(backdrop);
    }

    /// This scene's backdrops, to change or remove.
    pub fn backdrops_mut(&mut self) -> &mut Vec<Backdrop> {
        &mut self.view.stage.scenery.backdrops
    }

    /// Within each layer, draws actors whose feet are lower over those higher up, as a view from
    /// above needs. Otherwise they are drawn in spawn order.
    pub fn set_sort_by_y(&mut self, sort: bool) {
        self.view.stage.scenery.sort_by_y = sort;
    }

    /// Draws every shape and contact, and the space partition that finds them.
    pub fn set_show_physics(&mut self, show: bool) {
        self.view.stage.scenery.show_physics = show;
    }

    /// Sends out a burst of particles from a point of the world. For a trail, send a small one in
    /// every tick. They take nothing from the game's generator.
    pub fn emit(&mut self, particles: &Particles, at: Vec2) {
        let View { stage, globals, .. } = &mut self.view;
        globals.bursts_emitted += 1;
        let seed = mix(mix(!globals.seed) ^ globals.bursts_emitted);
        stage.scenery.bursts.push(Burst::new(particles.clone(), at, seed));
    }
}
