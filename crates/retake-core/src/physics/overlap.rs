//! Dynamic bodies that are put somewhere, or find themselves in a solid: they keep to their side.

use super::solids::{MovingBody, Obstacle, Solids, first_impact};
use super::{AXES, NEAR};
use crate::collide::{Crush, Gap, Hull, Sides};
use crate::scratch::spare_list;
use crate::{Body, Vec2};

/// A body that is put somewhere slides along at most so many surfaces on the way.
const MOST_SLIDES: usize = 4;
/// A search for room gives up after so many places.
const MOST_PLACES: usize = 512;

impl Solids<'_> {
    /// How far a body gets from `from` toward where it has been put, sliding along what `stops` it.
    pub fn reach(&self, body: &Body, from: Vec2, stops: impl Fn(&Obstacle) -> bool) -> Vec2 {
        let start = body.hull().at(from);
        let mut to = match body.is_crushed() {
            true => from + body.crush.sides.block(body.position - from),
            false => body.position,
        };
        for slides in 0.. {
            let near = self.near_still(body, start.bounds().swept(to - from));
            let still = near.iter().filter(|obstacle| stops(obstacle));
            let Some((impact, _)) = first_impact(start, to - from, 0.0, still) else { break };
            if slides == MOST_SLIDES {
                return from + (to - from) * impact.time;
            }
            to += impact.normal * ((from - to).dot(impact.normal) * (1.0 - impact.time));
        }
        to
    }

    /// Takes a body out of any solids that it is in: back the way it came, or else to the nearest
    /// room on its own side of them. If there is none, it stays and is crushed.
    pub fn free(&self, mover: &mut MovingBody) {
        let (body, before) = (self.body(mover), std::mem::take(&mut mover.crush));
        if body.was_at != body.position && self.deepest(body, mover.hull).is_some() {
            mover.hull.center = self.reach(body, body.was_at, Obstacle::is_firm);
        }
        let hull = mover.hull;
        let Some((gap, _)) = self.deepest(body, hull) else { return };
        let is_moving = |(_, solid): (Gap, Obstacle)| solid.travel != Vec2::ZERO;
        // A slow solid creeps in with no impact.
        if before.pressed || (gap.distance > -NEAR && self.overlapping(body, hull).any(is_moving)) {
            mover.crush =
                if before.pressed { before } else { Crush { pressed: true, ..mover.crush } };
            return self.shove(mover);
        }
        // A place that still covers its centre cannot be beyond a wall.
        let has_no_side = !body.is_crushed() && self.buries(body, hull.center);
        let within = if has_no_side { Vec2::ONE * f32::INFINITY } else { hull.reach() };
        let ways = |gap: Gap| [gap.normal].into_iter().chain(AXES);
        let nearest = self.nearest_room(body, hull, within, ways);
        match self.lifted(mover, nearest).or(nearest) {
            Some(room) => mover.hull.center = room,
            None => mover.crush.sides = self.wedged_sides(body, hull),
        }
    }

    /// The room straight above a body with its feet in the ground, if the `nearest` is in mid-air.
    fn lifted(&self, mover: &MovingBody, nearest: Option<Vec2>) -> Option<Vec2> {
        let (body, hull, nearest) = (self.body(mover), mover.hull, nearest?);
        let up = AXES.into_iter().find(|up| -up.dot(mover.pull) > 0.7 * mover.pull.length())?;
        let there = hull.at(nearest);
        let ground = self.near_still(body, there.bounds().grown(NEAR));
        let stands = first_impact(there, -up * NEAR, 0.0, ground.iter());
        if stands.is_some() || (nearest - hull.center).dot(up) > 0.0 {
            return None;
        }
        self.nearest_room(body, hull, hull.reach(), |_| [up].into_iter())
    }

    /// The nearest place, no further than `within` each way, where a shape is in no solid. From each
    /// place that fails, it tries the given `ways` out of the solid that the shape is deepest in.
    fn nearest_room<W: Iterator<Item = Vec2>>(
        &self,
        body: &Body,
        hull: Hull,
        within: Vec2,
        ways: impl Fn(Gap) -> W,
    ) -> Option<Vec2> {
        let within = within + Vec2::ONE * (hull.slop() / 2.0);
        // Each with its distance, squared. Those that have been tried are at the front.
        let mut places = spare_list!((f32, Vec2));
        places.push((0.0, hull.center));
        for tried in 0..MOST_PLACES {
            let next =
                (tried..places.len()).min_by(|&a, &b| places[a].0.total_cmp(&places[b].0))?;
            places[tried..=next].rotate_right(1);
            let (distance, place) = places[tried];
            let Some((gap, solid)) = self.deepest(body, hull.at(place)) else { return Some(place) };
            for way in ways(gap) {
                let depth = match way == gap.normal {
                    true => -gap.distance,
                    false => hull.at(place).piece().depth_in(&solid.piece, way),
                };
                let (exit, shift) = (place + way * depth, place + way * depth - hull.center);
                let is_near = shift.abs().max(within) == within;
                if is_near && shift.dot(shift) > distance && places.iter().all(|it| it.1 != exit) {
                    places.push((shift.dot(shift), exit));
                }
            }
        }
        None
    }

    /// The sides on which solids hold a shape that has no room to go to.
    fn wedged_sides(&self, body: &Body, hull: Hull) -> Sides {
        let mut sides = Sides::default();
        for (_, solid) in self.overlapping(body, hull) {
            let Gap { distance, normal } = Hull::point(hull.center).piece().gap_to(&solid.piece);
            sides.add(if distance > 0.0 { Sides::facing(normal) } else { Sides::ALL });
        }
        sides
    }

    /// Whether a point is in a solid, or on its surface.
    fn buries(&self, body: &Body, point: Vec2) -> bool {
        let point = Hull::point(point).piece();
        let near = self.near(body, point.bounds());
        near.iter().any(|solid| solid.is_firm() && point.gap_to(&solid.piece).distance <= 0.0)
    }

    /// The solid that a shape is furthest into.
    pub fn deepest(&self, body: &Body, hull: Hull) -> Option<(Gap, Obstacle)> {
        self.overlapping(body, hull).min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
    }

    pub fn overlapping(&self, body: &Body, hull: Hull) -> impl Iterator<Item = (Gap, Obstacle)> {
        let near = self.near(body, hull.bounds());
        (0..near.len()).filter_map(move |at| {
            let solid = Some(&near[at]).filter(|solid| solid.is_firm())?;
            Some((hull.piece().overlap(&solid.piece)?, *solid))
        })
    }
}
