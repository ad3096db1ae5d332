//! The rules of meeting that rapier does not know: relations, grip, one-way platforms and seams.

use super::walls::{Fixture, LoadedWalls};
use super::{from_vector, rapier, slot_in};
use crate::collide::{Hull, Piece, Wall, WallShape};
use crate::geometry::Bounds;
use crate::physics::NEAR;
use crate::physics::solids::{Solids, surface};
use crate::{Body, Edge, Solidity, Vec2};

/// What a contact with a one-way platform remembers.
const UNDECIDED: u32 = 0;
const STANDING: u32 = 1;
const PASSING: u32 = 2;
/// How many pixels into the ground a body may be, and still only be sliding along it.
const GRAZE: f32 = 1.0;
/// How far off a surface a point must be to be surely on one side of it, in pixels.
const CLEAR: f32 = 0.02;

pub(super) struct Rules<'a> {
    /// With no rigid bodies among them.
    pub solids: &'a Solids<'a>,
    pub slots: &'a [Option<u32>],
    pub loaded: &'a LoadedWalls,
}

/// One of the two things that meet.
#[derive(Clone, Copy)]
enum Party<'a> {
    Body(&'a Body),
    Fixture(Fixture),
}

impl Party<'_> {
    fn is_one_way(self) -> bool {
        match self {
            Self::Body(body) => body.solidity == Solidity::OneWay,
            Self::Fixture(fixture) => matches!(fixture, Fixture::OneWay),
        }
    }
}

type End = (Option<rapier::RigidBodyHandle>, rapier::ColliderHandle);

impl Rules<'_> {
    /// The body that moves freely and what it meets, and whether that is rapier's order reversed.
    fn parties(&self, ends: [End; 2]) -> Option<(&Body, Party<'_>, bool)> {
        let [first, second] = ends.map(|(body, collider)| match slot_in(self.slots, body) {
            Some(slot) => Some(Party::Body(&self.solids.space.bodies[slot as usize])),
            None => self.loaded.fixture(collider).map(Party::Fixture),
        });
        match (first?, second?) {
            (Party::Body(body), other) if !body.solidity.is_fixed() => Some((body, other, false)),
            (other, Party::Body(body)) => Some((body, other, true)),
            _ => None,
        }
    }

    /// Whether any piece of a wall or a solid that a body meets in an area passes a test. The test
    /// is also told whether the piece is one-way.
    fn any_piece(&self, body: &Body, area: Bounds, test: impl Fn(&Piece, bool) -> bool) -> bool {
        let (Solids { space, walls, partition, .. }, mut passes) = (self.solids, false);
        if let Some(walls) = walls {
            let visit =
                &mut |it: WallShape| passes = passes || test(it.piece, it.wall == Wall::OneWay);
            walls.each_drawn_wall(area, visit);
        }
        let solids = partition.search(area).into_items().map(|slot| &space.bodies[slot as usize]);
        passes
            || solids.filter(|solid| space.may_meet(body, solid)).any(|solid| {
                let mut pieces = solid.pieces_near(solid.was_at, area);
                pieces.any(|piece| test(&piece, solid.solidity == Solidity::OneWay))
            })
    }

    /// Whether a contact is with a side or a corner that the next piece of ground covers. A body that
    /// slides over that seam would trip on it.
    fn is_at_seam(&self, body: &Body, point: Vec2, normal: Vec2, is_one_way: bool) -> bool {
        let is_buried = |side: f32, height: f32| {
            let probe =
                Hull::point(point + normal.perpendicular() * (side * NEAR) + normal * height);
            self.any_piece(body, probe.bounds(), |piece, one_way| {
                (is_one_way || !one_way) && probe.piece().gap_to(piece).distance <= 0.0
            })
        };
        match [-1.0, 1.0].map(|side| is_buried(side, CLEAR)) {
            [false, false] => false,
            [true, true] => true,
            // At the foot of a wall, the surface goes on beside the floor that covers the rest.
            [is_first, _] => !is_buried(if is_first { 1.0 } else { -1.0 }, -CLEAR),
        }
    }

    /// Whether a body that goes by `travel` runs into the ground, and not just along it.
    fn runs_aground(&self, body: &Body, travel: Vec2, may_be_one_way: bool) -> bool {
        let depth = GRAZE.min(body.size.x.min(body.size.y) / 4.0);
        body.pieces().any(|own| {
            self.any_piece(body, own.bounds().swept(travel), |piece, one_way| {
                let impact = own.sweep_to_depth(travel, piece, depth);
                one_way == may_be_one_way && impact.is_some_and(|it| !one_way || it.normal.y < -0.5)
            })
        })
    }
}

