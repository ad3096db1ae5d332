//! A device counts its own time, and a game counts ticks. This keeps the two together.

/// Seconds over which the lead is averaged. A device takes its samples in gulps, and ticks come in bursts.
const AVERAGING: f64 = 0.25;
/// In seconds. For a game that keeps time, a greater lead than the first is steered back, and one
/// greater than the second is mended with a skip.
const CLOSE_ENOUGH: f64 = 0.01;
const TOO_FAR: f64 = 0.08;
/// The most that steering changes the speed by: 5 cents.
const STEERING: f64 = 0.003;
/// In seconds. A device that is this far behind has been stopped, and any game's sound skips ahead.
const STALLED: f64 = 0.5;

#[derive(Default)]
pub struct Drift {
    /// The seconds that the game's ticks have covered, and that the device has taken.
    game: f64,
    device: f64,
    is_moving: bool,
    /// Seconds by which the sound has lately been ahead of the game.
    lead: f64,
}

impl Drift {
    /// Notes a tick that comes so many seconds after the last, and the device's clock.
    pub fn tick(&mut self, seconds: f64, device: f64) {
        (self.game, self.is_moving) = (self.game + seconds, device != self.device);
        self.device = device;
    }

    /// How far apart the two clocks are. A voice is ahead by as much as that has grown since its start.
    pub fn offset(&self) -> f64 {
        self.device - self.game
    }

    /// Whether the voices must skip to where the game has them, given the offset at which the chief
    /// one started. A game that does not keep time would rather that a slow tick left its music alone.
    pub fn must_skip(&mut self, at_start: Option<f64>, seconds: f64, keeps_time: bool) -> bool {
        let Some(lead) = at_start.map(|at_start| self.offset() - at_start) else {
            self.lead = 0.0;
            return false;
        };
        self.lead += (lead - self.lead) * (seconds / AVERAGING).min(1.0);
        let skips = self.is_moving && (lead < -STALLED || keeps_time && self.lead.abs() > TOO_FAR);
        if skips {
            self.lead = 0.0;
        }
        skips
    }

    /// The speed that brings the sound back to the game.
    pub fn correction(&self) -> f64 {
        let excess = self.lead - self.lead.clamp(-CLOSE_ENOUGH, CLOSE_ENOUGH);
        1.0 - STEERING * (excess / CLOSE_ENOUGH).clamp(-1.0, 1.0)
    }
}
