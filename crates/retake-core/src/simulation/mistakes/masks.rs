//! Bodies that overlap, and that their groups keep apart by an oversight.
//!
//! Keeping bodies apart is what groups are for, so only two cases count: a body that has had nothing to
//! meet names the other's group and is refused, or a sensor lies waiting that nothing which moves can touch.

use super::{can_fall, warn, watched};
use crate::world::ActorRef;
use crate::{AnyKind, Body, Solidity, Vec2, View};
use std::any::TypeId;

/// Ticks from one look to the next.
const PERIOD: u64 = 4;
const MOST_FILTERS: usize = 64;
/// Of the bodies that overlap one, only so many are looked at.
const MOST_OVERLAPS: usize = 16;

/// A body's groups and its mask.
type Filter = [u32; 2];

#[derive(PartialEq)]
struct Seen {
    filter: Filter,
    actor_type: TypeId,
    moved: bool,
}

/// Those that have been seen in this scene.
#[derive(Default)]
pub(super) struct Filters(Vec<Seen>);

fn filter(body: &Body) -> Filter {
    [body.groups, body.mask]
}

fn meet([groups, mask]: Filter, [other_groups, other_mask]: Filter) -> bool {
    groups & other_mask != 0 && other_groups & mask != 0
}

/// A body in no group, or with an empty mask, has been switched off on purpose.
fn takes_part(actor: &ActorRef) -> bool {
    actor.body.solidity != Solidity::Ghost && !filter(actor.body).contains(&0)
}

fn moves(actor: ActorRef) -> bool {
    let Body { position, was_at, velocity, .. } = *actor.body;
    can_fall(actor) || position != was_at || velocity != Vec2::ZERO
}

impl Filters {
    pub fn note(&mut self, view: &View) {
        for actor in watched(view).filter(takes_part) {
            let (actor_type, moved) = (actor.kind.type_id, moves(actor));
            let seen = Seen { filter: filter(actor.body), actor_type, moved };
            if self.0.len() < MOST_FILTERS && !self.0.contains(&seen) {
                self.0.push(seen);
            }
        }
    }

    pub fn check(&mut self, view: &View) {
        if !view.stage.clock.ticks.is_multiple_of(PERIOD) {
            return;
        }
        self.note(view);
        // Of two that are kept apart, one at least has a mask.
        for own in watched(view).filter(takes_part).filter(|it| it.body.mask != u32::MAX) {
            let overlapping = view.within::<AnyKind>(own.body.bounds()).take(MOST_OVERLAPS);
            for other in overlapping.flat_map(|body| view.stage.find(body.id())).filter(takes_part)
            {
                if self.is_oversight(view, own, other) {
                    let [own_bits, other_bits] = [own, other].map(|it| {
                        format!("groups {:#b} and mask {:#b}", it.body.groups, it.body.mask)
                    });
                    let advice = format!(
                        "overlaps `{}`, but their masks keep them apart: it has {own_bits}, and \
                         the other {other_bits}. Each one's mask must have a group of the other",
                        (other.kind.name)()
                    );
                    warn(view, own, &advice.replace(&format!("{:#b}", u32::MAX), "all"));
                }
            }
        }
    }

    fn is_oversight(&self, view: &View, own: ActorRef, other: ActorRef) -> bool {
        let (a, b) = (own.body, other.body);
        let is_refused =
            a.mask & b.groups != 0 && !self.0.iter().any(|seen| meet(seen.filter, filter(a)));
        let is_out_of_reach = |sensor: ActorRef| {
            sensor.body.solidity == Solidity::Sensor
                && !moves(sensor)
                && !self.0.iter().any(|seen| seen.moved && meet(seen.filter, filter(sensor.body)))
        };
        let never_touch = a.id == b.id
            || a.solidity.is_fixed() && b.solidity.is_fixed()
            || view.stage.space.hierarchy.are_related(a.id(), b.id());
        // As a ship with a shield does, it changes its mask on purpose.
        let switches = |actor: ActorRef| {
            let mut of_type = self.0.iter().filter(|seen| seen.actor_type == actor.kind.type_id);
            of_type.any(|seen| {
                seen.filter[0] == actor.body.groups && seen.filter[1] != actor.body.mask
            })
        };
        let is_meant = never_touch || switches(own) || switches(other);
        let is_kept_apart = !meet(filter(a), filter(b));
        is_kept_apart && !is_meant && (is_refused || is_out_of_reach(own) || is_out_of_reach(other))
    }
}
