//! Finding what touches what, once everything has moved.

use super::contacts::Hit;
use super::solids::PathSegment;
use super::{MOST_PAIRS, NEAR, Space, limit_pairs};
use crate::collide::{FEW_SEARCHES, Filter, Hull, Partition, Piece, Sides, Teams};
use crate::geometry::Bounds;
use crate::prefetch::{BODIES_AHEAD, prefetch};
use crate::{Body, Solidity, Vec2};

/// What the search needs of a body, packed close.
#[derive(Clone, Copy)]
struct Candidate {
    slot: u32,
    /// Where it has ended up. If it is `turning`, this is only the box around it.
    hull: Hull,
    travel: Vec2,
    filter: Filter,
    solidity: Solidity,
    /// Whether it went far enough to jump over something.
    fast: bool,
    /// Whether this is only one segment of a path.
    passing: bool,
    turning: bool,
}

/// A dynamic body that is against something, and the normal toward it.
pub(super) struct RestingContact {
    pub slot: u32,
    pub on: u32,
    pub normal: Vec2,
}

#[derive(Default)]
pub(super) struct ContactFinder {
    partition: Partition,
    teams: Teams,
    shapes: Vec<Candidate>,
    /// The slots that touch, the lower first, in no order.
    pub pairs: Vec<[u32; 2]>,
    pub resting: Vec<RestingContact>,
}

impl Candidate {
    #[inline]
    fn new(
        slot: u32,
        body: &Body,
        solidity: Solidity,
        (hull, travel): (Hull, Vec2),
        passing: bool,
    ) -> Self {
        let fast = (travel.x.abs() > body.size.x / 2.0) | (travel.y.abs() > body.size.y / 2.0);
        let (filter, turning) = (body.filter(), body.is_turning());
        Self { slot, hull, travel, filter, solidity, fast, passing, turning }
    }

    /// Holds all that it could have touched in this tick.
    #[inline]
    fn range(&self) -> Bounds {
        let margin = if self.solidity == Solidity::Dynamic { NEAR } else { self.hull.slop() };
        let bounds = self.hull.bounds().grown(margin);
        if self.fast { bounds.swept(-self.travel) } else { bounds }
    }

    fn at_time(&self, time: f32) -> (u32, Hull) {
        (self.slot, self.hull.at(self.hull.center - self.travel * (1.0 - time)))
    }
}

impl ContactFinder {
    /// Adds the pairs among the `tangible` slots, and adds to `hits` what fast bodies passed through.
    pub fn find(
        &mut self,
        space: &Space,
        tangible: &[u32],
        segments: &[PathSegment],
        dt: f32,
        hits: &mut Vec<Hit>,
    ) {
        self.shapes.clear();
        self.shapes.extend(tangible.iter().map(|&index| {
            let (state, body) = (&space.states[index as usize], &space.bodies[index as usize]);
            prefetch(body, BODIES_AHEAD);
            prefetch(
                std::ptr::from_ref(&body.groups)
                    .wrapping_byte_add(BODIES_AHEAD * size_of::<Body>()),
                0,
            );
            let bounced = body.solidity == Solidity::Dynamic
                && segments.binary_search_by_key(&index, |segment| segment.0).is_ok();
            let travel = if bounced { Vec2::ZERO } else { body.travel() };
            Candidate::new(index, body, state.solidity(body), (body.outer(), travel), false)
        }));
        let segments = segments.iter().map(|&(slot, hull, travel)| {
            Candidate::new(
                slot,
                &space.bodies[slot as usize],
                Solidity::Dynamic,
                (hull, travel),
                true,
            )
        });
        self.shapes.extend(segments.filter(|segment| segment.fast));

        let Self { partition, teams, shapes, pairs, resting } = self;
        resting.clear();
        let has_relations = space.hierarchy.has_relations();
        let mut examine = |&[a, b]: &[u32; 2]| {
            // In one order however they were found, since rounding depends on it.
            let (a, b) = (&shapes[a.min(b) as usize], &shapes[a.max(b) as usize]);
            let body = |shape: &Candidate| &space.bodies[shape.slot as usize];
            if !a.filter.meets(b.filter)
                || (a.solidity.is_obstacle() && b.solidity.is_obstacle())
                || (has_relations && !space.may_meet(body(a), body(b)))
            {
                return;
            }
            let (pair, whole) =
                ([a.slot.min(b.slot), a.slot.max(b.slot)], !(a.passing | b.passing));
            let is_sensing = a.solidity == Solidity::Sensor || b.solidity == Solidity::Sensor;
            if a.turning | b.turning {
                let touches = match is_sensing {
                    true => sense_turning(space, [a, b], dt, hits),
                    false => whole && rest_on_turning(space, [a, b], resting),
                };
                pairs.extend((whole && touches).then_some(pair));
            } else if is_sensing {
                if a.fast | b.fast {
                    hits.extend(sensor_hit(a, b, dt));
                }
                if whole && a.hull.gap_to(b.hull).distance <= a.hull.slop().min(b.hull.slop()) {
                    pairs.push(pair);
                }
            } else if whole {
                let (a, b) = if a.solidity == Solidity::Dynamic { (a, b) } else { (b, a) };
                if let Some((normal, firm)) =
                    resting_on(a, b, &b.hull.piece(), space.contacts.has(pair))
                {
                    pairs.push(pair);
                    if firm {
                        resting.push(RestingContact { slot: a.slot, on: b.slot, normal });
                    }
                    if firm && b.solidity == Solidity::Dynamic {
                        resting.push(RestingContact { slot: b.slot, on: a.slot, normal: -normal });
                    }
                }
            }
            limit_pairs(pairs.len() + hits.len() + resting.len(), MOST_PAIRS);
        };
        let mut found = |some: &[[u32; 2]]| {
            some.as_flattened().iter().for_each(|&shape| prefetch(shapes.as_ptr(), shape as usize));
            some.iter().for_each(&mut examine);
        };
        let is_loose = |index: u32| !shapes[index as usize].solidity.is_obstacle();
        let loose = (0..shapes.len() as u32).filter(|&index| is_loose(index));
        if loose.clone().nth(FEW_SEARCHES).is_some() {
            return teams.pairs(shapes.iter().map(|shape| (shape.range(), shape.filter)), found);
        }
        partition.fill((0..).zip(shapes.iter().map(Candidate::range)));
        // Two solids never touch, and rigid bodies have found their own contacts.
        for own in loose {
            for other in partition.search(shapes[own as usize].range()).into_items() {
                if other > own || !is_loose(other) {
                    found(&[[own, other]]);
                }
            }
        }
    }
}

