//! Dynamic bodies against each other: stacking, shoving and bouncing.
//!
//! Before they move, their velocities are cut so that they arrive just touching. Afterwards they
//! are given the velocities with which they part.

use super::contacts::Hit;
use super::solids::{MovingBody, Obstacle, Solids, first_impact, is_resting, surface};
use super::solver::{Constraint, Solver, Support};
use super::{MOST_PAIRS, NEAR, limit_pairs};
use crate::Vec2;
use crate::collide::{Hull, Piece, Teams, pack};
use crate::geometry::Bounds;

/// How often new meetings are sought, since each change of velocity can lead to more.
const MOST_SEARCHES: usize = 6;
/// A body in a heap of overlapping ones heeds only so many of them.
const MOST_OVERLAPS: u8 = 8;
/// The share of an overlap that is undone in one tick.
const NUDGE: f32 = 0.5;

/// What is known of a [`Constraint`] from before it was solved.
#[derive(Clone, Copy)]
struct Approach {
    other: Option<u32>,
    gap: f32,
    time: f32,
    speed: f32,
    bounce: f32,
}

#[derive(Default)]
pub(super) struct BodyCollisions {
    teams: Teams,
    /// The movers that are near each other, the younger in the upper half of each number.
    pairs: Vec<u64>,
    solver: Solver,
    constraints: Vec<Constraint>,
    approaches: Vec<Approach>,
    /// For each mover, the next one that it would run into, and when.
    next: Vec<Option<(f32, usize)>>,
    overlaps: Vec<u8>,
    /// Whether each mover meets another, and so has its solids dealt with here too.
    crowded: Vec<bool>,
}

impl BodyCollisions {
    /// Slows the movers so that none passes into another.
    pub fn hold_back(&mut self, movers: &mut [MovingBody], solids: &Solids) {
        self.constraints.clear();
        self.approaches.clear();
        if movers.len() < 2 {
            return;
        }
        let mass = |mover: &MovingBody| solids.body(mover).mass;
        self.solver.lightness.clear();
        self.solver
            .lightness
            .extend(movers.iter().map(|mover| (1.0 / mass(mover).max(1e-6)).max(1e-9)));
        self.load(movers);
        reset(&mut self.crowded, movers.len(), false);

        // Those that already touch go first, or gravity would seem to drive each into its neighbours.
        self.find_touching(movers, solids);
        for search in 0..=MOST_SEARCHES {
            self.solver.solve(&mut self.constraints);
            let known = self.constraints.len();
            if search < MOST_SEARCHES {
                self.find_coming(movers, solids);
            }
            if self.constraints.len() == known {
                break;
            }
        }
        self.store(movers);
        self.nudge_apart(movers, solids.dt);
    }

    /// Once they have moved, stops or bounces those that met.
    pub fn rebound(&mut self, movers: &mut [MovingBody], hits: &mut Vec<Hit>) {
        let mut kept = 0;
        for index in 0..self.constraints.len() {
            let (constraint, approach) = (self.constraints[index], self.approaches[index]);
            if constraint.push > 0.0 || approach.gap <= 0.0 {
                let (Constraint { normal, point, .. }, Approach { time, speed, .. }) =
                    (constraint, approach);
                let slot = movers[constraint.body].slot;
                hits.extend(approach.other.map(|other| Hit {
                    slot,
                    other,
                    time,
                    normal,
                    point,
                    speed,
                }));
                self.constraints[kept] = Constraint {
                    least: speed * approach.bounce,
                    push: 0.0,
                    drag: 0.0,
                    ..constraint
                };
                kept += 1;
            }
        }
        if kept > 0 {
            self.load(movers);
            self.solver.solve(&mut self.constraints[..kept]);
            self.store(movers);
        }
    }

    fn load(&mut self, movers: &[MovingBody]) {
        self.solver.velocities.clear();
        self.solver.velocities.extend(movers.iter().map(|mover| mover.velocity + mover.drift));
    }

    fn store(&self, movers: &mut [MovingBody]) {
        for (index, mover) in
            movers.iter_mut().enumerate().filter(|(index, _)| self.crowded[*index])
        {
            mover.velocity = self.solver.velocities[index] - mover.drift;
        }
    }

