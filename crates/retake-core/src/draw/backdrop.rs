//! Tiled, scrolling and parallax backgrounds.

use super::{Camera, Canvas, Image};
use crate::{Color, Rect, Transform, Vec2, vec2};

/// An image repeated behind a scene. See [`World::add_backdrop`](crate::World::add_backdrop).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Backdrop {
    /// What is repeated.
    pub image: Image,
    /// Where one copy's top left corner is, before the camera moves. Scrolling changes it.
    pub position: Vec2,
    /// How fast it scrolls by itself, in pixels a second.
    pub velocity: Vec2,
    /// How it follows the camera: at 1 it is part of the world, and at 0 fixed to the screen.
    pub parallax: f32,
    /// How large it is drawn.
    pub scale: f32,
    /// Its tint.
    pub color: Color,
    repeats: [bool; 2],
}

impl Backdrop {
    /// Still, part of the world, and repeated both ways.
    pub fn new(image: Image) -> Self {
        let (position, velocity, color) = (Vec2::ZERO, Vec2::ZERO, Color::WHITE);
        Self { image, position, velocity, parallax: 1.0, scale: 1.0, color, repeats: [true; 2] }
    }

    /// With one copy's top left corner here.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Scrolling by itself.
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Further away: the nearer to 0, the less it moves with the camera.
    pub fn parallax(self, parallax: f32) -> Self {
        Self { parallax, ..self }
    }

    /// Larger or smaller.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Tinted.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Repeated only across, only down, or not at all.
    pub fn repeating(self, across: bool, down: bool) -> Self {
        Self { repeats: [across, down], ..self }
    }

    /// Where its [`position`](field@Self::position) shows on the screen through a camera.
    pub fn on_screen(&self, camera: &Camera) -> Vec2 {
        let mut level = camera.clone();
        level.angle = 0.0;
        let (place, middle) = (
            self.position.lerp(level.to_screen(self.position), self.parallax),
            camera.area.center(),
        );
        match self.angle(camera) {
            0.0 => place,
            angle => middle + (place - middle).turned(angle),
        }
    }

    /// However far away it is, it turns with the world, unless it is fixed to the screen.
    fn angle(&self, camera: &Camera) -> f32 {
        if self.parallax == 0.0 { 0.0 } else { -camera.angle }
    }

    /// Draws it as it was `lag` seconds ago.
    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: &Camera, lag: f32) {
        let zoom = crate::math::lerp(1.0, camera.zoom, self.parallax);
        let angle = self.angle(camera);
        let corner = self.on_screen(camera) - self.velocity.turned(angle) * (lag * zoom);
        canvas.transformed(
            Transform::at(corner).scaled(self.scale * zoom).turned(angle),
            |canvas| {
                let (all, one) = (canvas.visible(), self.image.size());
                let span = |repeats: bool, all: (f32, f32), one: f32| {
                    if repeats { all } else { (0.0, one) }
                };
                let (left, right) = span(self.repeats[0], (all.min.x, all.max.x), one.x);
                let (top, bottom) = span(self.repeats[1], (all.min.y, all.max.y), one.y);
                let area = Rect::between(vec2(left, top), vec2(right, bottom));
                canvas.tinted(self.color, |canvas| canvas.tiled(&self.image, area, Vec2::ZERO));
            },
        );
    }
}