/// Where two shapes that pass through each other first met in this tick.
fn sensor_hit(a: &Candidate, b: &Candidate, dt: f32) -> Option<Hit> {
    let (own, other, closing) = (a.at_time(0.0).1, b.at_time(0.0).1, a.travel - b.travel);
    let gap = own.gap_to(other);
    let (time, normal) = if gap.distance < 0.0 {
        (0.0, gap.normal)
    } else {
        own.around(other).ray(own.center, closing)?
    };
    let speed = (-closing.dot(normal) / dt).max(0.0);
    Some(Hit::new(a.at_time(time), (b.slot, &b.at_time(time).1.piece()), time, normal, speed))
}

/// Whether a sensor touches another shape, when either is turning. It adds where they first met.
#[inline(never)]
fn sense_turning(space: &Space, [a, b]: [&Candidate; 2], dt: f32, hits: &mut Vec<Hit>) -> bool {
    let [own, other] = [a, b].map(|shape| &space.bodies[shape.slot as usize]);
    let (closing, slop) = (a.travel - b.travel, a.hull.slop().min(b.hull.slop()));
    let (mut touches, mut first) = (false, None::<Hit>);
    for piece in own.pieces_near(a.hull.center, b.hull.bounds().grown(slop).swept(closing)) {
        for theirs in other.pieces_near(b.hull.center, piece.bounds().grown(slop).swept(-closing)) {
            touches = touches || piece.gap_to(&theirs).distance <= slop;
            if !(a.fast | b.fast) {
                continue;
            }
            let (piece, theirs) = (piece.moved(-a.travel), theirs.moved(-b.travel));
            let overlap = Some(piece.gap_to(&theirs)).filter(|gap| gap.distance < 0.0);
            let met = overlap
                .map(|gap| (0.0, gap.normal))
                .or_else(|| piece.first_touch(closing, &theirs));
            if let Some((time, normal)) = met.filter(|met| first.is_none_or(|it| met.0 < it.time)) {
                let point = piece
                    .moved(a.travel * time)
                    .meeting_point(&theirs.moved(b.travel * time), normal);
                let speed = (-closing.dot(normal) / dt).max(0.0);
                first = Some(Hit { slot: a.slot, other: b.slot, time, normal, point, speed });
            }
        }
    }
    hits.extend(first);
    touches
}

/// Whether a dynamic shape touches a turning one that stops it. It adds each piece that it rests on.
#[inline(never)]
fn rest_on_turning(
    space: &Space,
    [a, b]: [&Candidate; 2],
    resting: &mut Vec<RestingContact>,
) -> bool {
    let (own, other) = if a.solidity == Solidity::Dynamic { (a, b) } else { (b, a) };
    let touched_before = space.contacts.has([own.slot, other.slot]);
    let pieces = space.bodies[other.slot as usize].pieces_near(other.hull.center, own.range());
    let mut touches = false;
    for (normal, firm) in pieces.filter_map(|piece| resting_on(own, other, &piece, touched_before))
    {
        resting.extend(firm.then_some(RestingContact { slot: own.slot, on: other.slot, normal }));
        touches = true;
    }
    touches
}

/// The normal, if a dynamic shape touches a piece of something that stops it, and whether it is on
/// the surface and not buried.
#[inline(always)]
fn resting_on(
    own: &Candidate,
    other: &Candidate,
    piece: &Piece,
    touched_before: bool,
) -> Option<(Vec2, bool)> {
    let (gap, slop) = (own.hull.piece().gap_to(piece), 2.0 * own.hull.slop().max(piece.slop()));
    // Bodies in a heap tremble a little, which should not end their contact.
    let reach = match other.solidity {
        Solidity::Dynamic if touched_before => NEAR,
        Solidity::Rigid => NEAR,
        _ => slop,
    };
    let on_top = Sides::facing(gap.normal).has(Sides::BELOW) && gap.distance >= -slop;
    let touches = gap.distance <= reach
        && !own.hull.piece().only_corners_meet(piece, slop)
        && (other.solidity != Solidity::OneWay || on_top);
    touches.then_some((gap.normal, gap.distance >= -own.hull.reach().y))
}
