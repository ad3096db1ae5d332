//! Moving a walker: along the ground, through the air, and round corners.
//!
//! It first goes its own way among solids that stand where the tick began. The solids then move,
//! and carry or push it as they would any dynamic body.

use super::contacts::Hit;
use super::ground::{Footing, Terrain};
use super::solids::{MovingBody, Obstacle, PathSegment, Solids, is_resting};
use super::{NEAR, WallContact};
use crate::body::Walker;
use crate::collide::Sides;
use crate::scratch::spare_list;
use crate::{ActorId, Vec2, vec2};

/// A walker feels for the ground after so many pixels; or more, so as to do so only so often.
const STRIDE: f32 = 4.0;
const MOST_STRIDES: f32 = 64.0;
/// After this many impacts in one stride or one flight, it waits for the next.
const MOST_IMPACTS: usize = 12;

/// Where the meetings of a tick are noted.
pub(super) struct Meetings<'a> {
    pub hits: &'a mut Vec<Hit>,
    pub walls: &'a mut Vec<WallContact>,
}

struct Walk<'a> {
    solids: &'a Solids<'a>,
    terrain: Terrain<'a>,
    mover: &'a mut MovingBody,
    meetings: Meetings<'a>,
    footing: Option<Footing>,
    /// How much of the tick has gone.
    time: f32,
}

/// The way along ground with this normal that goes `across` to the right.
fn along(normal: Vec2, across: f32) -> Vec2 {
    vec2(across, -across * normal.x / normal.y)
}

impl MovingBody {
    /// Whether there is a down for it to stand on.
    pub fn falls(&self) -> bool {
        self.pull.y > 0.0
    }

    /// Lets go of the ground if it is jumping. Otherwise it is set moving along the ground, so that
    /// a crowd finds it going the way that it will.
    pub fn set_out(&mut self, walker: &mut Walker) {
        if !self.falls() || self.velocity.y < 0.0 {
            walker.ground = None;
        } else if let Some(normal) = walker.ground {
            self.velocity = along(normal, self.velocity.x);
        }
    }
}

impl Solids<'_> {
    /// Moves a walker through the tick, and gives the actor that it then stands on.
    pub fn walk(
        &self,
        mover: &mut MovingBody,
        walker: &mut Walker,
        Meetings { hits, walls }: Meetings,
    ) -> Option<ActorId> {
        let (body, drift) = (self.body(mover), std::mem::take(&mut mover.drift));
        let carried = self.drift_of(body);
        let travel = mover.velocity * self.dt;
        let reach = travel.x.abs() * walker.steepness() + 2.0 * walker.step + walker.slip + NEAR;
        let mut near = self.near(body, mover.hull.bounds().swept(travel).grown(reach + NEAR));
        let mut is_still = near.iter().all(|obstacle| obstacle.travel == Vec2::ZERO);
        near.iter_mut().for_each(|obstacle| obstacle.travel = Vec2::ZERO);

        let (terrain, meetings) = (Terrain { near: &near, walker }, Meetings { hits, walls });
        let mut walk = Walk { solids: self, terrain, mover, meetings, footing: None, time: 0.0 };
        walk.go();
        let mut footing = walk.footing;

        let ground = footing.map(|footing| &near[footing.on]);
        let riding = ground.map_or(carried, |ground| self.speed_of(ground.slot));
        mover.drift = drift - carried + riding;
        is_still &= mover.drift == Vec2::ZERO;
        if !is_still {
            let own = std::mem::take(&mut mover.velocity);
            let before = std::mem::take(&mut mover.sides);
            let mut segments = spare_list!(PathSegment);
            self.slide(mover, hits, &mut segments, walls);
            let pushed = mover.sides;
            mover.velocity = if footing.is_some() { own } else { pushed.block(own) };
            mover.sides.add(before);

            near = self.near(body, mover.hull.bounds().grown(walker.step + 2.0 * NEAR));
            near.iter_mut().for_each(|obstacle| *obstacle = obstacle.arrived());
            let reach = if footing.is_some() { walker.step } else { 0.0 };
            footing = (mover.falls() && mover.velocity.y >= 0.0)
                .then(|| Terrain { near: &near, walker }.ground(mover.hull, reach))
                .flatten();
            footing.inspect(|footing| (mover.hull, mover.velocity.y) = (footing.hull, 0.0));
        }

        if mover.falls() {
            mover.sides = mover.sides.without(Sides::BELOW);
            mover.sides.add(if footing.is_some() { Sides::BELOW } else { Sides::default() });
            if footing.is_none() && mover.velocity.y < -1.0 {
                // A jump from a rising lift must not be caught up by it.
                mover.velocity.y += carried.y.min(0.0);
            }
        }
        walker.ground = footing.map(|footing| footing.normal);
        footing.and_then(|footing| self.space.bodies[near[footing.on].slot? as usize].id)
    }
}

