//! Reading what rigid bodies touch from rapier's contacts.

use super::walls::Fixture;
use super::{Engine, Space, from_vector, rapier, twins::Role};
use crate::collide::{Hull, Sides, WallHit, Walls};
use crate::geometry::Bounds;
use crate::physics::{Events, NEAR, WallContact, contacts::Hit};
use crate::scratch::spare_list;
use crate::{Solidity, Vec2};

/// Bodies that do not press on each other touch if they are within this many pixels.
const TOUCHING: f32 = 0.1;

impl Engine {
    /// Adds the `pairs` that touch, and notes each rigid body's sides. The bodies must still be as
    /// they were before the step, which is when rapier found its contacts.
    pub(super) fn report(
        &mut self,
        space: &mut Space,
        walls: Option<&dyn Walls>,
        dt: f32,
        pairs: &mut Vec<[u32; 2]>,
        events: &mut Events,
    ) {
        for twin in self.twins.iter_mut().filter(|twin| twin.role == Role::Rigid) {
            twin.told = std::mem::take(&mut space.states[twin.slot as usize].walled);
        }
        // The pairs with a polygon in them, which may be found for each of its pieces.
        let mut repeated = spare_list!([u32; 2]);
        let (sets, work) = (&self.sets, &*self.work);
        for pair in sets.narrow_phase.contact_pairs() {
            for manifold in pair.manifolds().iter().filter(|it| !it.data.solver_contacts.is_empty())
            {
                let data = &manifold.data;
                let is_rigid =
                    |slot: &u32| space.bodies[*slot as usize].solidity == Solidity::Rigid;
                // The normal is from the other toward the rigid body.
                let (slot, other, fixture, normal) =
                    match [data.rigid_body1, data.rigid_body2].map(|it| work.slot_of(it)) {
                        [Some(slot), other] if is_rigid(&slot) => {
                            (slot, other, pair.collider2, -from_vector(data.normal))
                        }
                        [other, Some(slot)] if is_rigid(&slot) => {
                            (slot, other, pair.collider1, from_vector(data.normal))
                        }
                        _ => continue,
                    };
                let touched = other.is_none_or(|other| space.contacts.has([slot, other]));
                if !self.is_touching(manifold, touched, dt) {
                    continue;
                }
                let side = Sides::facing(normal);
                space.bodies[slot as usize].sides.add(side);
                let point = || {
                    let ends = data.solver_contacts.iter().map(|contact| {
                        let (a, b) = data.solver_contact_world_points(contact, &sets.bodies);
                        from_vector(if other.is_none() && data.rigid_body1.is_none() {
                            a
                        } else {
                            b
                        })
                    });
                    ends.sum::<Vec2>() / data.solver_contacts.len() as f32
                };

                let Some(other) = other else {
                    let Some(Fixture::Wall | Fixture::OneWay) = self.walls.fixture(fixture) else {
                        continue;
                    };
                    space.states[slot as usize].walled.add(side);
                    let place = work.twin_of_slot[slot as usize].expect("a rigid body has a twin");
                    let told = &mut self.twins[place as usize].told;
                    if !told.has(side) {
                        told.add(side);
                        let center = space.bodies[slot as usize].position;
                        events.later_walls.extend(wall_contact(
                            walls,
                            (slot, center),
                            point(),
                            normal,
                        ));
                    }
                    continue;
                };
                let [own, theirs] = [slot, other].map(|slot| &space.bodies[slot as usize]);
                if theirs.solidity == Solidity::Dynamic {
                    continue;
                }
                if !touched {
                    let point = point();
                    let theirs = match theirs.solidity.is_fixed() {
                        true => theirs.velocity_at(point) - theirs.velocity + theirs.travel() / dt,
                        false => theirs.velocity_at(point),
                    };
                    let closing = theirs - own.velocity_at(point);
                    let speed = closing.dot(normal).max(0.0);
                    events.hits.push(Hit { slot, other, time: 0.0, normal, point, speed });
                }
                let is_whole = own.outline().is_none() && theirs.outline().is_none();
                (if is_whole { &mut *pairs } else { &mut *repeated })
                    .push([slot.min(other), slot.max(other)]);
                if theirs.solidity == Solidity::Rigid {
                    space.bodies[other as usize].sides.add(Sides::facing(-normal));
                }
            }
        }
        repeated.sort_unstable();
        repeated.dedup();
        pairs.append(&mut repeated);
    }

    /// Rapier lists contacts that are only near, too. Those that `touched` before count while they
    /// stay so, since bodies in a heap tremble a little.
    #[inline]
    fn is_touching(&self, manifold: &rapier::ContactManifold, touched: bool, dt: f32) -> bool {
        let data = &manifold.data;
        let velocity = |handle: Option<rapier::RigidBodyHandle>| {
            handle.map_or(Vec2::ZERO, |handle| from_vector(self.sets.bodies[handle].linvel()))
        };
        let is_leaving = || {
            let parting = velocity(data.rigid_body2) - velocity(data.rigid_body1);
            parting.dot(from_vector(data.normal)) * dt > NEAR
        };
        manifold.points.iter().any(|point| point.data.impulse > 0.0)
            || (touched || data.solver_contacts.iter().any(|it| it.dist <= TOUCHING))
                && !is_leaving()
    }
}

/// With the cell of the wall that is at a point.
fn wall_contact(
    walls: Option<&dyn Walls>,
    (slot, center): (u32, Vec2),
    point: Vec2,
    normal: Vec2,
) -> Option<WallContact> {
    // At the very edge of a cell, it is the one on the body's side.
    let across = normal.perpendicular();
    let inward = across * (center - point).dot(across).clamp(-NEAR, NEAR) - normal * TOUCHING;
    let (inside, mut nearest) = (Hull::point(point + inward).piece(), None);
    walls?.each_drawn_wall(
        Bounds::around(inside.center(), Vec2::ONE * (2.0 * NEAR)),
        &mut |shape| {
            let distance = inside.gap_to(shape.piece).distance;
            if nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, shape.cell));
            }
        },
    );
    Some(WallContact { slot, time: 0.0, hit: WallHit { cell: nearest?.1, point, normal } })
}
