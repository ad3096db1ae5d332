//! The four sides of a body.

use crate::{Vec2, vec2};

/// The sides on which a dynamic body is against something.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const BELOW: Self = Self(1);
    pub const ABOVE: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);
    pub const ALL: Self = Self(15);
    /// No side, but it too says how a body has come to rest in this tick.
    pub const ASLEEP: Self = Self(16);

    /// The side that a surface facing this way is on.
    pub fn facing(normal: Vec2) -> Self {
        match (normal.y.abs() >= normal.x.abs(), normal.y < 0.0, normal.x > 0.0) {
            (true, true, _) => Self::BELOW,
            (true, false, _) => Self::ABOVE,
            (false, _, true) => Self::LEFT,
            (false, _, false) => Self::RIGHT,
        }
    }

    pub fn has(self, side: Self) -> bool {
        self.0 & side.0 != 0
    }

    /// A motion without its parts toward these sides.
    #[inline]
    pub fn block(self, motion: Vec2) -> Vec2 {
        let part = |part: f32, below_zero: Self, above_zero: Self| {
            if self.has(if part < 0.0 { below_zero } else { above_zero }) { 0.0 } else { part }
        };
        vec2(part(motion.x, Self::LEFT, Self::RIGHT), part(motion.y, Self::ABOVE, Self::BELOW))
    }

    pub fn without(self, side: Self) -> Self {
        Self(self.0 & !side.0)
    }

    pub fn add(&mut self, side: Self) {
        self.0 |= side.0;
    }
}

/// How a dynamic body is caught in solids that it has no room to leave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crush {
    /// Where the solids came from. The body cannot move toward these sides.
    pub sides: Sides,
    /// Whether a moving solid has caught it. The sides must then be remembered, since the solid may
    /// go past its middle. With no sides it is only pinched, and may yet slip out.
    pub pressed: bool,
}
