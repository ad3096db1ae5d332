//! Bodies against the walls of the scene's map.

use super::dynamic::Walking;
use super::solids::MovingBody;
use super::{Events, Space};
use crate::collide::{Hull, Piece, Sides, Wall, WallHit, WallShape, Walls};
use crate::geometry::Cell;
use crate::{Body, Solidity, Vec2};

/// A body's meeting with a wall.
#[derive(Clone, Copy)]
pub(crate) struct WallContact {
    pub slot: u32,
    /// As a share of the tick.
    pub(super) time: f32,
    pub hit: WallHit,
}

#[derive(Default)]
pub(super) struct WallFinder {
    /// What dynamic bodies ran into as they moved, in order of slot.
    pub impacts: Vec<WallContact>,
    /// Each slot that met another actor on its way, and when.
    hit_times: Vec<(u32, f32)>,
}

impl WallContact {
    pub(super) fn new(
        (slot, own): (u32, Hull),
        (cell, wall): (Cell, &Piece),
        time: f32,
        normal: Vec2,
    ) -> Self {
        let point = own.piece().meeting_point(wall, normal);
        Self { slot, time, hit: WallHit { cell, point, normal } }
    }
}

impl WallFinder {
    /// Notes which sides of each body are against walls, and which walls are new to it, once
    /// everything has moved.
    pub fn find(
        &mut self,
        Space { states, bodies, .. }: &mut Space,
        walls: &dyn Walls,
        tangible: &[u32],
        (movers, walkers): (&[MovingBody], &[Walking]),
        Events { first_walls, later_walls: begun, hits, .. }: &mut Events,
    ) {
        let mut impacts = self.impacts.drain(..).peekable();
        let mut walkers = walkers.iter().peekable();
        for (index, mover @ &MovingBody { slot, .. }) in movers.iter().enumerate() {
            let (state, body) = (&mut states[slot as usize], &mut bodies[slot as usize]);
            let walking = walkers.next_if(|walking| walking.mover == index);
            let side_of =
                |it: &WallContact| mover.side_of(walking.map(|it| &it.walker), it.hit.normal);
            let mut told = std::mem::take(&mut state.walled);
            let mut meet = |contact: WallContact| {
                if !told.has(side_of(&contact)) {
                    told.add(side_of(&contact));
                    begun.push(contact);
                }
            };
            std::iter::from_fn(|| impacts.next_if(|it| it.slot == slot)).for_each(&mut meet);
            // A walker has found its own ground.
            let own_ground = walking.filter(|_| mover.falls());
            if body.mask != 0 {
                each_resting(walls, slot, body.hull(), |contact| {
                    if own_ground.is_none() || !side_of(&contact).has(Sides::BELOW) {
                        state.walled.add(side_of(&contact));
                        body.sides.add(side_of(&contact));
                        meet(contact);
                    }
                });
            }
            if own_ground.is_some_and(|it| it.walker.ground.is_some() && it.on.is_none()) {
                state.walled.add(Sides::BELOW);
            }
        }
        for &slot in tangible {
            let (state, body) = (&mut states[slot as usize], &bodies[slot as usize]);
            if state.reports_walls && state.solidity(body) == Solidity::Sensor && body.mask != 0 {
                let (entry, inside) = pass_through(walls, slot, body);
                begun.extend(entry.filter(|_| !state.walled.has(Sides::BELOW)));
                // A sensor has no sides, so one stands for them all.
                state.walled = if inside { Sides::BELOW } else { Sides::default() };
            }
        }

        if !begun.is_empty() {
            let times = &mut self.hit_times;
            times.clear();
            times.extend(hits.iter().flat_map(|hit| [(hit.slot, hit.time), (hit.other, hit.time)]));
            times.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            first_walls.extend(begun.extract_if(.., |contact| {
                let earliest = times.get(times.partition_point(|hit| hit.0 < contact.slot));
                earliest.is_none_or(|&(slot, time)| slot != contact.slot || time > contact.time)
            }));
        }
    }
}

/// Visits the walls that a dynamic body is resting against.
fn each_resting(walls: &dyn Walls, slot: u32, own: Hull, mut visit: impl FnMut(WallContact)) {
    walls.each_wall(
        own.bounds().grown(2.0 * own.slop()),
        &mut |WallShape { cell, piece, wall }| {
            let (gap, slop) = (own.piece().gap_to(piece), 2.0 * own.slop().max(piece.slop()));
            let holds = wall == Wall::Solid || Sides::facing(gap.normal).has(Sides::BELOW);
            if holds && gap.distance.abs() <= slop && !own.piece().only_corners_meet(piece, slop) {
                visit(WallContact::new((slot, own), (cell, piece), 1.0, gap.normal));
            }
        },
    );
}

/// Where a sensor was first in a solid wall in this tick, and whether it has ended up in one.
fn pass_through(walls: &dyn Walls, slot: u32, body: &Body) -> (Option<WallContact>, bool) {
    let (mut first, mut inside, travel) = (None::<(f32, WallContact)>, false, body.travel());
    let mut pass = |start: &Piece, end: &Piece| {
        walls.each_wall(start.bounds().swept(travel), &mut |WallShape { cell, piece, wall }| {
            if wall != Wall::Solid {
                return;
            }
            let (gap, slop) = (start.gap_to(piece), start.slop().max(piece.slop()));
            inside |= end.gap_to(piece).distance < -slop;
            let entry = match gap.distance < -slop {
                true => Some((gap.distance, 0.0, gap.normal)),
                false => start.sweep(travel, piece).map(|it| (it.deep_time, it.time, it.normal)),
            };
            if let Some((rank, time, normal)) = entry
                && first.is_none_or(|(best, _)| rank < best)
            {
                let point = start.moved(travel * time).meeting_point(piece, normal);
                first =
                    Some((rank, WallContact { slot, time, hit: WallHit { cell, point, normal } }));
            }
        });
    };
    match body.is_turning() {
        true => body.pieces().for_each(|end| pass(&end.moved(-travel), &end)),
        false => pass(&body.hull().at(body.was_at).piece(), &body.hull().piece()),
    }
    (first.map(|(_, contact)| contact), inside)
}
