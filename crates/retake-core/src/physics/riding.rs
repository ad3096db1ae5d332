//! Dynamic bodies among things that move by themselves: platforms, and rigid bodies.
//!
//! Rigid bodies move first, and feel the weight and the shove of a dynamic body as they do. To that
//! body they are then solids that have arrived already, and that it may be a little way into.

use super::solids::{MovingBody, Obstacle, Solids, first_impact};
use crate::collide::Hull;
use crate::{Body, Solidity, Vec2, vec2};

impl Solids<'_> {
    /// The velocity that the solid in a slot gives to what it carries.
    pub fn speed_of(&self, slot: Option<u32>) -> Vec2 {
        let solid = slot.map(|slot| &self.space.bodies[slot as usize]);
        solid
            .filter(|it| it.solidity != Solidity::Rigid)
            .map_or(Vec2::ZERO, |it| it.travel() / self.dt)
    }

    /// The velocity that a body has from its carrier.
    #[inline]
    pub fn drift_of(&self, body: &Body) -> Vec2 {
        let is_carried_already =
            || self.carrier_of(body).is_some_and(|it| it.solidity == Solidity::Rigid);
        match body.carrier.is_none() || body.as_walker().is_some() && is_carried_already() {
            true => Vec2::ZERO,
            false => self.space.carrying(body.carrier) / self.dt,
        }
    }

    /// How fast an obstacle's surface is moving where a shape is against it.
    #[inline]
    pub fn surface_of(&self, obstacle: &Obstacle, hull: Hull, normal: Vec2) -> Vec2 {
        match obstacle.slot.filter(|_| obstacle.gives_way) {
            Some(slot) => {
                let point = hull.piece().meeting_point(&obstacle.piece, normal);
                self.space.bodies[slot as usize].velocity_at(point)
            }
            None => obstacle.travel / self.dt,
        }
    }

    fn carrier_of(&self, body: &Body) -> Option<&Body> {
        let index = self.space.index_of(body.carrier?)?;
        self.space.states[index].is_active().then(|| &self.space.bodies[index])
    }

    /// Takes a walker round with a carrier that has turned, and along with one that is rigid.
    pub fn turn_with_carrier(&self, mover: &mut MovingBody) {
        let body = self.body(mover);
        let Some(carrier) = self.carrier_of(body).filter(|it| it.is_turning()) else { return };
        let lever = mover.hull.center + vec2(0.0, mover.hull.reach().y) - carrier.was_at;
        let mut shift = lever.turned(carrier.angle - carrier.was_turned) - lever;
        if carrier.solidity == Solidity::Rigid {
            shift += carrier.travel();
        }
        let is_other =
            |it: &Obstacle| it.slot.is_none_or(|at| self.space.ids[at as usize] != carrier.id());
        self.shift(mover, shift, |it| !it.gives_way && is_other(it));
    }

    /// Moves a body out of the rigid bodies that have come into it, as far as walls let it go.
    pub fn make_way(&self, mover: &mut MovingBody) {
        let body = self.body(mover);
        for rigid in self.near(body, mover.hull.bounds()).iter().filter(|it| it.gives_way) {
            let Some(gap) = mover.hull.piece().overlap(&rigid.piece) else { continue };
            let stands =
                mover.falls() && body.as_walker().is_some_and(|it| it.can_stand(gap.normal));
            let out = if stands { vec2(0.0, 1.0 / gap.normal.y) } else { gap.normal };
            self.shift(mover, out * -gap.distance, |it| !it.gives_way);
            // A walker keeps to the ground, and to its own pace.
            if body.as_walker().is_none() {
                let closing = (self.surface_of(rigid, mover.hull, gap.normal) - mover.velocity)
                    .dot(gap.normal);
                mover.velocity += gap.normal * closing.max(0.0);
            }
        }
    }

    fn shift(&self, mover: &mut MovingBody, mut by: Vec2, stops: impl Fn(&Obstacle) -> bool) {
        // Once straight, and once along whatever was in the way.
        for _ in 0..2 {
            let near = self.near_still(self.body(mover), mover.hull.bounds().swept(by));
            let stop = first_impact(mover.hull, by, 0.0, near.iter().filter(|it| stops(it)));
            mover.hull.center += by * stop.map_or(1.0, |(impact, _)| impact.time);
            let Some((impact, _)) = stop else { return };
            by = (by - impact.normal * by.dot(impact.normal)) * (1.0 - impact.time);
        }
    }
}
