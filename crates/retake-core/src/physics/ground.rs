//! What a walker asks of the solids around it: where the ground is, and the way past an edge.

use super::solids::Obstacle;
use super::{AXES, NEAR};
use crate::body::Walker;
use crate::collide::{Hull, Impact};
use crate::{Vec2, vec2};

/// A slip gives up after passing so many solids.
const MOST_SLIPS: usize = 4;

/// Solids that stand still, and the walker that is among them.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub near: &'a [Obstacle],
    pub walker: &'a Walker,
}

/// A place to stand.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub hull: Hull,
    pub normal: Vec2,
    /// The solid's place in the terrain.
    pub on: usize,
}

/// How high above its feet a round shape touches a surface that faces this way.
fn height_of_contact(hull: Hull, normal: Vec2) -> f32 {
    hull.radius * (1.0 + normal.y)
}

impl Terrain<'_> {
    fn impacts(&self, hull: Hull, travel: Vec2) -> impl Iterator<Item = (Impact, usize)> {
        let path = hull.bounds().swept(travel);
        let near = self.near.iter().zip(0..).filter(move |(it, _)| it.piece.bounds().meets(path));
        near.filter_map(move |(obstacle, at)| Some((obstacle.stop(hull, travel, 0.0)?, at)))
    }

    pub fn first_impact(&self, hull: Hull, travel: Vec2) -> Option<(Impact, usize)> {
        self.impacts(hull, travel).min_by(|a, b| a.0.deep_time.total_cmp(&b.0.deep_time))
    }

    /// Where a shape ends that goes as far as it can.
    fn moved(&self, hull: Hull, travel: Vec2) -> Hull {
        let share = self.first_impact(hull, travel).map_or(1.0, |(impact, _)| impact.time);
        hull.at(hull.center + travel * share)
    }

    /// Where a shape can stand that is no more than `reach` beneath it. Between two slopes that are
    /// too steep it stands as well, or it could never jump out.
    pub fn ground(&self, hull: Hull, reach: f32) -> Option<Footing> {
        self.footing(hull, reach).unwrap_or_else(|slope| {
            let (up, down) = (slope.normal, slope.normal.perpendicular());
            let (stop, _) = self.first_impact(slope.hull, down * (NEAR * down.y.signum()))?;
            let is_wedged = stop.normal.x * up.x < 0.0 && stop.time * NEAR < 4.0 * hull.slop();
            is_wedged.then_some(Footing { normal: Vec2::UP, ..slope })
        })
    }

    /// The error is the slope that is there instead, and is too steep.
    fn footing(&self, hull: Hull, reach: f32) -> Result<Option<Footing>, Footing> {
        let (length, margin) = (reach + NEAR, 2.0 * hull.slop());
        let place = |impact: Impact| hull.at(hull.center + vec2(0.0, length * impact.time));
        // The first of all, and the first that is ground. At the foot of a cliff they are a tie.
        let (mut first, mut level) = (None::<(Impact, usize)>, None::<(Impact, usize, Vec2)>);
        for (impact, on) in self.impacts(hull, vec2(0.0, length)) {
            if first.is_none_or(|(best, _)| impact.deep_time < best.deep_time) {
                first = Some((impact, on));
            }
            if level.is_none_or(|(best, ..)| impact.deep_time < best.deep_time)
                && let Some(normal) = self.ground_normal(place(impact), impact.normal)
            {
                level = Some((impact, on, normal));
            }
        }
        let is_in_reach = |impact: &Impact| impact.time * length <= reach + margin;
        let Some((stop, on)) = first.filter(|(impact, _)| is_in_reach(impact)) else {
            return Ok(None);
        };
        let level = level.filter(|(it, ..)| (it.time - stop.deep_time) * length <= margin);
        let Some((impact, on, normal)) = level else {
            return Err(Footing { hull: place(stop), normal: stop.normal, on });
        };
        // Exactly onto the surface, and only upward or downward, so that it never creeps.
        let mut drop = length * impact.time;
        if impact.time == 0.0 && !self.near[on].gives_way {
            drop = (impact.deep_time * length - hull.slop() / -impact.normal.y).max(-margin);
        }
        let drop = if drop.abs() < hull.slop() / 4.0 { 0.0 } else { drop };
        Ok(Some(Footing { hull: hull.at(hull.center + vec2(0.0, drop)), normal, on }))
    }

    /// The normal of the ground, if a shape that touches something in this way can stand there. A
    /// round one can also stand on the very edge of level ground, as it does halfway up a step.
    fn ground_normal(&self, hull: Hull, normal: Vec2) -> Option<Vec2> {
        if self.walker.can_stand(normal) {
            return Some(normal);
        } else if hull.radius == 0.0 || height_of_contact(hull, normal) > self.walker.step + NEAR {
            return None;
        }
        let inward = -normal.x.signum();
        let edge = hull.center + hull.half * vec2(inward, 1.0) - normal * hull.radius;
        let probe = Hull::point(edge + vec2(inward * NEAR / 4.0, -NEAR));
        let mut solid = self.near.iter().filter(|obstacle| !obstacle.one_way);
        if solid.any(|obstacle| probe.piece().gap_to(&obstacle.piece).distance < 0.0) {
            return None;
        }
        let (top, _) = self.first_impact(probe, vec2(0.0, 2.0 * NEAR))?;
        self.walker.can_stand(top.normal).then_some(top.normal)
    }

    /// Where a shape stands once it has climbed the step that keeps it from going `across`.
    /// `ground` is the normal of what it stands on now.
    pub fn step_up(&self, hull: Hull, ground: Vec2, across: f32) -> Option<Footing> {
        let (step, least) = (self.walker.step, 4.0 * hull.slop());
        let raised = self.moved(hull, vec2(0.0, -step));
        let lift = hull.center.y - raised.center.y;
        // The top of a step may rise, so that only its edge is in reach. And its face may slant, so
        // that its top is further off than a slow walker goes.
        let mut room = f32::INFINITY;
        [across.abs().max(least), least, step / 2.0, step].into_iter().find_map(|distance| {
            let travel = (distance <= room).then_some(vec2(distance.copysign(across), 0.0))?;
            let over = self.moved(raised, travel);
            let gone = (over.center.x - hull.center.x).abs();
            if gone < distance - least / 2.0 {
                room = gone;
            }
            let footing = (gone >= least / 2.0).then(|| self.footing(over, lift).ok()?)??;
            let touching = footing.hull.piece().gap_to(&self.near[footing.on].piece).normal;
            let rise = hull.center.y - footing.hull.center.y + height_of_contact(hull, touching)
                - height_of_contact(hull, ground);
            // It may only have come down again, a little way into the foot of a slope.
            let is_in =
                |it: &Obstacle| it.is_firm() && footing.hull.piece().overlap(&it.piece).is_some();
            (rise <= step + least && !self.near.iter().any(is_in)).then_some(footing)
        })
    }

    /// How far aside a shape must go to pass the corner that it has clipped, and the axis along
    /// which it can then go on. One that `falls` does so only with its head.
    pub fn slip(
        &self,
        hull: Hull,
        travel: Vec2,
        normal: Vec2,
        obstacle: usize,
        falls: bool,
    ) -> Option<(Vec2, Vec2)> {
        let way = AXES.into_iter().min_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))?;
        if (falls && way != Vec2::UP) || travel.dot(way) <= 0.0 || self.walker.slip == 0.0 {
            return None;
        }
        let ways_round = [way.perpendicular(), -way.perpendicular()].map(|side| {
            // Never against the way that it is steering, and never past an opening in one tick.
            let reach = match travel.dot(side) {
                steered if steered < -travel.dot(way) / 4.0 => return None,
                steered => self.walker.slip.max(steered),
            };
            let (mut aside, mut blocker) = (Vec2::ZERO, obstacle);
            for _ in 0..MOST_SLIPS {
                let outer = self.near[blocker].piece.outer();
                aside += side * hull.at(hull.center + aside).depth_in(outer, side);
                if aside.length() > reach + hull.slop() {
                    return None;
                }
                match self.first_impact(hull.at(hull.center + aside), way * (hull.radius + NEAR)) {
                    Some((_, next)) => blocker = next,
                    None => return self.first_impact(hull, aside).is_none().then_some(aside),
                }
            }
            None
        });
        let shortest =
            ways_round.into_iter().flatten().min_by(|a, b| a.length().total_cmp(&b.length()));
        shortest.filter(|aside| *aside != Vec2::ZERO).map(|aside| (aside, way))
    }
}
