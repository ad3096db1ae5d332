//! Internal to Retake; games depend on the `retake` crate.
//!
//! A game as a value: everything that a tick reads and writes, and the draw list that a frame
//! becomes. Nothing here reads a clock, opens a device or keeps global state.

pub mod draw;
pub mod geometry;
pub mod input;
pub mod math;
pub mod sound;
pub mod take;

mod checksum;
mod color;
mod error;
mod id;
mod random;
mod workers;

pub use checksum::{Checksum, Summable};
pub use color::Color;
pub use error::{Error, Result, did_you_mean};
pub use geometry::{Rect, Transform, Vec2, vec2};
pub use id::ActorId;
pub use input::Input;
pub use random::{Random, RandomNumber};
pub use workers::Workers;
