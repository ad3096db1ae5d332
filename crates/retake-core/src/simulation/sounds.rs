//! Tying sounds to their actions, in whichever scene those are.

use super::Simulation;
use crate::sound::{Cues, Standing};
use crate::{Handle, View};
use std::sync::Arc;

impl Simulation {
    /// Settles what is heard until the next tick.
    pub(super) fn settle_sounds(&mut self) {
        let View { stage, globals, .. } = &mut self.world.view;
        // The scene that cancelled these could not reach the actions of another.
        for handle in globals.audio.cancelled().map(Handle) {
            stage.actions.cancel(handle);
            self.beneath.iter_mut().for_each(|(_, stage)| _ = stage.actions.cancel(handle));
            let holder = self.kept.iter().find(|(_, kept)| kept.1.actions.find(handle).is_some());
            if let Some((&number, _)) = holder
                && let Some(kept) = Arc::make_mut(&mut self.kept).get_mut(&number)
            {
                Arc::make_mut(kept).1.actions.cancel(handle);
            }
        }
        globals.audio.follow_actions(&|handle| {
            let waiting = self.kept.values().map(|kept| &**kept).chain(&self.beneath);
            let covered = waiting.map(|(_, stage)| (stage, true));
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
