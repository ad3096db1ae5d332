//! A game loop that runs at one speed on any machine, for use with any window library or none.
//!
//! A [`Loop`] decides when to update and when to draw. A [`Timer`] tells it the time and waits
//! between frames. Neither owns your program, so both fit inside another library's event loop.
//!
//! ```
//! use retake_loop::{Loop, Rate, SleepTimer};
//!
//! let mut game_loop = Loop::fixed(Rate::per_second(20.0)?, SleepTimer::new());
//! game_loop.set_frame_period(Rate::per_second(144.0)?.period());
//! game_loop.start();
//!
//! let (mut before, mut x) = (0.0, 0.0);
//! while x < 10.0 {
//!     game_loop.wait();
//!     let frame = game_loop.tick(|elapsed| {
//!         before = x;
//!         x += 100.0 * elapsed.as_secs_f32();
//!     });
//!     if let Some(frame) = frame {
//!         println!("draw at {}", before + (x - before) * frame.fraction);
//!     }
//! }
//! # Ok::<(), retake_loop::RangeError>(())
//! ```
//!
//! With a window, call [`Loop::wait`] when the event queue is empty, and do what its [`Wake`] says.

mod clock;
mod game_loop;
mod rate;
mod smoother;
mod stats;
mod timer;

pub use clock::Frame;
pub use game_loop::Loop;
pub use rate::{RangeError, Rate};
pub use stats::Stats;
pub use timer::{
    DisplayTimer, IdleTimer, IntervalTimer, ManualTimer, RealTime, SleepTimer, TimeSource, Timer,
    Wake,
};
