//! Shaking a player's gamepad.

use crate::World;
use crate::input::{PlayerId, Rumble};

impl World {
    /// Shakes a player's gamepad, if they have one that can: with a strength from 0 to 1, for up to
    /// 5 seconds. Where two shakes overlap, the stronger is felt.
    #[doc(alias("vibrate", "haptics", "force_feedback"))]
    pub fn rumble(&mut self, player: PlayerId, strength: f32, seconds: f32) {
        self.view.globals.rumbles.extend(Rumble::new(player, strength, seconds));
    }
}
