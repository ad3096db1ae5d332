//! The order in which dynamic bodies are moved, and what they then rest against.

use super::solids::{MovingBody, Solids};
use super::walker::Meetings;
use super::{Physics, Space};
use crate::body::Walker;
use crate::collide::{FEW_SEARCHES, Sides, Walls};
use crate::geometry::Bounds;
use crate::{ActorId, Edge, Solidity, Vec2};

/// A walker, while it is being moved.
pub(super) struct Walking {
    /// Its place among the movers.
    pub mover: usize,
    pub walker: Walker,
    /// The actor that it has found to stand on.
    pub on: Option<ActorId>,
}

impl Physics {
    pub(super) fn move_dynamic(&mut self, space: &mut Space, walls: Option<&dyn Walls>, dt: f32) {
        self.solids.fill(self.fixed.iter().map(|&index| {
            let body = &space.bodies[index as usize];
            (index, body.outer().bounds().swept(-body.travel()))
        }));
        if self.movers.len() > FEW_SEARCHES {
            self.solids.sort();
        }
        let solids = Solids { space, walls, partition: &self.solids, dt };
        for Walking { mover, walker, .. } in &mut self.walkers {
            solids.turn_with_carrier(&mut self.movers[*mover]);
            self.movers[*mover].set_out(walker);
        }
        for mover in &mut self.movers {
            mover.drift = solids.drift_of(solids.body(mover));
            solids.free(mover);
            if !self.rigid.is_empty() {
                solids.make_way(mover);
            }
        }
        self.crowd.hold_back(&mut self.movers, &solids);
        let (hits, impacts) = (&mut self.events.hits, &mut self.walls.impacts);
        let mut walkers = self.walkers.iter_mut().peekable();
        for (index, mover) in self.movers.iter_mut().enumerate() {
            match walkers.next_if(|walking| walking.mover == index) {
                Some(Walking { walker, on, .. }) => {
                    *on = solids.walk(mover, walker, Meetings { hits, walls: impacts });
                }
                None => solids.slide(mover, hits, &mut self.segments, impacts),
            }
            mover.drift = solids.drift_of(solids.body(mover));
        }
        self.crowd.rebound(&mut self.movers, hits);
        for walking in self.walkers.iter().filter(|walking| walking.walker.ground.is_some()) {
            self.movers[walking.mover].velocity.y = 0.0;
        }
        self.movers.iter().for_each(|mover| put_back(mover, space, &mut self.events.crushed));
    }

    /// Notes what each dynamic body is against, and which solid will carry it in the next tick.
    pub(super) fn find_footing(&mut self, space: &mut Space, dt: f32) {
        let resting = &mut self.touching.resting;
        resting.sort_unstable_by_key(|contact| (contact.slot, contact.on));
        let (mut rest, mut walkers) = (&resting[..], self.walkers.iter().peekable());
        for (index, mover) in self.movers.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|contact| contact.slot <= mover.slot));
            let walking = walkers.next_if(|walking| walking.mover == index);
            let (mut sides, mut carrier, mut slope) = (Sides::default(), None, None);
            for contact in own {
                let under = &space.bodies[contact.on as usize];
                let side = mover.side_of(walking.map(|it| &it.walker), contact.normal);
                if !side.has(Sides::BELOW) || !mover.falls() {
                    sides.add(side);
                } else if walking.is_none() || under.solidity == Solidity::Dynamic {
                    // A walker has found its other ground already.
                    sides.add(side);
                    let other = if under.solidity.is_fixed() { under.id } else { under.carrier };
                    let moves = |id| space.carrying(id) != Vec2::ZERO;
                    if other.is_some() && moves(other) >= moves(carrier) {
                        carrier = other;
                        slope = under.is_turning().then_some(contact.normal);
                    }
                }
            }
            let parting = mover.velocity - (space.carrying(carrier) / dt - mover.drift);
            let rising = slope.map_or(-parting.y, |normal| parting.dot(normal));

            let body = &mut space.bodies[mover.slot as usize];
            body.sides.add(sides);
            if let Some(walking) = walking.filter(|it| it.walker.ground.is_some()) {
                body.carrier = walking.on;
            } else if carrier != body.carrier {
                // From now on its velocity is relative to the carrier, unless it is bouncing off.
                body.carrier = carrier.filter(|_| rising < 1.0);
                if body.carrier.is_some() {
                    body.velocity.y = if slope.is_some() { parting.y } else { 0.0 };
                }
            }
        }
    }

    /// Tells each walker's body what it has found, once all that it is against is known.
    pub(super) fn note_ground(&self, space: &mut Space, dt: f32) {
        for &Walking { mover, walker, .. } in &self.walkers {
            let body = &mut space.bodies[self.movers[mover].slot as usize];
            let air_time = if body.on_ground() { 0.0 } else { walker.air_time + dt };
            body.extras_mut().walker = Some(Walker { air_time, ..walker });
        }
    }
}

fn put_back(mover: &MovingBody, space: &mut Space, crushed: &mut Vec<u32>) {
    let (world, body) = (Bounds::from(space.bounds), &mut space.bodies[mover.slot as usize]);
    (body.position, body.velocity, body.sides) = (mover.hull.center, mover.velocity, mover.sides);
    let was_crushed = body.is_crushed();
    body.crush = mover.crush;
    crushed.extend((body.is_crushed() && !was_crushed).then_some(mover.slot));
    if matches!(body.edge, Edge::Stop | Edge::Bounce) {
        let own = mover.hull.bounds().grown(2.0 * mover.hull.slop());
        let at_edge = [
            own.min.x <= world.min.x,
            own.max.x >= world.max.x,
            own.min.y <= world.min.y,
            own.max.y >= world.max.y,
        ];
        let all = [Sides::LEFT, Sides::RIGHT, Sides::ABOVE, Sides::BELOW].into_iter().zip(at_edge);
        all.filter(|(_, at_edge)| *at_edge).for_each(|(side, _)| body.sides.add(side));
    } else if !body.meet_edge(world) {
        body.lifetime = 0.0;
    }
}
