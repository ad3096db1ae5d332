//! How a scene looks apart from its actors: cameras, backgrounds, particles, light and its shader.

use super::{Addition, View, World, overlays::Drawings};
use crate::draw::{Backdrop, Burst, Camera, Light, Particles, Shader};
use crate::random::mix;
use crate::{Body, Color, Cursor, Rect, Vec2};

#[derive(Clone)]
pub(crate) struct Scenery {
    pub camera: Camera,
    pub other_cameras: Vec<Camera>,
    pub background: Option<Color>,
    pub ambient: Color,
    pub lights: Vec<Light>,
    pub shader: Option<Shader>,
    pub backdrops: Vec<Backdrop>,
    pub bursts: Vec<Burst>,
    /// How many are in all the bursts.
    particles: usize,
    pub overlays: Drawings,
    sort_by_y: bool,
    pub show_physics: bool,
    /// Its shape while this scene runs, unless it is hidden or is a picture.
    pub cursor: Cursor,
}

impl Scenery {
    pub fn new(screen: Vec2) -> Self {
        Self {
            camera: Camera::new(screen),
            other_cameras: Vec::new(),
            background: None,
            ambient: Color::WHITE,
            lights: Vec::new(),
            shader: None,
            backdrops: Vec::new(),
            bursts: Vec::new(),
            particles: 0,
            overlays: Drawings::default(),
            sort_by_y: false,
            show_physics: false,
            cursor: Cursor::Visible,
        }
    }

    /// Within a layer, a body is drawn over those for which this is less.
    #[inline]
    pub fn nearness(&self, body: &Body) -> f32 {
        if self.sort_by_y { body.bounds().bottom() } else { 0.0 }
    }

    /// From back to front.
    pub fn cameras(&self) -> impl DoubleEndedIterator<Item = &Camera> {
        std::iter::once(&self.camera).chain(&self.other_cameras)
    }

    pub fn cameras_mut(&mut self) -> impl Iterator<Item = &mut Camera> {
        std::iter::once(&mut self.camera).chain(&mut self.other_cameras)
    }

    /// The camera that shows at a point of the screen, or else the scene's own.
    pub fn camera_at(&self, on_screen: Vec2) -> &Camera {
        self.cameras().rfind(|camera| camera.area.contains(on_screen)).unwrap_or(&self.camera)
    }

    pub fn advance(&mut self, dt: f32) {
        self.backdrops.iter_mut().for_each(|backdrop| backdrop.position += backdrop.velocity * dt);
        self.bursts.retain_mut(|burst| burst.advance(dt));
        self.particles = self.bursts.iter().map(Burst::count).sum();
    }
}

impl View {
    /// This scene's camera.
    pub fn camera(&self) -> &Camera {
        &self.stage.scenery.camera
    }

    /// The cameras that have been [added](World::add_camera) to this scene, from back to front.
    pub fn other_cameras(&self) -> &[Camera] {
        &self.stage.scenery.other_cameras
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

    /// Adds a camera that draws the world again in a part of the screen, over the others, as for a
    /// second player or a minimap.
    #[doc(alias("split_screen", "minimap", "viewport"))]
    pub fn add_camera(&mut self, area: Rect) -> &mut Camera {
        self.admit_lasting(Addition::Camera, self.other_cameras().len() + 1);
        let camera = Camera::new(self.globals.screen);
        let camera = self.view.stage.scenery.other_cameras.push_mut(camera);
        camera.area = area;
        camera
    }

    /// The cameras that have been added, to change or remove.
    pub fn other_cameras_mut(&mut self) -> &mut Vec<Camera> {
        &mut self.view.stage.scenery.other_cameras
    }

    /// Sets the light that falls everywhere in this scene. It starts as white, which is full day.
    /// Anything darker lets [lights](Light) show. What the scene's own `draw` draws stays bright.
    pub fn set_ambient(&mut self, color: Color) {
        self.view.stage.scenery.ambient = color;
    }

    /// Adds a light at a place in the world. One that moves goes on a [body](crate::Body::light).
    pub fn add_light(&mut self, light: Light) {
        self.admit_lasting(Addition::Light, self.stage.scenery.lights.len() + 1);
        self.view.stage.scenery.lights.push(light);
    }

    /// The lights that have been added, to change or remove.
    pub fn lights_mut(&mut self) -> &mut Vec<Light> {
        &mut self.view.stage.scenery.lights
    }

    /// Shows the whole screen through a shader while this scene shows, or with `None` stops.
    pub fn set_shader(&mut self, shader: impl Into<Option<Shader>>) {
        self.view.stage.scenery.shader = shader.into();
    }

    /// This scene's shader, to set a parameter.
    pub fn shader_mut(&mut self) -> Option<&mut Shader> {
        self.view.stage.scenery.shader.as_mut()
    }

    /// Sets the colour behind this scene, in place of the game's.
    pub fn set_background(&mut self, color: Color) {
        self.view.stage.scenery.background = Some(color);
    }

    /// Adds a repeating picture behind the actors, in front of any others.
    pub fn add_backdrop(&mut self, backdrop: Backdrop) {
        self.admit_lasting(Addition::Backdrop, self.backdrops().len() + 1);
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
        let burst = stage.scenery.bursts.push_mut(Burst::new(particles.clone(), at, seed));
        stage.scenery.particles += burst.count();
        self.admit(Addition::Burst, self.stage.scenery.bursts.len());
        self.admit(Addition::Particles, self.stage.scenery.particles);
    }
}
