//! Actions set a body's position outright. This follows such moves, so that walls stop them too.

use super::Space;
use super::solids::{Obstacle, Solids};
use crate::collide::{FEW_SEARCHES, Partition, Walls};
use crate::{Solidity, Vec2};

/// The working memory for one tick's actions.
#[derive(Default)]
pub(crate) struct ActionMoves {
    /// Whether the code that is running moves bodies, rather than placing them.
    pub is_on: bool,
    /// The slot of each dynamic body that it has had, where that was, and whether it had teleported.
    starts: Vec<(usize, Vec2, bool)>,
    /// The solids, where they were as the tick began, and how many moves have been tried on them.
    solids: Partition,
    moves: usize,
}

impl Space {
    /// Notes where a body is, if it is about to be lent to an action.
    #[inline]
    pub fn note_steered(&mut self, index: usize) {
        let (body, ActionMoves { is_on, starts, .. }) =
            (&mut self.bodies[index], &mut *self.steering);
        let is_new = || starts.last().is_none_or(|last| last.0 != index);
        if *is_on && body.solidity == Solidity::Dynamic && is_new() {
            starts.push((index, body.position, std::mem::take(&mut body.teleported)));
        }
    }

    /// Cuts short the moves that have been made since the last call, at the walls in their way.
    #[inline]
    pub fn stop_at_walls(&mut self, walls: Option<&dyn Walls>, dt: f32) {
        while let Some((index, from, had_teleported)) = self.steering.starts.pop() {
            self.restore_id();
            let body = &self.bodies[index];
            let is_dynamic = self.states[index].solidity(body) == Solidity::Dynamic;
            let has_moved = body.position != from && (body.position - from).is_finite();
            if is_dynamic && has_moved && !body.teleported {
                self.bodies[index].position = self.reach(index, from, walls, dt);
                self.note_changed(index);
            }
            self.bodies[index].teleported |= had_teleported;
        }
    }

    pub fn end_steering(&mut self) {
        (self.steering.is_on, self.steering.moves) = (false, 0);
    }

    fn reach(&mut self, index: usize, from: Vec2, walls: Option<&dyn Walls>, dt: f32) -> Vec2 {
        if self.steering.moves == 0 {
            (0..self.bodies.len()).for_each(|index| _ = self.begin(index));
            let fixed = (0..).zip(&self.bodies).filter(|(_, body)| body.solidity.is_fixed());
            self.steering
                .solids
                .fill(fixed.map(|(at, it)| (at, it.outer().at(it.was_at).bounds())));
        } else if self.steering.moves == FEW_SEARCHES {
            self.steering.solids.sort();
        }
        self.steering.moves += 1;
        // The world's edges act later, each in its own way.
        let stops = |obstacle: &Obstacle| match obstacle.slot.map(|slot| slot as usize) {
            Some(at) => self.states[at].is_active() && self.bodies[at].solidity.is_fixed(),
            None => obstacle.cell.is_some(),
        };
        let solids = Solids { space: self, walls, partition: &self.steering.solids, dt };
        solids.reach(&self.bodies[index], from, stops)
    }
}
