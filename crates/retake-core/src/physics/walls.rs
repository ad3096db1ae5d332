//! Bodies against the walls of the scene's map.

use super::contacts::Hit;
use super::solids::{Mover, Obstacle, Solids};
use super::{Hull, Sides};
use crate::geometry::Bounds;
use crate::map::{Cell, Map, Piece, Wall, WallHit};
use crate::world::{Hook, Stage};
use crate::{Body, Solidity, Vec2, World};

/// A body's meeting with a wall.
#[derive(Clone, Copy)]
pub(super) struct Knock {
    slot: u32,
    /// As a share of the tick.
    time: f32,
    hit: WallHit,
}

#[derive(Default)]
pub(super) struct WallContacts {
    /// What dynamic bodies ran into as they moved, in order of slot.
    pub knocks: Vec<Knock>,
    /// The meetings that are new in this tick, and yet to be told.
    begun: Vec<Knock>,
    /// Each slot that met another actor on its way, and when.
    rivals: Vec<(u32, f32)>,
}

impl Knock {
    pub fn new(
        (slot, own): (u32, Hull),
        (cell, wall): (Cell, Hull),
        time: f32,
        normal: Vec2,
    ) -> Self {
        Self { slot, time, hit: WallHit { cell, point: own.meeting_point(wall, normal), normal } }
    }
}

impl Solids<'_> {
    /// Adds the walls within `area` to what could stop a body.
    #[inline]
    pub fn add_walls(&self, body: &Body, area: Bounds, found: &mut Vec<Obstacle>) {
        let Some(map) = self.stage.map.as_ref().filter(|map| map.stops(body.mask)) else { return };
        map.each_wall(area, |Piece { cell, hull, wall }| {
            found.push(Obstacle {
                slot: None,
                cell: Some(cell),
                hull,
                travel: Vec2::ZERO,
                one_way: wall == Wall::OneWay,
                bounce: body.bounce.max(0.0),
                friction: body.friction.max(0.0),
            });
        });
    }
}

impl WallContacts {
    /// Notes which sides of each body are against walls, once everything has moved.
    pub fn find(&mut self, stage: &mut Stage, tangible: &[u32], movers: &[Mover]) {
        let Stage { map: Some(map), slots, bodies, .. } = stage else { return };
        let mut knocks = self.knocks.drain(..).peekable();
        for mover in movers {
            let (slot, body) = (&mut slots[mover.slot as usize], &mut bodies[mover.slot as usize]);
            let mut told = std::mem::take(&mut slot.walled);
            let mut meet = |knock: Knock| {
                if !told.has(Sides::facing(knock.hit.normal)) {
                    told.add(Sides::facing(knock.hit.normal));
                    self.begun.push(knock);
                }
            };
            std::iter::from_fn(|| knocks.next_if(|knock| knock.slot == mover.slot))
                .for_each(&mut meet);
            if map.stops(body.mask) {
                each_lean(map, mover.slot, body.hull(), |knock| {
                    slot.walled.add(Sides::facing(knock.hit.normal));
                    body.sides.add(Sides::facing(knock.hit.normal));
                    meet(knock);
                });
            }
        }
        for &index in tangible {
            let (slot, body) = (&mut slots[index as usize], &bodies[index as usize]);
            if slot.may_have(Hook::TouchWall)
                && slot.solidity(body) == Solidity::Sensor
                && map.stops(body.mask)
            {
                let (entry, inside) = pass_through(map, index, body);
                self.begun.extend(entry.filter(|_| !slot.walled.has(Sides::BELOW)));
                // A sensor has no sides, so one stands for them all.
                slot.walled = if inside { Sides::BELOW } else { Sides::default() };
            }
        }
    }

    /// Tells those that met a wall before any actor, so that a bullet can end before it hits what
    /// is behind the wall.
    pub fn report_first(&mut self, world: &mut World, hits: &[Hit]) {
        if self.begun.is_empty() {
            return;
        }
        self.rivals.clear();
        self.rivals
            .extend(hits.iter().flat_map(|hit| [(hit.slot, hit.time), (hit.other, hit.time)]));
        self.rivals.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let is_first = |knock: &mut Knock| {
            let earliest =
                self.rivals.get(self.rivals.partition_point(|rival| rival.0 < knock.slot));
            earliest.is_none_or(|&(slot, time)| slot != knock.slot || time > knock.time)
        };
        self.begun.extract_if(.., is_first).for_each(|knock| tell(world, knock));
    }

    pub fn report_rest(&mut self, world: &mut World) {
        self.begun.drain(..).for_each(|knock| tell(world, knock));
    }
}

fn tell(world: &mut World, Knock { slot, hit, .. }: Knock) {
    let index = slot as usize;
    if world.stage.slots[index].is_active() {
        world.lend_for(index, Hook::TouchWall, |actor, body, world| {
            actor.touch_wall(body, hit, world)
        });
    }
}

/// Visits the walls that a dynamic body is resting against.
fn each_lean(map: &Map, slot: u32, own: Hull, mut visit: impl FnMut(Knock)) {
    map.each_wall(own.bounds().grown(2.0 * own.slop()), |Piece { cell, hull, wall }| {
        let (gap, slop) = (own.gap_to(hull), 2.0 * own.slop().max(hull.slop()));
        let holds = wall == Wall::Solid || Sides::facing(gap.normal).has(Sides::BELOW);
        if holds && gap.distance.abs() <= slop && !own.only_corners_meet(hull, slop) {
            visit(Knock::new((slot, own), (cell, hull), 1.0, gap.normal));
        }
    });
}

/// Where a sensor was first in a solid wall in this tick, and whether it has ended up in one.
fn pass_through(map: &Map, slot: u32, body: &Body) -> (Option<Knock>, bool) {
    let (start, travel) = (body.hull().at(body.was_at), body.travel());
    let (mut first, mut inside) = (None::<(f32, Knock)>, false);
    map.each_wall(start.bounds().swept(travel), |Piece { cell, hull, wall }| {
        if wall != Wall::Solid {
            return;
        }
        let (gap, slop) = (start.gap_to(hull), start.slop().max(hull.slop()));
        inside |= body.hull().gap_to(hull).distance < -slop;
        let entry = match gap.distance < -slop {
            true => Some((gap.distance, 0.0, gap.normal)),
            false => start.sweep(travel, hull).map(|it| (it.deep_time, it.time, it.normal)),
        };
        if let Some((rank, time, normal)) = entry
            && first.is_none_or(|(best, _)| rank < best)
        {
            let own = start.at(start.center + travel * time);
            first = Some((rank, Knock::new((slot, own), (cell, hull), time, normal)));
        }
    });
    (first.map(|(_, knock)| knock), inside)
}
