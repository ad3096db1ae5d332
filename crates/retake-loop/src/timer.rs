//! The ways to wait for the next frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use web_time::Instant;

/// When the program should next call [`Loop::tick`](crate::Loop::tick).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wake {
    /// As soon as no events are waiting.
    Now,
    /// After handling events for this long.
    After(Duration),
    /// When the display asks for a frame.
    Display,
    /// Not until the loop is started.
    Never,
}

/// What drives a [`Loop`](crate::Loop). Any timer can take another's place.
pub trait Timer {
    /// The time since some fixed moment. The loop survives jumps either way.
    fn now(&self) -> Duration;

    /// Waits until `due`, or says how the program's event loop should.
    fn wait(&mut self, due: Duration) -> Wake;

    /// How long before it is due a frame may start, for a timer that cannot choose the moment.
    fn leeway(&self, _frame_period: Duration) -> Duration {
        Duration::ZERO
    }
}

impl<T: Timer + ?Sized> Timer for Box<T> {
    fn now(&self) -> Duration {
        (**self).now()
    }

    fn wait(&mut self, due: Duration) -> Wake {
        (**self).wait(due)
    }

    fn leeway(&self, frame_period: Duration) -> Duration {
        (**self).leeway(frame_period)
    }
}

/// Where the built-in timers get the time: [`RealTime`], or a [`ManualTimer`] in tests.
pub trait TimeSource {
    /// The time since some fixed moment.
    fn read(&self) -> Duration;

    /// Blocks until [`read`](Self::read) would give `time` or more.
    fn sleep_until(&self, time: Duration);
}

/// The system's monotonic clock, counted from when this was made.
#[derive(Clone, Debug)]
pub struct RealTime {
    origin: Instant,
}

impl Default for RealTime {
    fn default() -> Self {
        Self { origin: Instant::now() }
    }
}

impl TimeSource for RealTime {
    fn read(&self) -> Duration {
        self.origin.elapsed()
    }

    fn sleep_until(&self, time: Duration) {
        spin_sleep::sleep(time.saturating_sub(self.read()));
    }
}

macro_rules! timer_type {
    ($(#[$doc:meta])* $name:ident $($method:item)+) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $name<S = RealTime> {
            source: S,
        }

        impl $name {
            /// The timer, on real time.
            pub fn new() -> Self {
                Self::default()
            }
        }

        impl<S: TimeSource> $name<S> {
            /// The timer, on another source of time.
            pub fn with_source(source: S) -> Self {
                Self { source }
            }
        }

        impl<S: TimeSource> Timer for $name<S> {
            fn now(&self) -> Duration {
                self.source.read()
            }

            $($method)+
        }
    };
}

timer_type! {
    /// Sleeps, then spins for a moment, to an absolute deadline. It is the most exact timer and
    /// needs no event loop, but events wait while it sleeps.
    SleepTimer

    fn wait(&mut self, due: Duration) -> Wake {
        self.source.sleep_until(due);
        Wake::Now
    }
}

timer_type! {
    /// Asks the window's own event loop for a periodic wake-up. Any period works, zero included.
    IntervalTimer

    fn wait(&mut self, due: Duration) -> Wake {
        Wake::After(due.saturating_sub(self.now()))
    }
}

timer_type! {
    /// Runs whenever the event queue is empty. It never sleeps, so it keeps one core busy.
    IdleTimer

    fn wait(&mut self, _due: Duration) -> Wake {
        Wake::Now
    }
}

timer_type! {
    /// Follows the display's frame callback or vsync. The loop's frame period still holds as a
    /// limit, so a display that answers at once does not make the program spin.
    DisplayTimer

    fn wait(&mut self, due: Duration) -> Wake {
        match due.saturating_sub(self.now()) {
            Duration::ZERO => Wake::Display,
            left => Wake::After(left),
        }
    }

    fn leeway(&self, frame_period: Duration) -> Duration {
        frame_period / 4
    }
}

/// A timer for tests: time passes only when you say so, or when the loop waits.
/// Its clones share one time, so keep one and give the loop another.
#[derive(Clone, Debug, Default)]
pub struct ManualTimer {
    time: Arc<Mutex<Duration>>,
}

impl ManualTimer {
    /// A timer at zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets time pass.
    pub fn advance(&self, by: Duration) {
        *self.time() += by;
    }

    /// Jumps to a time, earlier or later.
    pub fn set(&self, time: Duration) {
        *self.time() = time;
    }

    fn time(&self) -> MutexGuard<'_, Duration> {
        self.time.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl TimeSource for ManualTimer {
    fn read(&self) -> Duration {
        *self.time()
    }

    fn sleep_until(&self, time: Duration) {
        self.set(time.max(self.read()));
    }
}

impl Timer for ManualTimer {
    fn now(&self) -> Duration {
        self.read()
    }

    fn wait(&mut self, due: Duration) -> Wake {
        self.sleep_until(due);
        Wake::Now
    }
}
