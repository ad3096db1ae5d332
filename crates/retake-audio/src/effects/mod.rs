//! What is done to the sum of a bus. Each effect comes in, changes and goes without a click.

mod echo;
mod low_pass;
mod reverb;

pub use low_pass::Filter;
pub use reverb::Reverb;

use crate::frame::Frame;
use echo::Echo;
use low_pass::LowPass;
use retake_core::math::approach;
use retake_core::sound::BusEffects;
use reverb::Hall;

/// Fed to whatever feeds back, so that it never decays into tiny numbers, which are slow to work with.
pub const FLOOR: f32 = 1e-12;
/// Seconds for an effect to come in or go.
const CHANGE: f32 = 0.03;

/// A bus's effects, in their order.
pub struct Chain {
    low_pass: LowPass,
    echo: Echo,
    hall: Hall,
}

impl Chain {
    pub fn new() -> Self {
        Self { low_pass: LowPass::new(), echo: Echo::new(), hall: Hall::new() }
    }

    /// Takes up new settings at once, for a bus on which nothing sounds yet.
    pub fn jump_to(&mut self, wanted: BusEffects) {
        self.low_pass.jump_to(wanted.low_pass);
        self.hall.jump_to(wanted.reverb);
    }

    pub fn process(&mut self, frames: &mut [Frame], wanted: BusEffects, seconds_per_frame: f32) {
        self.low_pass.process(frames, wanted.low_pass, seconds_per_frame);
        self.echo.process(frames, wanted.echo_seconds, wanted.echo_share, seconds_per_frame);
        self.hall.process(frames, wanted.reverb, seconds_per_frame);
    }
}

/// Moves a level on toward a goal, and gives its value at each of so many frames on the way.
fn ramp(
    level: &mut f32,
    goal: f32,
    frames: usize,
    seconds_per_frame: f32,
) -> impl Iterator<Item = f32> + use<> {
    let from = *level;
    *level = approach(from, goal, frames as f32 * seconds_per_frame / CHANGE);
    let step = (*level - from) / frames as f32;
    (1..=frames as u16).map(move |frame| from + step * f32::from(frame))
}
