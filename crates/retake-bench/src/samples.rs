//! Percentiles of measurements.

use std::time::{Duration, Instant};

/// How many runs of some work are not timed, and how many then are.
pub const WARM_UP: usize = 20;
pub const ROUNDS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Times some work, in milliseconds.
    pub fn of(mut work: impl FnMut()) -> Self {
        let [samples] = Self::in_turn([&mut work]);
        samples
    }

    /// The same for several kinds of work, which take turns.
    pub fn in_turn<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [Self; N] {
        let mut all: [Self; N] = std::array::from_fn(|_| Self::default());
        for round in 0..WARM_UP + ROUNDS {
            for (work, samples) in works.iter_mut().zip(&mut all) {
                let start = Instant::now();
                work();
                if round >= WARM_UP {
                    samples.add(start.elapsed());
                }
            }
        }
        all
    }

    pub fn add(&mut self, time: Duration) {
        let milliseconds = time.as_secs_f64() * 1e3;
        self.0.insert(self.0.partition_point(|&known| known < milliseconds), milliseconds);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.total() / self.count() as f64
    }

    pub fn slowest(&self) -> f64 {
        self.0.last().copied().unwrap_or(f64::NAN)
    }

    /// In milliseconds; NaN if there are none.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.0.get(self.0.len() * percent / 100).copied().unwrap_or(f64::NAN)
    }
}
