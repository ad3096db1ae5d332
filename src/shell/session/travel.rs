//! Moving a session through time: seeking, branching, resuming and reloading.

use super::Session;
use crate::shell::launcher::Rerun;
use crate::shell::{Inbox, replay::Replay, without_panic};
use crate::{Result, console};

impl Session {
    pub fn has_tools(&self) -> bool {
        self.history.is_some()
    }

    /// The furthest tick that [`seek`](Self::seek) can reach.
    pub fn latest_tick(&self) -> u64 {
        let played = self.history.as_ref().map_or(0, |history| *history.span().end());
        self.replay.as_ref().map_or(played, Replay::ticks)
    }

    /// Whether the keys that the game has as down may no longer be those that the player holds.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    /// Runs a tick on the player's input, of which the game may have `missed` some.
    pub fn tick_live(&mut self, inbox: &mut Inbox, missed: bool) -> Result {
        if missed && self.whole_script.is_none() {
            inbox.rejoin(&self.simulation.view().input());
        }
        let later = inbox.take_moves_after_click(&self.simulation.view().input());
        let ticked = self.tick(&mut inbox.events);
        inbox.events.extend(later);
        ticked
    }

    /// Goes to a tick of the past, or of a replay's future. It makes no sound and saves nothing.
    pub fn seek(&mut self, goal: u64) -> Result {
        let goal = goal.min(self.latest_tick());
        let Some(history) = &mut self.history else { return Ok(()) };
        without_panic(|| history.seek(&mut self.simulation, goal))?;
        while self.simulation.view().tick() < goal && !self.simulation.is_over() {
            self.tick_silently(&mut Vec::new())?;
        }
        self.note_jump();
        Ok(())
    }

    /// Lets a session that has yet to tick [`seek`](Self::seek), within a budget of so many bytes.
    #[cfg(target_family = "wasm")]
    pub fn keep_history(&mut self, budget: usize) {
        self.history.get_or_insert_with(|| crate::tools::History::new(&self.simulation, budget));
    }

    /// Ends a replay where it is, and gives the game to the player. Its take goes on from there.
    #[cfg(target_family = "wasm")]
    pub fn take_over(&mut self, has_tools: bool) -> Result {
        if self.simulation.is_over() {
            self.seek(self.simulation.view().tick().saturating_sub(1))?;
        }
        self.branch()?;
        (self.replay, self.jumped) = (None, true);
        self.history.take_if(|_| !has_tools);
        Ok(())
    }

    /// If an asset has changed, runs the game afresh with it, up to the same tick. If that fails,
    /// the game goes on as it was.
    #[cfg(not(target_family = "wasm"))]
    pub fn reload(&mut self) -> Result {
        let Some(history) = self.history.as_ref().filter(|_| self.replay.is_none()) else {
            return Ok(());
        };
        if !self.launcher.assets_changed() {
            return Ok(());
        }
        let so_far = history.recorded_ticks().take(self.simulation.view().tick() as usize);
        match self.launcher.rerun(so_far, &self.assets) {
            Ok(rerun) => self.adopt(rerun),
            Err(error) => {
                console::warn(&format!("the assets are kept as they were: {error}"));
                Ok(())
            }
        }
    }

    pub(super) fn resume(&mut self, take: &Replay) -> Result {
        self.adopt(self.launcher.rerun(take.recorded_ticks(), &self.assets)?)?;
        self.saves.clone_from(self.simulation.saves());
        self.save_file.iter_mut().for_each(|file| file.resume_from(&self.saves));
        Ok(())
    }

    /// If the game is in its past, forgets what came after, so that the take follows the new way.
    pub(super) fn branch(&mut self) -> Result {
        let now = self.simulation.view().tick();
        let Some(history) = self.history.as_mut().filter(|history| now < *history.span().end())
        else {
            return Ok(());
        };
        history.forget_after(now);
        self.recording.rewrite(history, &[])
    }

    fn adopt(&mut self, Rerun { simulation, assets, history, parted_at }: Rerun) -> Result {
        if let Some(tick) = parted_at {
            console::warn(&format!(
                "from tick {tick} the game differs from the earlier run; it plays on"
            ));
        }
        self.recording.rewrite(&history, &assets.newly_read())?;
        (self.simulation, self.assets) = (simulation, assets);
        self.history = self.history.as_ref().map(|_| history);
        self.note_jump();
        Ok(())
    }

    fn note_jump(&mut self) {
        let view = self.simulation.view();
        self.script = self
            .whole_script
            .as_ref()
            .map(|script| script.from_tick(view.tick(), &view.input()))
            .unwrap_or_default();
        self.jumped = true;
    }
}
