//! The canvas and its state. Shapes, images and text are in files of their own.

use super::{Area, Camera, DrawList, Filter, Mixing, Paint, Quad, Texture, Viewport};
use crate::geometry::{Affine, Bounds};
use crate::input::PlayerId;
use crate::math::NO_FRACTION;
use crate::{Color, Rect, Transform, Vec2, vec2};
use retake_loop::Stats;
use std::sync::Arc;

/// How new colour meets what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it, as far as its alpha says.
    #[default]
    Alpha,
    /// It adds to it, like light.
    Add,
    /// It darkens it, like stained glass: white changes nothing, and black gives black.
    Multiply,
    /// It lightens it, more gently than `Add`: black changes nothing, and white gives white.
    Screen,
    /// It is taken away from it.
    Subtract,
    /// It rubs it out, as far as its alpha says. That leaves a hole in a group or a painting, and
    /// black on the screen.
    Erase,
}

impl Blend {
    pub(super) fn mixing(self) -> Mixing {
        match self {
            // A colour with no alpha adds.
            Self::Alpha | Self::Add => Mixing::Over,
            Self::Multiply => Mixing::Multiply,
            Self::Screen => Mixing::Screen,
            Self::Subtract => Mixing::Subtract,
            Self::Erase => Mixing::Erase,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct State {
    /// From the caller's coordinates to the surface.
    pub transform: Affine,
    pub clip: Area,
    pub tint: Color,
    pub blend: Blend,
    /// What is drawn on, and how many groups are round it.
    pub layer: u8,
    pub depth: u8,
    /// Whether `transform` started from the world's, and not the screen's.
    pub in_world: bool,
}

/// What a game draws on. Later things cover earlier ones.
///
/// Whatever has no finite position or size is left out.
pub struct Canvas<'a> {
    pub(super) list: &'a mut DrawList,
    pub(super) state: State,
    pub(super) filter: Filter,
    screen: Vec2,
    /// From the screen, and from the world, to the surface.
    screen_transform: Affine,
    world_transform: Affine,
    stats: &'a Stats,
    time: f32,
    /// How far this frame is through the last tick.
    pub(crate) fraction: f32,
    /// Layers are taken and freed as a stack.
    pub(super) layers_in_use: u8,
    camera: usize,
}

impl DrawList {
    /// Starts a new frame on a surface filled with `clear`.
    pub fn begin<'a>(
        &'a mut self,
        viewport: Viewport,
        clear: Color,
        filter: Filter,
        stats: &'a Stats,
    ) -> Canvas<'a> {
        self.reset(viewport.surface, clear.premultiplied());
        let transform = Transform::at(viewport.offset).scaled(viewport.scale).into();
        let state = State {
            transform,
            clip: viewport.area(),
            tint: Color::WHITE,
            blend: Blend::Alpha,
            layer: 0,
            depth: 0,
            in_world: false,
        };
        Canvas {
            list: self,
            state,
            filter,
            screen: viewport.screen,
            screen_transform: transform,
            world_transform: transform,
            stats,
            time: 0.0,
            fraction: 1.0,
            layers_in_use: 0,
            camera: 0,
        }
    }
}

