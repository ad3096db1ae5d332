//! Reads a source at any speed. It cannot see where a loop joins, so the join is seamless.

use crate::{frame::Frame, source::Source};

pub struct Resampler {
    source: Box<dyn Source>,
    block: Vec<Frame>,
    next: usize,
    /// The four frames around the position.
    window: [Frame; 4],
    /// In frames past the window's second.
    position: f64,
    frames_past_end: usize,
}

impl Resampler {
    pub fn new(source: Box<dyn Source>) -> Self {
        let (block, window) = (Vec::with_capacity(128), [Frame::ZERO; 4]);
        // Three steps bring the source's first frame to the window's second place.
        Self { source, block, next: 0, window, position: 3.0, frames_past_end: 0 }
    }

    /// Fills `out` with frames that are so many of the source's seconds apart.
    pub fn fill(&mut self, out: &mut [Frame], seconds_apart: f64, looping: bool) {
        let step = seconds_apart * f64::from(self.source.sample_rate());
        for frame in out {
            while self.position >= 1.0 {
                self.position -= 1.0;
                let [_, a, b, c] = self.window;
                self.window = [a, b, c, self.pull(looping)];
            }
            *frame = spline(self.window, self.position as f32);
            self.position += step;
        }
    }

    fn pull(&mut self, looping: bool) -> Frame {
        if self.next == self.block.len() && self.frames_past_end == 0 {
            self.block.clear();
            self.next = 0;
            self.source.read(&mut self.block, looping);
        }
        let frame = self.block.get(self.next).copied();
        match frame {
            Some(_) => self.next += 1,
            None => self.frames_past_end += 1,
        }
        frame.unwrap_or(Frame::ZERO)
    }

    pub fn is_drained(&self) -> bool {
        self.frames_past_end >= self.window.len()
    }
}

/// The Catmull-Rom spline through four frames, at a share of the way from the second to the third.
fn spline([before, from, to, after]: [Frame; 4], share: f32) -> Frame {
    let (slope_in, slope_out, rise) = ((to - before) * 0.5, (after - from) * 0.5, to - from);
    let cubic = slope_in + slope_out - rise * 2.0;
    let square = rise - slope_in - cubic;
    ((cubic * share + square) * share + slope_in) * share + from
}