    fn find_touching(&mut self, movers: &[MovingBody], solids: &Solids) {
        reset(&mut self.overlaps, movers.len(), 0);
        self.each_pair(
            movers,
            solids,
            |index| movers[index].hull.bounds().grown(NEAR),
            |crowd, a, b| {
                let heaped = crowd.overlaps[a].max(crowd.overlaps[b]) >= MOST_OVERLAPS;
                if let Some((gap, normal)) = leaning(movers[a].hull, &movers[b].hull.piece())
                    && !(heaped && gap < -NEAR)
                {
                    [a, b]
                        .into_iter()
                        .for_each(|index| crowd.overlaps[index] += u8::from(gap < -NEAR));
                    crowd.add_pair(movers, solids, [a, b], normal, gap, 0.0);
                }
            },
        );
    }

    /// Adds the first thing that each mover would run into at its present velocity.
    fn find_coming(&mut self, movers: &[MovingBody], solids: &Solids) {
        let velocities = std::mem::take(&mut self.solver.velocities);
        let travel = |index: usize| velocities[index] * solids.dt;
        let path = |index: usize| movers[index].hull.bounds().swept(travel(index));
        let impact =
            |a: usize, b: usize| movers[a].hull.sweep(travel(a) - travel(b), movers[b].hull);
        reset(&mut self.next, movers.len(), None);
        self.each_pair(movers, solids, path, |crowd, a, b| {
            if leaning(movers[a].hull, &movers[b].hull.piece()).is_none()
                && let Some(impact) = impact(a, b)
            {
                for (own, other) in [(a, b), (b, a)] {
                    if crowd.next[own].is_none_or(|(time, _)| impact.deep_time < time) {
                        crowd.next[own] = Some((impact.deep_time, other));
                    }
                }
            }
        });
        self.solver.velocities = velocities;

        for own in 0..movers.len() {
            let (hull, travel) = (movers[own].hull, self.solver.velocities[own] * solids.dt);
            if self.crowded[own] || self.next[own].is_some() {
                let near = solids.near(solids.body(&movers[own]), hull.bounds().swept(travel));
                if let Some((impact, obstacle)) = first_impact(hull, travel, 0.0, near.iter())
                    && self.next[own].is_none_or(|(time, _)| impact.deep_time <= time)
                {
                    // Alone, it bounces off the solid exactly, and meets the other next tick.
                    if self.crowded[own] {
                        let gap = (obstacle.travel - travel).dot(impact.normal) * impact.time;
                        self.add_solid(
                            (own, &movers[own]),
                            obstacle,
                            impact.normal,
                            gap,
                            impact.time,
                            solids.dt,
                        );
                    }
                    continue;
                }
            }
            let Some((_, other)) = self.next[own] else { continue };
            let closing = travel - self.solver.velocities[other] * solids.dt;
            if let Some(impact) = hull.sweep(closing, movers[other].hull) {
                self.next[other].take_if(|(_, theirs)| *theirs == own);
                let gap = -closing.dot(impact.normal) * impact.time;
                self.add_pair(movers, solids, [own, other], impact.normal, gap, impact.time);
            }
        }
    }

    /// Visits the movers whose `bounds` meet, in spawn order and the younger of each two first.
    fn each_pair(
        &mut self,
        movers: &[MovingBody],
        solids: &Solids,
        bounds: impl Fn(usize) -> Bounds,
        mut found: impl FnMut(&mut Self, usize, usize),
    ) {
        let body = |index: u32| &solids.space.bodies[movers[index as usize].slot as usize];
        self.pairs.clear();
        let boxes = (0..movers.len()).map(|index| (bounds(index), body(index as u32).filter()));
        self.teams.pairs(boxes, |some| {
            let wanted = some.iter().filter(|&&[a, b]| solids.space.may_meet(body(a), body(b)));
            self.pairs.extend(wanted.map(|&[a, b]| pack(a.max(b), a.min(b))));
            limit_pairs(self.pairs.len(), MOST_PAIRS);
        });
        self.pairs.sort_unstable();
        for at in 0..self.pairs.len() {
            let pair = self.pairs[at];
            found(self, (pair >> 32) as usize, pair as u32 as usize);
        }
    }

