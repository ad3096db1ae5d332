//! Reads a reel at any speed. It cannot see where a loop joins, so the join is seamless.

use super::reel::Reel;
use crate::frame::{Frame, Halves};

/// Positions are in 2^32nds of a frame.
const ONE: u64 = 1 << 32;
/// The most frames of a reel that are worked on at a time. A power of two, so that an index needs
/// only a mask to be known to fit.
const REACH: usize = 2048;
/// The most frames of a reel for each that comes out.
const FASTEST: f64 = 256.0;
/// How many places between two frames are told apart. The error is less than the spline's own.
const PLACES: usize = 512;

pub struct Resampler {
    reel: Reel,
    /// The last four frames of the reel.
    history: [Frame; 4],
    /// Past the second of those.
    position: u64,
}

impl Resampler {
    pub fn new(reel: Reel) -> Self {
        // Three steps bring the reel's first frame to the second place.
        Self { reel, history: [Frame::ZERO; 4], position: 3 * ONE }
    }

    /// Sets where it starts, in frames played, which may be between two.
    pub fn start_at(&mut self, played: f64) {
        let whole = (played + 0.001).floor();
        self.reel.start_at(whole as i64);
        if played - whole > 0.001 {
            self.position += ((played - whole) * ONE as f64) as u64;
        }
    }

    /// Adds frames that are `step` of the reel's apart, at gains that slide from `from` to `to`.
    pub fn add_to(
        &mut self,
        sum: &mut [Halves],
        step: f64,
        [from, to]: [Frame; 2],
        window: &mut Window,
    ) {
        let step = (step.min(FASTEST) * ONE as f64 + 0.5) as u64;
        let (mut gain, slide) = (Halves::both(from), Halves::both((to - from) / sum.len() as f32));
        for sum in sum.chunks_mut(REACH / 2 / (1 + (step / ONE) as usize)) {
            let needed = (self.position + (sum.len() as u64 - 1) * step) / ONE;
            window.frames[..4].copy_from_slice(&self.history);
            self.reel.fill(&mut window.frames[4..][..needed as usize]);
            self.history.copy_from_slice(&window.frames[needed as usize..][..4]);
            let mut position = self.position;
            let mut add = |sum: &mut Halves, gain: Halves| {
                *sum = *sum + window.frame_at(position) * gain;
                position = position.wrapping_add(step);
            };
            // In pairs, so that a frame need not wait for the gain of the one before.
            let (pairs, odd) = sum.as_chunks_mut();
            for [first, second] in pairs {
                add(first, gain + slide);
                gain = gain + (slide + slide);
                add(second, gain);
            }
            for last in odd {
                gain = gain + slide;
                add(last, gain);
            }
            self.position = position - needed * ONE;
        }
    }

    pub fn is_drained(&self) -> bool {
        self.reel.frames_past_end >= self.history.len()
    }
}

/// Room to work in, which all voices share.
pub struct Window {
    frames: [Frame; REACH + 4],
    /// For each place between two frames, the weights of the four around it.
    weights: [[Halves; 2]; PLACES],
}

impl Window {
    pub fn new() -> Self {
        let weights = std::array::from_fn(|place| {
            let [a, b, c, d] = catmull_rom(place as f32 / PLACES as f32).map(Frame::mono);
            [Halves::new(a, b), Halves::new(c, d)]
        });
        Self { frames: [Frame::ZERO; REACH + 4], weights }
    }

    #[inline(always)]
    fn frame_at(&self, position: u64) -> Halves {
        let (at, frames) = ((position / ONE) as usize % REACH, &self.frames);
        let [early, late] = self.weights[(position % ONE / (ONE / PLACES as u64)) as usize];
        Halves::new(frames[at], frames[at + 1]) * early
            + Halves::new(frames[at + 2], frames[at + 3]) * late
    }
}

/// The weights of four samples in their spline, at a share of the way from the second to the third.
fn catmull_rom(share: f32) -> [f32; 4] {
    let terms = [
        [-0.5, 1.0, -0.5, 0.0],
        [1.5, -2.5, 0.0, 1.0],
        [-1.5, 2.0, 0.5, 0.0],
        [0.5, -0.5, 0.0, 0.0],
    ];
    terms.map(|[cubic, square, linear, constant]| {
        ((cubic * share + square) * share + linear) * share + constant
    })
}
