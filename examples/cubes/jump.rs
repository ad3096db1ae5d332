//! A jump that forgives slightly wrong timing, as good platform games do.

use retake::prelude::*;

/// In pixels a second. It clears a little less than three tiles.
const JUMP_SPEED: f32 = 570.0;
/// "Coyote time": a jump still works for this long after running off an edge.
const COYOTE_SECONDS: f32 = 0.1;
/// A press this long before landing is kept, and jumps on landing.
const BUFFER_SECONDS: f32 = 0.12;
/// Letting go on the way up leaves this share of the speed, so a tap is a short hop.
const CUT: f32 = 0.45;

#[derive(Clone, Debug, Default)]
pub struct Jump {
    /// The seconds that are left of each.
    coyote: f32,
    buffer: f32,
    can_be_cut: bool,
}

impl Jump {
    /// Call this in every tick. It is true in the one in which the body takes off.
    pub fn update(&mut self, body: &mut Body, world: &View) -> bool {
        let input = world.input();
        let standing = body.on_ground() && body.velocity.y > -JUMP_SPEED;
        self.coyote = if standing { COYOTE_SECONDS } else { self.coyote - world.dt() };
        self.buffer = if input.pressed("jump") { BUFFER_SECONDS } else { self.buffer - world.dt() };

        if self.coyote > 0.0 && self.buffer > 0.0 {
            body.velocity.y = -JUMP_SPEED;
            *self = Self { can_be_cut: true, ..Self::default() };
            return true;
        }
        if self.can_be_cut && body.velocity.y < 0.0 && !input.held("jump") {
            body.velocity.y *= CUT;
            self.can_be_cut = false;
        }
        false
    }

    /// Throws the body upward at a speed that the button cannot change.
    pub fn launch(&mut self, body: &mut Body, speed: f32) {
        body.velocity.y = -speed;
        *self = Self::default();
    }
}
