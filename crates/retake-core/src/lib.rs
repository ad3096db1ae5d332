//! Internal to Retake; games depend on the `retake` crate.
//!
//! A game as a value: everything that a tick reads and writes, and the draw list that a frame
//! becomes. Nothing here reads a clock, opens a device or keeps global state.

pub mod actions;
pub mod assets;
pub mod draw;
pub mod geometry;
pub mod input;
pub mod map;
pub mod math;
pub mod saves;
pub mod sound;
pub mod take;
pub mod ui;

mod actor;
mod body;
mod checksum;
mod color;
mod error;
mod id;
mod physics;
mod prefetch;
mod random;
mod scene;
mod scratch;
mod simulation;
mod workers;
mod world;

pub use actor::{Actor, AnyKind, Cast};
pub use body::{Body, Edge, Look, Solidity};
pub use checksum::{Checksum, Summable};
pub use color::Color;
pub use draw::Canvas;
#[doc(hidden)]
pub use dyn_clone::clone_box;
pub use error::{Error, Result, did_you_mean};
pub use geometry::{Rect, Transform, Vec2, vec2};
pub use id::ActorId;
pub use input::Input;
pub use physics::Contact;
pub use random::{Dice, RandomNumber};
pub use saves::{Saveable, Saved, Saves};
pub use scene::Scene;
pub use simulation::{FirstScene, Setup, Simulation};
pub use workers::Workers;
pub use world::{
    Boxable, Cursor, Handle, Message, Mind, Overlay, RayHit, Transition, View, WindowWishes, World,
};