impl Walk<'_> {
    fn go(&mut self) {
        let (mover, dt) = (&mut *self.mover, self.solids.dt);
        mover.velocity = mover.crush.sides.block(mover.velocity);
        match self.terrain.walker.ground {
            Some(normal) => self.walk(normal, self.mover.velocity.x * dt),
            None => self.fly(),
        }
        if let Some(footing) = self.footing {
            let friction = self.terrain.near[footing.on].friction * self.mover.pull.y * dt;
            self.mover.velocity =
                vec2(crate::math::approach(self.mover.velocity.x, 0.0, friction), 0.0);
        }
    }

    /// Goes `across` to the right, on ground that starts with this normal.
    fn walk(&mut self, mut normal: Vec2, across: f32) {
        let strides = (across.abs() / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        let (began, length) = (self.time, across / strides);
        self.mover.velocity.y = 0.0;
        for stride in 1..=strides as u32 {
            let from = self.mover.hull;
            let is_stopped = !self.stride(normal, length);
            self.time = began + (1.0 - began) * stride as f32 / strides;

            let moved = self.mover.hull.center - from.center;
            let dip = moved.x.abs() * self.terrain.walker.steepness() + self.terrain.walker.step;
            self.stand(self.terrain.ground(self.mover.hull, dip + (-moved.y).max(0.0)));
            match self.footing {
                _ if is_stopped => return,
                Some(footing) => normal = footing.normal,
                None if stride == strides as u32 => return,
                None => return self.fly(),
            }
        }
    }

    /// False if a wall has stopped it.
    fn stride(&mut self, mut normal: Vec2, mut across: f32) -> bool {
        let mut has_looked = false;
        for _ in 0..MOST_IMPACTS {
            let Some((share, facing, obstacle)) = self.advance(along(normal, across)) else {
                break;
            };
            across *= 1.0 - share;
            if self.terrain.walker.can_stand(facing) {
                normal = facing;
                continue;
            }
            // It may have gone on past a crest, on a slope that is no longer there.
            let reach = STRIDE * 2.0 * self.terrain.walker.steepness();
            if !std::mem::replace(&mut has_looked, true)
                && facing.y > 0.0
                && let Some(footing) = self.terrain.ground(self.mover.hull, reach)
            {
                (self.mover.hull, normal) = (footing.hull, footing.normal);
            } else if let Some(footing) = self.terrain.step_up(self.mover.hull, normal, across) {
                let gone = footing.hull.center.x - self.mover.hull.center.x;
                across = if gone.abs() < across.abs() { across - gone } else { 0.0 };
                (self.mover.hull, normal) = (footing.hull, footing.normal);
            } else {
                self.meet(obstacle, facing);
                self.stop_at(obstacle, facing);
                return false;
            }
        }
        true
    }

    /// Goes through the air, or across a floor that is seen from above, for the rest of the tick.
    fn fly(&mut self) {
        let (falls, dt) = (self.mover.falls(), self.solids.dt);
        let mut travel = self.mover.velocity * (dt * (1.0 - self.time));
        for _ in 0..MOST_IMPACTS {
            let Some((share, normal, obstacle)) = self.advance(travel) else { break };
            self.time += (1.0 - self.time) * share;
            travel *= 1.0 - share;
            let (hull, velocity) = (self.mover.hull, self.mover.velocity);
            if let Some((side, way)) = self.terrain.slip(hull, travel, normal, obstacle, falls) {
                // A head is moved aside at once. From above, that would show as a jerk.
                let aside = if falls { side } else { side.limited(travel.length()) };
                self.mover.hull.center += aside;
                if !falls {
                    // Once it is in line it goes in a little at least, or it could slide on past.
                    let least = if aside == side { 2.0 * hull.slop() } else { 0.0 };
                    travel = way * travel.dot(way).min(travel.length() - aside.length()).max(least);
                }
                continue;
            }
            let bounces = self.terrain.near[obstacle].bounce > 0.0
                && !is_resting(-velocity.dot(normal), self.mover.pull, normal, dt);
            if falls && !bounces && velocity.y >= 0.0 && normal.y <= 0.0 {
                let ledge = || self.terrain.step_up(hull, Vec2::UP, travel.x);
                let is_ahead = travel.x * normal.x < 0.0;
                let beneath = self.terrain.ground(hull, 0.0).filter(|_| normal.y < 0.0);
                if let Some(footing) = beneath.or_else(|| is_ahead.then(ledge).flatten()) {
                    self.stand(Some(footing));
                    let left = if beneath.is_some() { travel.x } else { 0.0 };
                    return self.walk(footing.normal, left);
                }
            }
            self.meet(obstacle, normal);
            travel = if !falls || bounces || normal.y > 0.0 {
                self.solids.rebound(self.mover, &self.terrain.near[obstacle], normal, self.time);
                (self.mover.velocity + std::mem::take(&mut self.mover.drift))
                    * (dt * (1.0 - self.time))
            } else if self.terrain.walker.can_stand(normal) && velocity.y < 0.0 {
                along(normal, travel.x)
            } else {
                // Pressing against a steep slope neither climbs it nor holds the walker up.
                if travel.x * normal.x < 0.0 {
                    self.stop_at(obstacle, normal);
                    travel.x = 0.0;
                }
                travel - normal * travel.dot(normal).min(0.0)
            };
        }
        if falls && self.mover.velocity.y >= 0.0 {
            let is_bouncy = |footing: &Footing| {
                self.terrain.near[footing.on].bounce > 0.0
                    && !is_resting(self.mover.velocity.y, self.mover.pull, Vec2::UP, dt)
            };
            self.stand(self.terrain.ground(self.mover.hull, 0.0).filter(|it| !is_bouncy(it)));
        }
    }

    /// Moves as far as it can. If that is not all the way, it gives the share that it went, and the
    /// normal and the place in the terrain of what it met.
    fn advance(&mut self, travel: Vec2) -> Option<(f32, Vec2, usize)> {
        let hull = &mut self.mover.hull;
        let Some((impact, obstacle)) = self.terrain.first_impact(*hull, travel) else {
            hull.center += travel;
            return None;
        };
        hull.center += travel * impact.time;
        *hull = self.terrain.near[obstacle].put_against(*hull, impact.normal, 0.0);
        Some((impact.time, impact.normal, obstacle))
    }

    fn stand(&mut self, footing: Option<Footing>) {
        self.footing = footing;
        if let Some(footing) = footing {
            self.mover.hull = footing.hull;
            self.meet(footing.on, footing.normal);
        }
    }

    /// Ends its motion across, at something that is in its way.
    fn stop_at(&mut self, obstacle: usize, normal: Vec2) {
        let (obstacle, speed) = (&self.terrain.near[obstacle], self.mover.velocity.x);
        let giving_way = self
            .solids
            .surface_of(obstacle, self.mover.hull, normal)
            .x
            .clamp(speed.min(0.0), speed.max(0.0));
        self.mover.velocity.x = giving_way - (speed - giving_way) * obstacle.bounce;
    }

    fn meet(&mut self, obstacle: usize, normal: Vec2) {
        let (obstacle @ Obstacle { piece, .. }, mover) =
            (&self.terrain.near[obstacle], &mut *self.mover);
        let (own, time) = ((mover.slot, mover.hull), self.time);
        let side = mover.side_of(Some(self.terrain.walker), normal);
        mover.sides.add(side);
        // Most of these are the ground, of which the actor has been told already.
        if let Some(other) = obstacle.slot
            && !self.solids.space.contacts.has([own.0, other])
        {
            let closing = self.solids.speed_of(obstacle.slot)
                + self.solids.surface_of(obstacle, mover.hull, normal)
                - mover.velocity;
            let speed = closing.dot(normal).max(0.0);
            self.meetings.hits.push(Hit::new(own, (other, piece), time, normal, speed));
        } else if let Some(cell) = obstacle.cell
            && !self.solids.space.states[own.0 as usize].walled.has(side)
        {
            self.meetings.walls.push(WallContact::new(own, (cell, piece), time, normal));
        }
    }
}
