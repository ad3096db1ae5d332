//! Reads a reel at any speed. It cannot see where a loop joins, so the join is seamless.

use super::reel::Reel;
use crate::frame::Frame;
use std::array::from_fn;

/// Positions are in 2^32nds of a frame.
const ONE: u64 = 1 << 32;
/// The most frames of a reel that are worked on at a time. A power of two, so that an index needs
/// only a mask to be known to fit.
const REACH: usize = 2048;
/// The most frames of a reel for each that comes out.
const FASTEST: f64 = 256.0;

/// Room to work in, which all voices share.
pub type Window = [Frame; REACH + 4];
pub const EMPTY_WINDOW: Window = [Frame::ZERO; REACH + 4];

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

    /// Fills the first `count` places of `out` with frames that are `step` of the reel's apart.
    /// There must be room for one more if that is odd.
    pub fn fill(&mut self, out: &mut [Frame], count: usize, step: f64, window: &mut Window) {
        let step = (step.min(FASTEST) * ONE as f64 + 0.5) as u64;
        let run = (REACH / 2 / (1 + (step / ONE) as usize)) & !1;
        for start in (0..count).step_by(run) {
            let count = run.min(count - start);
            let needed = ((self.position + (count as u64 - 1) * step) / ONE) as usize;
            window[..4].copy_from_slice(&self.history);
            self.reel.fill(&mut window[4..][..needed]);
            if step == ONE && self.position.is_multiple_of(ONE) {
                let first = (self.position / ONE) as usize + 1;
                out[start..][..count].copy_from_slice(&window[first..][..count]);
            } else {
                let pairs = out[start..][..count.next_multiple_of(2)].as_chunks_mut().0;
                interpolate(pairs, window, self.position, step);
            }
            self.history.copy_from_slice(&window[needed..][..4]);
            self.position = self.position + count as u64 * step - needed as u64 * ONE;
        }
    }

    pub fn is_drained(&self) -> bool {
        self.reel.frames_past_end >= self.history.len()
    }
}

/// Two frames at a time, since their four samples fill a vector register.
fn interpolate(out: &mut [[Frame; 2]], window: &Window, mut position: u64, step: u64) {
    for pair in out {
        let positions = [position, position + step];
        let [one, other] = positions.map(|at| &window[(at / ONE) as usize % REACH..][..4]);
        let around: [[f32; 4]; 4] =
            from_fn(|at| [one[at].left, one[at].right, other[at].left, other[at].right]);
        let shares: [f32; 4] =
            from_fn(|lane| (positions[lane / 2] as u32 >> 8) as i32 as f32 / (1 << 24) as f32);
        let mixed: [f32; 4] = from_fn(|lane| spline(from_fn(|at| around[at][lane]), shares[lane]));
        *pair = [Frame::new(mixed[0], mixed[1]), Frame::new(mixed[2], mixed[3])];
        position += 2 * step;
    }
}

/// The Catmull-Rom spline through four samples, at a share of the way from the second to the third.
#[inline(always)]
fn spline([before, from, to, after]: [f32; 4], share: f32) -> f32 {
    let (slope_in, slope_out, rise) = ((to - before) * 0.5, (after - from) * 0.5, to - from);
    let cubic = slope_in + slope_out - rise * 2.0;
    let square = rise - slope_in - cubic;
    ((cubic * share + square) * share + slope_in) * share + from
}
