//! Rigid bodies, and pushing bodies about.

use super::{Body, Solidity};
use crate::Vec2;
use crate::collide::{Sides, cross};

pub(crate) const NEEDS_RIGID: &str = "rigid bodies need Retake's feature `rigid`: add \
    `features = [\"rigid\"]` to `retake` in Cargo.toml";
/// With less, a tower could not stand and a wheel could not roll.
const USUAL_FRICTION: f32 = 0.6;

impl Body {
    /// Makes it [`Solidity::Rigid`]. If it has no friction yet, it gets 0.6.
    ///
    /// # Panics
    /// Without the cargo feature `rigid`.
    #[track_caller]
    pub fn rigid(self) -> Self {
        if cfg!(not(feature = "rigid")) {
            panic!("{NEEDS_RIGID}");
        }
        let friction = if self.friction == 0.0 { USUAL_FRICTION } else { self.friction };
        Self { solidity: Solidity::Rigid, friction, ..self }
    }

    /// Changes its velocity by an impulse over its mass. For a steady force, push by
    /// `force * world.dt()` in each tick.
    #[doc(alias("apply_impulse", "apply_force", "impulse", "force"))]
    pub fn push(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.weight();
    }

    /// The same at a point of the world, which sets it spinning too.
    #[doc(alias("apply_impulse_at_point"))]
    pub fn push_at(&mut self, impulse: Vec2, point: Vec2) {
        self.push(impulse);
        self.twist(cross(point - self.center_of_mass(), impulse));
    }

    /// Changes its spin by an angular impulse, clockwise: an impulse times its lever in pixels. For
    /// a steady torque, twist by `torque * world.dt()` in each tick.
    #[doc(alias("apply_torque", "torque"))]
    pub fn twist(&mut self, impulse: f32) {
        self.spin += impulse / (self.weight() * self.balance().inertia);
    }

    /// Whether a rigid body has come to rest, and is left alone until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.sides.has(Sides::ASLEEP)
    }

    /// How fast a point of it is moving.
    pub(crate) fn velocity_at(&self, point: Vec2) -> Vec2 {
        let spin = if self.is_turning() { self.spin } else { 0.0 };
        self.velocity + (point - self.center_of_mass()).perpendicular() * spin
    }

    fn center_of_mass(&self) -> Vec2 {
        self.position
            + self.outline().map_or(Vec2::ZERO, |_| self.balance().center.turned(self.angle))
    }

    /// Its mass, within what can be divided by.
    pub(crate) fn weight(&self) -> f32 {
        if self.mass.is_nan() { 1.0 } else { self.mass.clamp(1e-6, 1e9) }
    }
}