impl rapier::PhysicsHooks for Rules<'_> {
    fn filter_contact_pair(&self, pair: &rapier::PairFilterContext) -> Option<rapier::SolverFlags> {
        let ends = [(pair.rigid_body1, pair.collider1), (pair.rigid_body2, pair.collider2)];
        let (body, other, reversed) = self.parties(ends)?;
        // Rapier also asks before it cuts a fast body's move short, and only then has that body a
        // next position. It would do so at every seam, and under a one-way platform.
        let own = &pair.bodies[ends[usize::from(reversed)].0?];
        let travel = from_vector(own.next_position().translation - own.translation());
        let is_stopped = || {
            let is_whirling = !body.is_round() && (own.angvel() * self.solids.dt).abs() > 0.2;
            travel == Vec2::ZERO
                || (is_whirling && !other.is_one_way())
                || self.runs_aground(body, travel, other.is_one_way())
        };
        let meets = match other {
            Party::Body(other) => {
                self.solids.space.may_meet(body, other)
                    && (!other.solidity.is_fixed() || other.travel() != Vec2::ZERO || is_stopped())
            }
            Party::Fixture(Fixture::Edge) => matches!(body.edge, Edge::Stop | Edge::Bounce),
            Party::Fixture(Fixture::Wall | Fixture::OneWay) => is_stopped(),
        };
        meets.then(rapier::SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut rapier::ContactModificationContext) {
        let ends = [(pair.rigid_body1, pair.collider1), (pair.rigid_body2, pair.collider2)];
        let (Some((body, other, reversed)), Some(contact)) = (self.parties(ends), pair.rigid_mut())
        else {
            return;
        };
        // From the other toward the body.
        let normal = from_vector(*contact.normal) * if reversed { 1.0 } else { -1.0 };
        let mut is_walking = body.as_walker().is_some();
        let is_ground = match other {
            Party::Body(other) => {
                *contact.friction = surface(body, other).1;
                is_walking |= other.as_walker().is_some();
                other.solidity.is_fixed()
            }
            Party::Fixture(Fixture::Edge) => {
                *contact.restitution =
                    if body.edge == Edge::Bounce { 1.0 } else { *contact.restitution };
                false
            }
            Party::Fixture(Fixture::Wall | Fixture::OneWay) => true,
        };
        let mut holds = !is_ground
            || contact.solver_contacts.iter().any(|point| {
                let on_ground = from_vector(if reversed { point.anchor1 } else { point.anchor2 });
                point.dist < -GRAZE || !self.is_at_seam(body, on_ground, normal, other.is_one_way())
            });
        if is_walking {
            // Or a walker would drag the ground along, where feet push it back.
            *contact.friction = 0.0;
        }
        if other.is_one_way() {
            let is_deep = contact.solver_contacts.iter().any(|point| point.dist < -NEAR);
            *contact.user_data = match *contact.user_data {
                _ if contact.solver_contacts.is_empty() => UNDECIDED,
                PASSING if is_deep => PASSING,
                _ if normal.y < -0.5 => STANDING,
                _ => PASSING,
            };
            holds &= *contact.user_data == STANDING;
        }
        if !holds {
            contact.solver_contacts.clear();
        }
    }
}
