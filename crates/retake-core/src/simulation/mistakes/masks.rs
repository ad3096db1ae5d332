//! Bodies that overlap, and that their groups keep apart by an oversight.
//!
//! Keeping bodies apart is what groups are for, so only two cases count: one body names the other's
//! group and is refused, or a sensor lies waiting that nothing which moves could ever touch.

use super::{can_fall, warn, watched};
use crate::world::ActorRef;
use crate::{AnyKind, Body, Solidity, View};

/// Ticks from one look to the next.
const PERIOD: u64 = 4;
const MOST_MOVERS: usize = 64;
/// Of the bodies that overlap one, only so many are looked at.
const MOST_OVERLAPS: usize = 16;

/// A body's groups and its mask.
type Filter = [u32; 2];

/// The filters of all that has moved in this scene.
#[derive(Default)]
pub(super) struct Movers(Vec<Filter>);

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
    can_fall(actor) || actor.body.position != actor.body.was_at
}

impl Movers {
    pub fn check(&mut self, view: &View) {
        if !view.stage.clock.ticks.is_multiple_of(PERIOD) {
            return;
        }
        for actor in watched(view).filter(takes_part).filter(|&actor| moves(actor)) {
            if self.0.len() < MOST_MOVERS && !self.0.contains(&filter(actor.body)) {
                self.0.push(filter(actor.body));
            }
        }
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
        // A mask with most bits set says what to leave out, and asks for nothing.
        let is_refused = a.mask.count_ones() <= 16 && a.mask & b.groups != 0;
        let is_out_of_reach = |sensor: ActorRef| {
            sensor.body.solidity == Solidity::Sensor
                && !moves(sensor)
                && !self.0.iter().any(|&mover| meet(mover, filter(sensor.body)))
        };
        let never_touch = a.id == b.id
            || a.solidity.is_fixed() && b.solidity.is_fixed()
            || view.stage.space.hierarchy.are_related(a.id(), b.id());
        !never_touch
            && !meet(filter(a), filter(b))
            && (is_refused || is_out_of_reach(own) || is_out_of_reach(other))
    }
}
