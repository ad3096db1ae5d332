//! Actions set a body's position outright. This follows such moves, so that walls stop them too.

use super::Partition;
use super::partition::FEW_SEEKERS;
use super::solids::{Obstacle, Solids};
use crate::world::Stage;
use crate::{Solidity, Vec2};

/// The working memory for one tick's actions.
#[derive(Default)]
pub(crate) struct Steering {
    /// Whether the code that is running moves bodies, rather than placing them.
    pub is_on: bool,
    /// The slot of each dynamic body that it has had, where that was, and whether it had teleported.
    starts: Vec<(usize, Vec2, bool)>,
    /// The solids, where they were as the tick began, and how many moves have been tried on them.
    solids: Partition,
    moves: usize,
}

impl Stage {
    /// Notes where a body is, before an action may move it.
    #[inline]
    pub fn note_steered(&mut self, index: usize) {
        let (body, starts) = (&mut self.bodies[index], &mut self.steering.starts);
        if body.solidity == Solidity::Dynamic && starts.last().is_none_or(|last| last.0 != index) {
            starts.push((index, body.position, std::mem::take(&mut body.teleported)));
        }
    }

    /// Cuts short the moves that have been made since the last call, at the walls in their way.
    #[inline]
    pub fn stop_at_walls(&mut self, dt: f32) {
        while let Some((index, from, had_teleported)) = self.steering.starts.pop() {
            self.restore_id();
            let body = &self.bodies[index];
            let is_dynamic = self.slots[index].solidity(body) == Solidity::Dynamic;
            let has_moved = body.position != from && (body.position - from).is_finite();
            if is_dynamic && has_moved && !body.teleported {
                self.bodies[index].position = self.reach(index, from, dt);
                self.finder.note_moved(index);
            }
            self.bodies[index].teleported |= had_teleported;
        }
    }

    pub fn end_steering(&mut self) {
        (self.steering.is_on, self.steering.moves) = (false, 0);
    }

    fn reach(&mut self, index: usize, from: Vec2, dt: f32) -> Vec2 {
        let Self { slots, bodies, steering, round, .. } = self;
        if steering.moves == 0 {
            let all = slots.iter_mut().zip(bodies).zip(0..);
            let fixed = all.filter(|((_, body), _)| body.solidity.is_fixed());
            steering.solids.fill(fixed.map(|((slot, body), index)| {
                slot.begin(body, *round);
                (index, body.hull().at(body.was_at).bounds())
            }));
        } else if steering.moves == FEW_SEEKERS {
            steering.solids.sort();
        }
        steering.moves += 1;
        // The world's edges act later, each in its own way.
        let stops = |obstacle: &Obstacle| match obstacle.slot.map(|it| self.entry(it as usize)) {
            Some(solid) => solid.is_active() && solid.body.solidity.is_fixed(),
            None => obstacle.cell.is_some(),
        };
        let solids = Solids { stage: self, partition: &self.steering.solids, dt };
        solids.reach(&self.bodies[index], from, stops)
    }
}