impl Canvas<'_> {
    /// In a match between machines, the player at this one. Only drawing can see this, as it
    /// differs between the two.
    pub fn local_player(&self) -> Option<PlayerId> {
        self.list.local_player
    }

    /// The whole virtual screen.
    pub fn screen(&self) -> Rect {
        Rect::between(Vec2::ZERO, self.screen)
    }

    /// The scene's time in seconds at this frame. It moves smoothly between ticks.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// How the game loop is doing. Only drawing can see this, as it differs from run to run.
    pub fn stats(&self) -> &Stats {
        self.stats
    }

    /// Which camera is being drawn for: 0 for the scene's own, and from 1 for its
    /// [others](crate::View::other_cameras). An actor can draw itself as a dot for a minimap's.
    pub fn camera_number(&self) -> usize {
        self.camera
    }

    /// Covers the whole screen with a colour or a gradient.
    pub fn fill(&mut self, paint: impl Into<Paint>) {
        self.on_screen(|canvas| canvas.rect(canvas.screen(), paint));
    }

    /// Draws with everything moved, turned and scaled. Calls can nest.
    pub fn transformed(&mut self, transform: impl Into<Transform>, draw: impl FnOnce(&mut Self)) {
        let transform = self.state.transform.after(transform.into().into());
        self.with(State { transform, ..self.state }, draw);
    }

    /// Draws with everything leaning: each pixel down moves it `shear.x` to the right, and each
    /// pixel to the right moves it `shear.y` down.
    #[doc(alias("skewed"))]
    pub fn sheared(&mut self, shear: Vec2, draw: impl FnOnce(&mut Self)) {
        let lean =
            Affine { origin: Vec2::ZERO, x_axis: vec2(1.0, shear.y), y_axis: vec2(shear.x, 1.0) };
        self.with(State { transform: self.state.transform.after(lean), ..self.state }, draw);
    }

    /// Draws round the same (0, 0), but not turned, scaled or mirrored: for an actor's label or
    /// health bar. The camera's zoom still counts.
    pub fn upright(&mut self, draw: impl FnOnce(&mut Self)) {
        let base = if self.state.in_world { self.world_transform } else { self.screen_transform };
        // A camera may be turned, but the screen never is.
        let zoom = if base.is_upright() { base.x_axis.x.abs() } else { base.magnification() };
        let transform = Transform::at(self.state.transform.origin).scaled(zoom).into();
        self.with(State { transform, ..self.state }, draw);
    }

    /// Draws with every colour multiplied by `tint`. Its alpha fades things.
    #[inline]
    pub fn tinted(&mut self, tint: Color, draw: impl FnOnce(&mut Self)) {
        self.with(State { tint: self.state.tint.times(tint), ..self.state }, draw);
    }

    /// Draws each thing with another way of blending. A [`group`](Self::group) blends them as one.
    pub fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        let before = self.set_blend(blend);
        draw(self);
        self.set_blend(before);
    }

    #[inline]
    fn set_blend(&mut self, blend: Blend) -> Blend {
        let before = std::mem::replace(&mut self.state.blend, blend);
        if blend.mixing() != before.mixing() {
            self.list.has_holes |= blend == Blend::Erase;
            self.resume();
        }
        before
    }

    /// Makes what was erased from a solid surface black, as a window shows it.
    pub(crate) fn fill_holes(&mut self) {
        if self.list.has_holes && self.list.clear >> 24 == 255 {
            self.blended(Blend::Screen, |canvas| canvas.fill(Color::BLACK));
        }
    }

    /// Draws only inside `rect`; if the canvas is turned, inside the upright box around it.
    pub fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let corners = Bounds::from(rect).corners().map(|corner| self.state.transform.point(corner));
        self.with(State { clip: self.state.clip.within(Bounds::of(corners)), ..self.state }, draw);
    }

    /// Draws in the world's coordinates, through the camera.
    pub fn in_world(&mut self, draw: impl FnOnce(&mut Self)) {
        self.with(State { transform: self.world_transform, in_world: true, ..self.state }, draw);
    }

    /// Draws in the screen's coordinates, wherever the camera is.
    pub fn on_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        self.with(State { transform: self.screen_transform, in_world: false, ..self.state }, draw);
    }

    /// Draws a scene: the present coordinates become the screen's, with `camera` in them.
    pub(crate) fn as_scene(
        &mut self,
        camera: &Camera,
        time: f32,
        fraction: f32,
        draw: impl FnOnce(&mut Self),
    ) {
        let before = (self.screen_transform, self.world_transform, self.time, self.fraction);
        self.screen_transform = self.state.transform;
        self.world_transform = self.state.transform.after(camera.transform().into());
        (self.time, self.fraction) = (time, fraction);
        self.clipped(self.screen(), draw);
        (self.screen_transform, self.world_transform, self.time, self.fraction) = before;
    }

    /// Draws in the screen's coordinates, within the area of one of the scene's cameras, whose world it is.
    pub(crate) fn through(&mut self, camera: &Camera, number: usize, draw: impl FnOnce(&mut Self)) {
        let before = (self.world_transform, self.camera);
        self.world_transform = self.screen_transform.after(camera.transform().into());
        self.camera = number;
        self.clipped(camera.area, draw);
        (self.world_transform, self.camera) = before;
    }

    /// The part of the present coordinates that can show.
    pub(crate) fn visible(&self) -> Bounds {
        let back = self.state.transform.inverse();
        Bounds::of(self.state.clip.bounds().corners().map(|corner| back.point(corner)))
    }

    #[inline]
    fn with(&mut self, state: State, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.state, state);
        draw(self);
        self.state = before;
    }

    /// A colour with the tint and blending applied, as a [`Quad`] holds it.
    #[inline(always)]
    pub(super) fn ink(&self, color: Color) -> u32 {
        match (color, self.state.tint, self.state.blend) {
            (Color::WHITE, Color::WHITE, Blend::Alpha) => u32::MAX,
            _ => self.tinted_ink(color),
        }
    }

    /// The same with no branch, for a loop that is to use vector instructions.
    #[inline(always)]
    pub(super) fn tinted_ink(&self, color: Color) -> u32 {
        let kept = if self.state.blend == Blend::Add { 0x00ff_ffff } else { u32::MAX };
        color.times(self.state.tint).premultiplied() & kept
    }

    /// Always inlined, so that the quad never waits on a trip through memory.
    #[inline(always)]
    pub(super) fn push(&mut self, quad: Quad, texture: Option<&Arc<Texture>>) {
        if self.shows(&quad) {
            self.list.push_quad(quad, texture, self.state.clip);
        }
    }

    #[inline(always)]
    pub(super) fn shows(&self, quad: &Quad) -> bool {
        let bounds = quad.bounds();
        bounds.meets(self.state.clip.bounds()) & bounds.size().is_finite() & (quad.color != 0)
    }
}

/// From the unit square to `rect`, and on through `transform`.
#[inline]
pub(super) fn frame_of(rect: Rect, transform: &Affine) -> Affine {
    let (x_axis, y_axis) = (transform.x_axis * rect.width, transform.y_axis * rect.height);
    Affine { origin: transform.point(rect.top_left()), x_axis, y_axis }
}

/// The same for an upright transform, with each edge moved to the nearest whole pixel. Rectangles
/// that share an edge round it alike, so no seam shows between them.
#[inline]
pub(super) fn snapped_frame(rect: Rect, transform: &Affine) -> Affine {
    let scale = vec2(transform.x_axis.x, transform.y_axis.y);
    let snapped = |corner: Vec2| {
        let at = corner * scale + transform.origin;
        vec2(snap(at.x), snap(at.y))
    };
    let origin = snapped(rect.top_left());
    let size = snapped(rect.bottom_right()) - origin;
    Affine { origin, x_axis: vec2(size.x, 0.0), y_axis: vec2(0.0, size.y) }
}

/// Rounds, without the call that `round` costs on older processors.
#[inline]
fn snap(at: f32) -> f32 {
    // Things often rest on exact halves, where the least error would make them tremble.
    const OFF_THE_HALF: f32 = 0.0234;
    (at + OFF_THE_HALF + NO_FRACTION) - NO_FRACTION
}
