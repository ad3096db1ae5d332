//! Walkers: dynamic bodies that take slopes and steps.

use super::{Body, Solidity};
use crate::{Checksum, Vec2, math};

/// A walker's settings, and what it knows of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walker {
    /// The cosine of the steepest slope that is ground.
    pub flatness: f32,
    pub step: f32,
    pub slip: f32,
    /// The normal of the solid, wall or rigid body that it stands on.
    pub ground: Option<Vec2>,
    pub air_time: f32,
}

impl Default for Walker {
    fn default() -> Self {
        let flatness = math::cos(50f32.to_radians());
        Self { flatness, step: 4.0, slip: 4.0, ground: None, air_time: f32::INFINITY }
    }
}

impl Walker {
    /// Whether a surface that faces this way is ground. Rounding must not decide at the limit.
    #[inline]
    pub fn can_stand(&self, normal: Vec2) -> bool {
        -normal.y >= self.flatness - 1e-4
    }

    /// How far its steepest ground rises for each pixel across.
    pub fn steepness(&self) -> f32 {
        (1.0 - self.flatness * self.flatness).sqrt() / self.flatness
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        sum.add([self.flatness, self.step, self.slip, self.air_time]).add(self.ground);
    }
}

impl Body {
    /// Makes it a dynamic body that takes slopes and steps, keeps to the ground, and slips round
    /// corners. Set `velocity.x` to walk, and `velocity.y` to jump.
    #[doc(alias("character_controller", "move_and_slide"))]
    pub fn walker(self) -> Self {
        self.with_walker(|_| {})
    }

    /// Makes it a walker whose steepest ground has this angle, in radians. It starts at 50 degrees.
    ///
    /// # Panics
    /// If the angle is not from 0 to 1.5.
    #[track_caller]
    pub fn steepest(self, angle: f32) -> Self {
        assert!(
            (0.0..=1.5).contains(&angle),
            "the steepest slope is from 0 to 1.5 radians, not {angle}; for degrees, use `to_radians`"
        );
        self.with_walker(|walker| walker.flatness = math::cos(angle))
    }

    /// Makes it a walker that goes up and down steps of this many pixels. It starts at 4.
    ///
    /// # Panics
    /// If the height is not finite.
    #[track_caller]
    pub fn step_height(self, height: f32) -> Self {
        assert!(height.is_finite(), "a walker's step height must be finite");
        self.with_walker(|walker| walker.step = height.max(0.0))
    }

    /// Makes it a walker that slips round a corner that it clips by this many pixels. It starts at 4.
    ///
    /// # Panics
    /// If the distance is not finite.
    #[track_caller]
    pub fn corner_slip(self, distance: f32) -> Self {
        assert!(distance.is_finite(), "a walker's corner slip must be finite");
        self.with_walker(|walker| walker.slip = distance.max(0.0))
    }

    /// The way that the ground under a walker faces, with length 1; `None` in the air.
    ///
    /// # Panics
    /// If it is not a walker.
    #[track_caller]
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.expect_walker().ground.or(Some(Vec2::UP)).filter(|_| self.on_ground())
    }

    /// The seconds since a walker last stood: 0 on the ground, and infinite until it first lands.
    ///
    /// # Panics
    /// If it is not a walker.
    #[track_caller]
    pub fn air_time(&self) -> f32 {
        self.expect_walker().air_time
    }

    #[inline]
    pub(crate) fn as_walker(&self) -> Option<&Walker> {
        if self.is_plain() { None } else { self.extras.as_ref()?.walker.as_ref() }
    }

    fn with_walker(mut self, change: impl FnOnce(&mut Walker)) -> Self {
        change(self.extras_mut().walker.get_or_insert_default());
        Self { solidity: Solidity::Dynamic, ..self }
    }

    #[track_caller]
    fn expect_walker(&self) -> &Walker {
        self.as_walker().expect("only a walker knows this: add `.walker()` to the body")
    }
}
