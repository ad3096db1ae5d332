//! Dynamic bodies that a moving solid presses against something else.

use super::AXES;
use super::solids::{MovingBody, Solids, first_impact};
use crate::Vec2;
use crate::collide::{Crush, Gap, Sides};

const MOST_SHOVES: usize = 4;
/// The cosine of the angle within which two surfaces face each other squarely.
const SQUARELY: f32 = 0.9999;

impl MovingBody {
    /// Whether a solid that is so far into it along `way` has reached its middle.
    fn is_overrun(&self, way: Vec2, depth: f32) -> bool {
        depth > self.hull.reach().dot(way.abs())
    }

    fn crush_from(&mut self, way: Vec2) {
        self.crush.sides.add(Sides::facing(way));
        self.velocity -= way * self.velocity.dot(way);
    }
}

impl Solids<'_> {
    /// For a body that has used up its impacts by `time`, while solids still bear down on it.
    pub fn press(&self, mover: &mut MovingBody, time: f32) {
        let body = self.body(mover);
        for solid in self.near(body, mover.hull.bounds()).iter().filter(|it| it.is_firm()) {
            let rest = solid.travel * (1.0 - time);
            let Some(impact) = mover.hull.piece().sweep(-rest, &solid.at_time(time)) else {
                continue;
            };
            let (way, depth) = (impact.normal, rest.dot(impact.normal) * (1.0 - impact.time));
            let others = self.near(body, mover.hull.bounds().swept(way * depth));
            let others = others.iter().filter(|other| other.slot != solid.slot);
            let stop = match mover.crush.sides.has(Sides::facing(-way)) {
                true => Some((0.0, -way)),
                false => first_impact(mover.hull, way * depth, time, others)
                    .map(|(stop, _)| (stop.time, stop.normal)),
            };
            mover.crush.pressed = true;
            let is_square = stop.is_some_and(|(_, normal)| -normal.dot(way) > SQUARELY);
            if is_square || mover.is_overrun(way, depth) {
                mover.hull.center += way * (depth * stop.map_or(1.0, |(share, _)| share));
                stop.inspect(|_| mover.crush_from(way));
            }
        }
    }

    /// Pushes a body ahead of the solid that has caught it, as far as the others let it go.
    pub fn shove(&self, mover: &mut MovingBody) {
        self.shove_ahead(mover);
        // A shove can end within the slop of what stops it, and such errors must not add up.
        for (_, solid) in self.overlapping(self.body(mover), mover.hull) {
            let is_slight = |gap: &Gap| gap.distance >= -mover.hull.slop().max(solid.piece.slop());
            let gap = mover.hull.piece().overlap(&solid.piece).filter(is_slight);
            if let Some(gap) = gap.filter(|_| solid.travel == Vec2::ZERO) {
                mover.hull.center -= gap.normal * gap.distance;
            }
        }
    }

    fn shove_ahead(&self, mover: &mut MovingBody) {
        let body = self.body(mover);
        for _ in 0..MOST_SHOVES {
            let (hull, held) = (mover.hull, mover.crush.sides);
            let Some((gap, solid)) = self.deepest(body, hull) else {
                mover.crush = Crush::default();
                return;
            };
            let is_open =
                |&way: &Vec2| held.has(Sides::facing(way)) && !held.has(Sides::facing(-way));
            let (way, depth) = match AXES.into_iter().find(is_open) {
                Some(way) => (way, hull.piece().depth_in(&solid.piece, way)),
                None if held.has(Sides::ALL) => return,
                None => (gap.normal, -gap.distance),
            };
            let others = self.near_still(body, hull.bounds().swept(way * depth));
            let stop = first_impact(hull, way * depth, 0.0, others.iter());
            mover.hull.center += way * depth * stop.map_or(1.0, |(stop, _)| stop.time);
            let is_overrun = mover.is_overrun(way, depth + solid.travel.dot(way));
            if stop.is_some_and(|(stop, _)| is_overrun || -stop.normal.dot(way) > SQUARELY) {
                mover.crush_from(way);
            }
        }
    }
}