    fn add_pair(
        &mut self,
        movers: &[MovingBody],
        solids: &Solids,
        pair: [usize; 2],
        normal: Vec2,
        gap: f32,
        time: f32,
    ) {
        for index in pair {
            let mover = &movers[index];
            if !std::mem::replace(&mut self.crowded[index], true) {
                for obstacle in
                    solids.near(solids.body(mover), mover.hull.bounds().grown(NEAR)).iter()
                {
                    if let Some((gap, normal)) = leaning(mover.hull, &obstacle.piece)
                        && obstacle.blocks(normal)
                        && gap >= -2.0 * mover.hull.slop()
                    {
                        self.add_solid(
                            (index, mover),
                            obstacle,
                            normal,
                            gap.max(0.0),
                            0.0,
                            solids.dt,
                        );
                    }
                }
            }
        }
        let [own, other] = pair.map(|index| &movers[index]);
        let [a, b] = [own, other].map(|mover| solids.body(mover));
        let (bounce, friction) = surface(a, b);
        let [own_then, other_then] = pair.map(|i| {
            movers[i]
                .hull
                .at(movers[i].hull.center + self.solver.velocities[i] * (solids.dt * time))
        });
        let (least, point) = (
            -gap.max(0.0) / solids.dt,
            own_then.piece().meeting_point(&other_then.piece(), normal),
        );
        let (body, support) = (pair[0], Support::Body(pair[1]));
        let constraint =
            Constraint { body, support, normal, least, friction, point, push: 0.0, drag: 0.0 };
        let speed = (-self.solver.relative(&constraint).dot(normal)).max(0.0);
        let resting = is_resting(speed, own.pull, normal, solids.dt)
            || is_resting(speed, other.pull, -normal, solids.dt);
        self.approaches.push(Approach {
            other: Some(other.slot),
            gap,
            time,
            speed,
            bounce: if resting { 0.0 } else { bounce },
        });
        self.constraints.push(constraint);
    }

    fn add_solid(
        &mut self,
        (body, mover): (usize, &MovingBody),
        obstacle: &Obstacle,
        normal: Vec2,
        gap: f32,
        time: f32,
        dt: f32,
    ) {
        let then = mover.hull.at(mover.hull.center + self.solver.velocities[body] * (dt * time));
        let (support, point) = (
            Support::Solid(obstacle.travel / dt),
            then.piece().meeting_point(&obstacle.piece, normal),
        );
        let (least, friction) = (-gap / dt, obstacle.friction);
        let constraint =
            Constraint { body, support, normal, least, friction, point, push: 0.0, drag: 0.0 };
        let speed = (-self.solver.relative(&constraint).dot(normal)).max(0.0);
        let bounce = if is_resting(speed, mover.pull, normal, dt) { 0.0 } else { obstacle.bounce };
        self.approaches.push(Approach { other: obstacle.slot, gap, time, speed, bounce });
        self.constraints.push(constraint);
    }

    /// Undoes overlaps by moving bodies without speeding them up, so that heaps do not explode.
    fn nudge_apart(&mut self, movers: &mut [MovingBody], dt: f32) {
        let overlap = |approach: &Approach| -approach.gap - 0.005;
        if self.approaches.iter().all(|approach| overlap(approach) < 0.005) {
            return;
        }
        let count = self.constraints.len();
        self.constraints.extend_from_within(..);
        for (constraint, approach) in self.constraints[count..].iter_mut().zip(&self.approaches) {
            let support = if let Support::Solid(_) = constraint.support {
                Support::Solid(Vec2::ZERO)
            } else {
                constraint.support
            };
            let least = overlap(approach).max(0.0) * NUDGE / dt;
            *constraint =
                Constraint { support, least, friction: 0.0, push: 0.0, drag: 0.0, ..*constraint };
        }
        self.solver.velocities.fill(Vec2::ZERO);
        self.solver.solve(&mut self.constraints[count..]);
        self.constraints.truncate(count);
        movers
            .iter_mut()
            .zip(&self.solver.velocities)
            .for_each(|(mover, nudge)| mover.drift += *nudge);
    }
}

/// The gap and the normal between two shapes that are near enough to lean on each other.
#[inline(always)]
fn leaning(own: Hull, other: &Piece) -> Option<(f32, Vec2)> {
    let own = own.piece();
    let gap = own.gap_to(other);
    (gap.distance <= NEAR && !own.only_corners_meet(other, 2.0 * own.slop()))
        .then_some((gap.distance, gap.normal))
}

fn reset<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}
