//! The sound of a room: Schroeder and Moorer's reverb, with the delays of Jezar's Freeverb.

use super::{FLOOR, ramp};
use crate::{SAMPLE_RATE, frame::Frame};

/// In frames at 44,100 a second.
const COMB_DELAYS: [usize; 8] = [1116, 1188, 1277, 1356, 1422, 1491, 1557, 1617];
const ALL_PASS_DELAYS: [usize; 4] = [556, 441, 341, 225];
/// How much longer each delay is on the right, which makes the room wide.
const SPREAD: usize = 23;
/// Makes up for the gain of the filters.
const INPUT_GAIN: f32 = 0.015;
/// The share of an echo that comes round again, and how much duller it is each time.
const FEEDBACK: f32 = 0.8;
const DAMPING: f32 = 0.4;
/// Seconds that it takes to die away.
const TAIL: f32 = 2.5;

/// A reverb that is added to a bus. It is made when first needed, and rests once it has died away.
pub struct Hall {
    reverb: Option<Reverb>,
    amount: f32,
    /// Seconds since anything was sent to it.
    idle: f32,
}

impl Hall {
    pub fn new() -> Self {
        Self { reverb: None, amount: 0.0, idle: TAIL }
    }

    pub fn jump_to(&mut self, amount: f32) {
        self.amount = amount;
    }

    pub fn process(&mut self, frames: &mut [Frame], amount: f32, seconds_per_frame: f32) {
        let seconds = seconds_per_frame * frames.len() as f32;
        self.idle = if amount > 0.0 { 0.0 } else { self.idle + seconds };
        if self.idle < TAIL {
            let reverb = self.reverb.get_or_insert_with(Reverb::new);
            let amounts = ramp(&mut self.amount, amount, frames.len(), seconds_per_frame);
            for (frame, amount) in frames.iter_mut().zip(amounts) {
                *frame += reverb.echo(*frame * amount + Frame::mono(FLOOR));
            }
        }
    }
}

pub struct Reverb {
    left: Side,
    right: Side,
}

impl Reverb {
    pub fn new() -> Self {
        Self { left: Side::new(0), right: Side::new(SPREAD) }
    }

    /// Replaces frames at [`SAMPLE_RATE`] with their echoes.
    pub fn process(&mut self, frames: &mut [Frame]) {
        frames.iter_mut().for_each(|frame| *frame = self.echo(*frame));
    }

    fn echo(&mut self, frame: Frame) -> Frame {
        let input = (frame.left + frame.right) * INPUT_GAIN;
        Frame::new(self.left.echo(input), self.right.echo(input))
    }
}

struct Side {
    /// Side by side. Each has the state of its low-pass filter.
    combs: [(Delay, f32); 8],
    /// One after another, to blur the combs' echoes.
    all_passes: [Delay; 4],
}

impl Side {
    fn new(extra: usize) -> Self {
        let delay = |frames: usize| Delay::new((frames + extra) * SAMPLE_RATE as usize / 44_100);
        Self {
            combs: COMB_DELAYS.map(|frames| (delay(frames), 0.0)),
            all_passes: ALL_PASS_DELAYS.map(delay),
        }
    }

    fn echo(&mut self, input: f32) -> f32 {
        let mut sum = 0.0;
        for (delay, dulled) in &mut self.combs {
            sum += delay.step(|echo| {
                *dulled = echo * (1.0 - DAMPING) + *dulled * DAMPING;
                input + *dulled * FEEDBACK
            });
        }
        let blur = |sound: f32, delay: &mut Delay| delay.step(|echo| sound + echo / 2.0) - sound;
        self.all_passes.iter_mut().fold(sum, blur)
    }
}

/// A ring of samples.
struct Delay {
    samples: Vec<f32>,
    oldest: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames], oldest: 0 }
    }

    /// Gives the oldest sample, and keeps in its place what `next` makes of it.
    fn step(&mut self, next: impl FnOnce(f32) -> f32) -> f32 {
        let echo = self.samples[self.oldest];
        self.samples[self.oldest] = next(echo);
        self.oldest = if self.oldest + 1 == self.samples.len() { 0 } else { self.oldest + 1 };
        echo
    }
}
