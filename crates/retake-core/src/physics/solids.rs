//! Moving a dynamic body among solids, which may be moving too. Nothing ever passes through one.

use super::contacts::Hit;
use super::{Space, WallContact};
use crate::body::Walker;
use crate::collide::{Crush, Hull, Impact, Partition, Piece, Sides, Wall, WallShape, Walls};
use crate::geometry::{Bounds, Cell};
use crate::scratch::{SpareList, spare_list};
use crate::{Body, Edge, Rect, Solidity, Vec2, vec2};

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
    pub piece: Piece,
    pub travel: Vec2,
    pub one_way: bool,
    /// Whether it is part of a rigid body. That has moved already, and crushes nothing.
    pub gives_way: bool,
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

    /// Whether a body must never be in it.
    pub fn is_firm(&self) -> bool {
        !(self.one_way | self.gives_way)
    }

    #[inline(always)]
    pub fn at_time(&self, time: f32) -> Piece {
        self.piece.moved(self.travel * time)
    }

    /// As it is when the tick ends.
    pub fn arrived(&self) -> Self {
        Self { piece: self.at_time(1.0), travel: Vec2::ZERO, ..*self }
    }

    /// Where it stops a shape that moves by `travel` from `time` to the tick's end.
    #[inline(always)]
    pub fn stop(&self, hull: Hull, travel: Vec2, time: f32) -> Option<Impact> {
        let impact = hull.piece().sweep(travel - self.travel * (1.0 - time), &self.at_time(time));
        match impact {
            None if self.gives_way => self.stop_within(hull, travel),
            _ => impact.filter(|impact| self.blocks(impact.normal)),
        }
    }

    /// A shape that is in it already may go no further in.
    fn stop_within(&self, hull: Hull, travel: Vec2) -> Option<Impact> {
        let normal = hull.piece().overlap(&self.piece)?.normal;
        let goes_in = -travel.dot(normal) > hull.slop() / 4.0;
        goes_in.then_some(Impact { time: 0.0, deep_time: 0.0, normal })
    }

    /// Exactly onto the surface that it has met, so that rounding cannot add up to a way in.
    #[inline]
    pub fn put_against(&self, hull: Hull, normal: Vec2, time: f32) -> Hull {
        let gap = hull.piece().gap_to(&self.at_time(time));
        let is_that_surface = gap.normal.dot(normal) > 0.9 && !self.gives_way;
        if is_that_surface { hull.at(hull.center - gap.normal * gap.distance) } else { hull }
    }
}

impl MovingBody {
    /// The side that a surface facing this way is on. For a walker, only ground is below.
    #[inline]
    pub fn side_of(&self, walker: Option<&Walker>, normal: Vec2) -> Sides {
        match walker {
            Some(walker) if self.falls() && normal.y < 0.0 => match walker.can_stand(normal) {
                true => Sides::BELOW,
                false => Sides::facing(vec2(normal.x, 0.0)),
            },
            _ => Sides::facing(normal),
        }
    }
}

/// The bounce and the friction between two bodies.
pub(super) fn surface(a: &Body, b: &Body) -> (f32, f32) {
    (a.bounce.max(b.bounce).max(0.0), (a.friction * b.grip).max(b.friction * a.grip).max(0.0))
}

/// The walls that stand in for the world's edges.
#[inline]
pub(super) fn edges_of(world: Rect) -> [Hull; 4] {
    let half = world.size() / 2.0 + Vec2::ONE * EDGE_THICKNESS;
    [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN].map(|side| Hull {
        center: world.center() + side * (world.size() / 2.0 + half),
        half,
        radius: 0.0,
    })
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
                let (slot, one_way) = (Some(index), other.solidity == Solidity::OneWay);
                let gives_way = other.solidity == Solidity::Rigid;
                let (at, travel) = if gives_way {
                    (other.position, Vec2::ZERO)
                } else {
                    (other.was_at, other.travel())
                };
                let cell = None;
                let obstacle = |piece| Obstacle {
                    slot,
                    cell,
                    piece,
                    travel,
                    one_way,
                    gives_way,
                    bounce,
                    friction,
                };
                match other.is_turning() {
                    true => found.extend(other.pieces_near(at, area.swept(-travel)).map(obstacle)),
                    false => found.push(obstacle(other.hull().at(at).piece())),
                }
            }
        }
        let (bounce, friction) = (body.bounce.max(0.0), body.friction.max(0.0));
        let wall = |cell, piece, one_way, bounce| {
            let (slot, travel, gives_way) = (None, Vec2::ZERO, false);
            Obstacle { slot, cell, piece, travel, one_way, gives_way, bounce, friction }
        };
        if let Some(walls) = self.walls.filter(|_| body.mask != 0) {
            walls.each_wall(area, &mut |shape: WallShape| {
                found.push(wall(
                    Some(shape.cell),
                    *shape.piece,
                    shape.wall == Wall::OneWay,
                    bounce,
                ));
            });
        }
        if matches!(body.edge, Edge::Stop | Edge::Bounce) {
            let bounce = if body.edge == Edge::Bounce { 1.0 } else { bounce };
            for hull in edges_of(self.space.bounds) {
                if hull.bounds().meets(area) {
                    found.push(wall(None, hull.piece(), false, bounce));
                }
            }
        }
        found
    }

    /// The same, as if none of it moved.
    pub fn near_still(&self, body: &Body, area: Bounds) -> SpareList<Obstacle> {
        let mut found = self.near(body, area);
        found.iter_mut().for_each(|obstacle| obstacle.travel = Vec2::ZERO);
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
            let Some((impact, obstacle)) = first_impact(from, travel, time, obstacles.iter())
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
            // A body that is pressed has no room to be put right.
            if !mover.crush.pressed || obstacle.travel == Vec2::ZERO {
                mover.hull = obstacle.put_against(mover.hull, impact.normal, time);
            }
            if impact.time > 0.0 {
                segments.push((mover.slot, mover.hull, mover.hull.center - from.center));
            }
            let speed = self.rebound(mover, obstacle, impact.normal, time);
            mover.sides.add(Sides::facing(impact.normal));
            let hit = |other| {
                Hit::new((mover.slot, mover.hull), (other, &solid), time, impact.normal, speed)
            };
            hits.extend(obstacle.slot.map(hit));
            let contact = |cell| {
                WallContact::new((mover.slot, mover.hull), (cell, &solid), time, impact.normal)
            };
            wall_contacts.extend(obstacle.cell.map(contact));
        }
        self.press(mover, time);
    }

    /// Changes a body's velocity at an impact, and gives the speed of the impact.
    pub fn rebound(
        &self,
        mover: &mut MovingBody,
        obstacle: &Obstacle,
        normal: Vec2,
        time: f32,
    ) -> f32 {
        let surface = self.surface_of(obstacle, mover.hull, normal);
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
        if obstacle.gives_way {
            // However fast that is going, it has gone as far as it will in this tick.
            mover.drift -= normal * (mover.velocity + mover.drift).dot(normal).min(0.0);
        }
        speed
    }
}

/// The first obstacle in the way of a shape that moves by `travel` from `time` to the tick's end.
pub(super) fn first_impact<'a>(
    hull: Hull,
    travel: Vec2,
    time: f32,
    obstacles: impl Iterator<Item = &'a Obstacle>,
) -> Option<(Impact, &'a Obstacle)> {
    let impacts =
        obstacles.filter_map(|obstacle| Some((obstacle.stop(hull, travel, time)?, obstacle)));
    impacts.min_by(|a, b| a.0.deep_time.total_cmp(&b.0.deep_time).then(a.1.slot.cmp(&b.1.slot)))
}
