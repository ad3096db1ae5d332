//! The canvas and its state. Shapes, images and text are in files of their own.

use super::{Area, Camera, DrawList, Filter, Quad, Texture, Viewport};
use crate::geometry::{Affine, Bounds};
use crate::input::PlayerId;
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
}

#[derive(Clone, Copy)]
pub(super) struct State {
    /// From the caller's coordinates to the surface.
    pub transform: Affine,
    pub clip: Area,
    tint: Color,
    blend: Blend,
    /// Whether `transform` started from the world's, and not the screen's.
    in_world: bool,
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
        }
    }
}

impl Canvas<'_> {
    /// In a match between two machines, the player at this one. Only drawing can see this, as it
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

    /// Covers the whole screen with a colour.
    pub fn fill(&mut self, color: Color) {
        self.on_screen(|canvas| canvas.rect(canvas.screen(), color));
    }

    /// Draws with everything moved, turned and scaled. Calls can nest.
    pub fn transformed(&mut self, transform: impl Into<Transform>, draw: impl FnOnce(&mut Self)) {
        let transform = self.state.transform.after(transform.into().into());
        self.with(State { transform, ..self.state }, draw);
    }

    /// Draws round the same (0, 0), but not turned, scaled or mirrored: for an actor's label or
    /// health bar. The camera's zoom still counts.
    pub fn upright(&mut self, draw: impl FnOnce(&mut Self)) {
        let base = if self.state.in_world { self.world_transform } else { self.screen_transform };
        let transform = Affine { origin: self.state.transform.origin, ..base };
        self.with(State { transform, ..self.state }, draw);
    }

    /// Draws with every colour multiplied by `tint`. Its alpha fades things.
    #[inline]
    pub fn tinted(&mut self, tint: Color, draw: impl FnOnce(&mut Self)) {
        self.with(State { tint: self.state.tint.times(tint), ..self.state }, draw);
    }

    /// Draws with another way of blending.
    pub fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        self.with(State { blend, ..self.state }, draw);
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
        let ink = match (color, self.state.tint) {
            (Color::WHITE, Color::WHITE) => u32::MAX,
            (color, Color::WHITE) => color.premultiplied(),
            (color, tint) => color.times(tint).premultiplied(),
        };
        if self.state.blend == Blend::Add { ink & 0x00ff_ffff } else { ink }
    }

    /// Always inlined, so that the quad never waits on a trip through memory.
    #[inline(always)]
    pub(super) fn push(&mut self, quad: Quad, texture: Option<&Arc<Texture>>) {
        let bounds = quad.bounds();
        if bounds.meets(self.state.clip.bounds()) & bounds.size().is_finite() & (quad.color != 0) {
            self.list.push_quad(quad, texture, self.state.clip);
        }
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
    // Adding this leaves no bits for a fraction.
    const NO_FRACTION: f32 = 12_582_912.0;
    (at + OFF_THE_HALF + NO_FRACTION) - NO_FRACTION
}
