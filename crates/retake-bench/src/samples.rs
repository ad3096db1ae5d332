//! Percentiles of measurements.

use std::time::{Duration, Instant};

#[derive(Clone, Debug, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Times 200 runs of some work in milliseconds, after 20 to warm up.
    pub fn of(mut work: impl FnMut()) -> Self {
        let mut samples = Self::default();
        for round in 0..220 {
            let start = Instant::now();
            work();
            if round >= 20 {
                samples.add(start.elapsed());
            }
        }
        samples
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

    pub fn slowest(&self) -> f64 {
        self.0.last().copied().unwrap_or(f64::NAN)
    }

    /// In milliseconds; NaN if there are none.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.0.get(self.0.len() * percent / 100).copied().unwrap_or(f64::NAN)
    }
}
