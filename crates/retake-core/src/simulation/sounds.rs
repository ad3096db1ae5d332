//! Tying sounds to their actions, in whichever scene those are.

use super::Simulation;
use crate::sound::{Cues, Standing};
use crate::{Handle, View};

impl Simulation {
    /// Settles what is heard until the next tick.
    pub(super) fn settle_sounds(&mut self) {
        let View { stage, globals, .. } = &mut self.world.view;
        // The scene that cancelled these could not reach the actions of another.
        for handle in globals.audio.cancelled().map(Handle) {
            stage.actions.cancel(handle);
            self.beneath.iter_mut().for_each(|(_, stage)| _ = stage.actions.cancel(handle));
        }
        globals.audio.follow_actions(&|handle| {
            let covered = self.beneath.iter().map(|(_, stage)| (stage, true));
            let mut stages = covered.chain([(&*stage, false)]).rev();
            let found = stages.find_map(|(stage, is_covered)| stage.standing(handle, is_covered));
            found.unwrap_or(Standing::Gone)
        });
        // Sound keeps its own pace in slow motion, so more of it passes in each tick.
        let ticks_a_second = f64::from(globals.tick_rate) * f64::from(globals.window.speed);
        if let Err(error) = globals.audio.end_tick(1.0 / ticks_a_second) {
            self.world.fail(error);
        }
    }
}
