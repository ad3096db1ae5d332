//! Moving a dynamic body among solids, which may be moving too. Nothing ever passes through one.

use super::contacts::Hit;
use super::{Space, WallContact};
use crate::collide::{Crush, Hull, Impact, Partition, Sides, Wall, WallShape, Walls};
use crate::geometry::{Bounds, Cell};
use crate::scratch::{SpareList, spare_list};
use crate::{Body, Edge, Solidity, Vec2, vec2};

/// After this many impacts in one tick, a body waits for the next.
const MOST_IMPACTS: usize = 16;
/// How thick the walls are that stand in for the world's edges.
const EDGE_THICKNESS: f32 = 1024.0;

/// A dynamic body, while it is being moved.
#[derive(Clone, Copy)]
pub(super) struct MovingBody {
    pub slot: u32,
    pub hull: Hull,
    pub velocity: Vec2,
    /// Motion that is not its own: a platform's, or a nudge out of a crowd.
    pub drift: Vec2,
    pub pull: Vec2,
    pub sides: Sides,
    pub crush: Crush,
}

/// Something that stops dynamic bodies, where it was as the tick began.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// `None` for an edge of the world, or for a wall of the map, which has a cell.
    pub slot: Option<u32>,
    pub cell: Option<Cell>,
    pub hull: Hull,
    pub travel: Vec2,
    pub one_way: bool,
    /// Of the pair: this and the body that is moving.
    pub bounce: f32,
    pub friction: f32,
}

/// A straight part of a bouncing body's path: its slot, its shape at the end, and how it got there.
pub(super) type PathSegment = (u32, Hull, Vec2);

/// The scene's solids in one tick.
pub(super) struct Solids<'a> {
    pub space: &'a Space,
    pub walls: Option<&'a dyn Walls>,
    pub partition: &'a Partition,
    pub dt: f32,
}

impl Obstacle {
    /// Whether it can stop something from this side.
    pub fn blocks(&self, normal: Vec2) -> bool {
        !self.one_way || normal.y < -0.5
    }

    pub fn standing_still(self) -> Self {
        Self { travel: Vec2::ZERO, ..self }
    }

    pub fn at_time(&self, time: f32) -> Hull {
        self.hull.at(self.hull.center + self.travel * time)
    }
}

/// The bounce and the friction between two bodies.
pub(super) fn surface(a: &Body, b: &Body) -> (f32, f32) {
    (a.bounce.max(b.bounce).max(0.0), (a.friction * b.grip).max(b.friction * a.grip).max(0.0))
}

/// Whether a meeting at this speed is only a body resting under its own weight.
pub(super) fn is_resting(speed: f32, pull: Vec2, normal: Vec2, dt: f32) -> bool {
    speed < -2.0 * pull.dot(normal) * dt
}

