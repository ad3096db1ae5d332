//! What each body does by itself: speeding up, moving, growing old, and meeting the world's edge.

use crate::collide::{Crush, Sides};
use crate::geometry::Bounds;
use crate::{Body, Edge, Solidity, Vec2, math};

/// A body that has been put further than this, plus its own size, in one tick has teleported.
const LONGEST_STEP: f32 = 128.0;

impl Body {
    /// If the body only keeps its speed and nothing is amiss, does all that [`advance`](Self::advance) would.
    #[inline]
    pub(super) fn coast(&mut self, dt: f32) -> bool {
        let bits = f32::to_bits;
        let changes = bits(self.acceleration.x)
            | bits(self.acceleration.y)
            | bits(self.spin)
            | bits(self.drag);
        let limits = (bits(self.top_speed) ^ bits(f32::INFINITY))
            | (bits(self.lifetime) ^ bits(f32::INFINITY));
        let (put, next) = ((self.position - self.was_at).abs(), self.position + self.velocity * dt);
        // NaN unless `next` is finite, so that one test serves for both.
        let put = put + next * 0.0;
        let coasts = changes | limits == 0
            && self.is_plain()
            && !self.teleported
            && self.edge == Edge::Pass
            && put.x + put.y <= LONGEST_STEP;
        if coasts {
            (self.position, self.sides) = (next, Sides::default());
        }
        coasts
    }

    /// Moves it on by one tick. A body that `waits` for the solids has only its velocity changed.
    #[inline]
    pub(super) fn advance(&mut self, gravity: Vec2, dt: f32, waits: bool) {
        self.grow_older(dt);
        self.velocity += self.pull(gravity) * dt;
        if self.drag != 0.0 {
            self.velocity *= math::exp(-self.drag * dt);
        }
        if self.top_speed != f32::INFINITY {
            self.velocity = self.velocity.limited(self.top_speed);
        }
        if !waits {
            self.position += self.velocity * dt;
        }
        self.angle += self.spin * dt;
    }

    /// The part of a tick that is not motion.
    #[inline(always)]
    pub(super) fn grow_older(&mut self, dt: f32) {
        let is_far = |put: Vec2| (put.x > LONGEST_STEP) | (put.y > LONGEST_STEP);
        let put = (self.position - self.was_at).abs();
        if self.teleported || is_far(put) && is_far(put - self.size) {
            self.settle();
            self.crush = Crush::default();
        }
        self.lifetime -= dt;
        self.sides = Sides::default();
        if !self.is_plain()
            && let Some(animation) = self.animation_mut()
        {
            animation.advance(dt);
        }
    }

    /// Whether it has a [broken part](Self::broken_part).
    #[inline]
    pub(super) fn is_broken(&self) -> bool {
        // A sum is finite only if all its terms are.
        let sum = self.position + self.velocity;
        !(self.is_plain() && (sum.x + sum.y).is_finite()) && self.broken_part().is_some()
    }

    /// Its whole acceleration.
    #[inline]
    pub(super) fn pull(&self, gravity: Vec2) -> Vec2 {
        match self.solidity {
            Solidity::Dynamic => self.acceleration + gravity * self.gravity_scale,
            _ => self.acceleration,
        }
    }

    /// How far it has gone in this tick.
    #[inline]
    pub(super) fn travel(&self) -> Vec2 {
        self.position - self.was_at
    }

    /// Does what its [`Edge`] says. False if that is to be removed.
    pub(super) fn meet_edge(&mut self, world: Bounds) -> bool {
        let (edge, half) =
            (self.edge, if self.is_turning() { self.outer().half } else { self.size / 2.0 });
        let Self { position: at, velocity: speed, was_at: was, .. } = self;
        let across = Axis { at: &mut at.x, was: &mut was.x, speed: &mut speed.x, half: half.x };
        let down = Axis { at: &mut at.y, was: &mut was.y, speed: &mut speed.y, half: half.y };
        across.meet(edge, world.min.x, world.max.x) & down.meet(edge, world.min.y, world.max.y)
    }
}

struct Axis<'a> {
    at: &'a mut f32,
    was: &'a mut f32,
    speed: &'a mut f32,
    half: f32,
}

impl Axis<'_> {
    fn meet(self, edge: Edge, low: f32, high: f32) -> bool {
        let Self { at, was, speed, half } = self;
        let margin = match edge {
            Edge::Pass => return true,
            Edge::Remove | Edge::Wrap => half,
            Edge::Bounce | Edge::Stop => -half.min((high - low) / 2.0),
        };
        let (low, high) = (low - margin, high + margin);
        let nearest = at.max(low).min(high);
        let beyond = *at - nearest;
        match edge {
            _ if beyond == 0.0 => {}
            Edge::Remove => return beyond * (*at - *was) <= 0.0,
            Edge::Wrap if high > low => {
                let wrapped = low + (*at - low).rem_euclid(high - low);
                (*at, *was) = (wrapped, *was + (wrapped - *at));
            }
            Edge::Bounce if beyond * *speed > 0.0 => {
                // No further back than it came, in case it was put far outside.
                let back = beyond.abs().min((*at - *was).abs()).min(high - low);
                (*at, *speed) = (nearest - back.copysign(beyond), -*speed);
            }
            _ => (*at, *speed) = (nearest, if beyond * *speed > 0.0 { 0.0 } else { *speed }),
        }
        true
    }
}
