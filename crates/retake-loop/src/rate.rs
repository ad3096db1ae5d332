//! Rates, checked once and then held as integers.

use std::{fmt, ops::RangeInclusive, time::Duration};

/// A rate in microhertz times a span in nanoseconds gives this much for each event.
pub(crate) const WHOLE: i128 = 1_000_000 * 1_000_000_000;

/// How often something happens, exact to a millionth of a hertz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rate {
    microhertz: u64,
}

impl Rate {
    /// A rate from 0.01 to 10,000 times a second. Anything else, NaN included, is an error.
    pub fn per_second(times: f64) -> Result<Self, RangeError> {
        RangeError::check("a rate per second", times, 0.01..=10_000.0)?;
        Ok(Self { microhertz: (times * 1e6).round() as u64 })
    }

    /// The time from one event to the next, to the nearest nanosecond.
    pub fn period(self) -> Duration {
        self.time_for(1)
    }

    /// The time that `count` events take, with no rounding error that grows.
    pub(crate) fn time_for(self, count: u64) -> Duration {
        let rate = i128::from(self.microhertz);
        let nanos = (i128::from(count) * WHOLE + rate / 2) / rate;
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }

    /// How many events fit in `time`, in units of [`WHOLE`].
    pub(crate) fn events_in(self, time: Duration) -> i128 {
        time.as_nanos() as i128 * i128::from(self.microhertz)
    }
}

/// A rate or speed that is negative, NaN or absurd.
#[derive(Clone, Debug, PartialEq)]
pub struct RangeError {
    what: &'static str,
    value: f64,
    allowed: RangeInclusive<f64>,
}

impl RangeError {
    pub(crate) fn check(
        what: &'static str,
        value: f64,
        allowed: RangeInclusive<f64>,
    ) -> Result<(), Self> {
        if allowed.contains(&value) { Ok(()) } else { Err(Self { what, value, allowed }) }
    }
}

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { what, value, allowed } = self;
        write!(f, "{what} must be from {} to {}, not {value:?}", allowed.start(), allowed.end())
    }
}

impl std::error::Error for RangeError {}