impl Solids<'_> {
    pub fn body(&self, mover: &MovingBody) -> &Body {
        &self.space.bodies[mover.slot as usize]
    }

    /// What could stop a body within `area`.
    pub fn near(&self, body: &Body, area: Bounds) -> SpareList<Obstacle> {
        let mut found = spare_list!(Obstacle);
        for index in self.partition.search(area).into_items() {
            let other = &self.space.bodies[index as usize];
            if self.space.may_meet(body, other) {
                let (bounce, friction) = surface(body, other);
                let (hull, travel) = (other.hull().at(other.was_at), other.travel());
                let (slot, one_way) = (Some(index), other.solidity == Solidity::OneWay);
                found.push(Obstacle { slot, cell: None, hull, travel, one_way, bounce, friction });
            }
        }
        let (slot, travel) = (None, Vec2::ZERO);
        let (bounce, friction) = (body.bounce.max(0.0), body.friction.max(0.0));
        if let Some(walls) = self.walls.filter(|_| body.mask != 0) {
            walls.each_wall(area, &mut |WallShape { cell, hull, wall }| {
                let (cell, one_way) = (Some(cell), wall == Wall::OneWay);
                found.push(Obstacle { slot, cell, hull, travel, one_way, bounce, friction });
            });
        }
        if matches!(body.edge, Edge::Stop | Edge::Bounce) {
            let (world, cell, one_way) = (self.space.bounds, None, false);
            let half = world.size() / 2.0 + Vec2::ONE * EDGE_THICKNESS;
            let bounce = if body.edge == Edge::Bounce { 1.0 } else { bounce };
            for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                let center = world.center() + side * (world.size() / 2.0 + half);
                let hull = Hull { center, half, radius: 0.0 };
                if hull.bounds().meets(area) {
                    found.push(Obstacle { slot, cell, hull, travel, one_way, bounce, friction });
                }
            }
        }
        found
    }

    /// Moves a body through the tick, sliding along or bouncing off all that it meets.
    pub fn slide(
        &self,
        mover: &mut MovingBody,
        hits: &mut Vec<Hit>,
        segments: &mut Vec<PathSegment>,
        wall_contacts: &mut Vec<WallContact>,
    ) {
        let (mut time, first_segment) = (0.0, segments.len());
        for _ in 0..MOST_IMPACTS {
            let held = mover.crush.sides;
            (mover.velocity, mover.drift) = (held.block(mover.velocity), held.block(mover.drift));
            let (from, travel) =
                (mover.hull, (mover.velocity + mover.drift) * (self.dt * (1.0 - time)));
            let obstacles = self.near(self.body(mover), from.bounds().swept(travel));
            let Some((impact, obstacle)) = first_impact(from, travel, time, obstacles.into_items())
            else {
                mover.hull.center += travel;
                if segments.len() > first_segment {
                    segments.push((mover.slot, mover.hull, travel));
                }
                return;
            };
            time += (1.0 - time) * impact.time;
            mover.hull.center += travel * impact.time;
            let solid = obstacle.at_time(time);
            let gap = mover.hull.gap_to(solid);
            // Exactly onto the surface, so that rounding cannot add up to a way in. But a body that
            // is pressed has no room for that.
            let is_pressing = mover.crush.pressed && obstacle.travel != Vec2::ZERO;
            if gap.normal.dot(impact.normal) > 0.9 && !is_pressing {
                mover.hull.center -= gap.normal * gap.distance;
            }
            if impact.time > 0.0 {
                segments.push((mover.slot, mover.hull, mover.hull.center - from.center));
            }
            let speed = self.rebound(mover, &obstacle, impact.normal, time);
            mover.sides.add(Sides::facing(impact.normal));
            let hit = |other| {
                Hit::new((mover.slot, mover.hull), (other, solid), time, impact.normal, speed)
            };
            hits.extend(obstacle.slot.map(hit));
            let contact = |cell| {
                WallContact::new((mover.slot, mover.hull), (cell, solid), time, impact.normal)
            };
            wall_contacts.extend(obstacle.cell.map(contact));
        }
        self.press(mover, time);
    }

    /// Changes a body's velocity at an impact, and gives the speed of the impact.
    fn rebound(&self, mover: &mut MovingBody, obstacle: &Obstacle, normal: Vec2, time: f32) -> f32 {
        let surface = obstacle.travel / self.dt;
        // A wall holds a rider back without making it walk backward.
        mover.drift -= normal * (mover.drift.dot(normal) - surface.dot(normal).min(0.0)).min(0.0);
        let relative = mover.velocity + mover.drift - surface;
        let speed = (-relative.dot(normal)).max(0.0);
        let mut change = speed;
        if obstacle.bounce > 0.0 && !is_resting(speed, mover.pull, normal, self.dt) {
            // The velocity is that of the middle of the tick. Allowing for that keeps a perfect
            // ball bouncing to one height.
            let gained = -mover.pull.dot(normal) * self.dt * (time - 0.5);
            change += (obstacle.bounce * (speed + gained) + gained).max(0.0);
        }
        let (along, grip) = (vec2(-normal.y, normal.x), obstacle.friction * change);
        mover.velocity += normal * change - along * relative.dot(along).min(grip).max(-grip);
        speed
    }
}

/// The first obstacle in the way of a shape that moves by `travel` from `time` to the tick's end.
pub(super) fn first_impact(
    hull: Hull,
    travel: Vec2,
    time: f32,
    obstacles: impl Iterator<Item = Obstacle>,
) -> Option<(Impact, Obstacle)> {
    let impacts = obstacles.filter_map(|obstacle| {
        let impact = hull.sweep(travel - obstacle.travel * (1.0 - time), obstacle.at_time(time))?;
        obstacle.blocks(impact.normal).then_some((impact, obstacle))
    });
    impacts.min_by(|a, b| a.0.deep_time.total_cmp(&b.0.deep_time).then(a.1.slot.cmp(&b.1.slot)))
}
