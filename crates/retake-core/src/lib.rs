//! Internal to Retake; games depend on the `retake` crate.
//!
//! A game as a value: everything that a tick reads and writes, and the draw list that a frame
//! becomes. Nothing here reads a clock, opens a device or keeps global state.
//!
//! Each paragraph below can use only itself and the rows with lower numbers. `.ci/rows` compiles
//! it with nothing else, and ARCHITECTURE.md says what each is for.

// Row 9
mod simulation;
pub use simulation::Simulation;

// Row 8
pub mod actions;
mod actor;
mod scene;
pub mod ui;
mod world;
pub use actor::{Actor, AnyKind, Cast};
#[doc(hidden)]
pub use dyn_clone::clone_box;
pub use scene::Scene;
pub use world::{Boxable, Cursor, Factory, Handle, Message, Mind, Overlay, RayHit, Transition};
pub use world::{
    CursorImage, Exit, FirstScene, Jump, Setup, SweepHit, View, WindowRequests, World,
};

// Row 7
pub mod assets;

// Row 6
pub mod map;

// Row 5
mod physics;
pub use physics::{Contact, Joint};

// Row 4
mod body;
pub use body::{Body, Edge, Look, Solidity};

// Row 4
pub mod take;

// Row 4
pub mod saves;
pub use saves::{Mismatch, Saveable, Saved, Saves};

// Row 3
pub mod draw;
pub use draw::Canvas;

// Row 3
pub mod sound;

// Row 3
mod collide;

// Row 2
pub mod input;
pub use input::Input;

// Row 1
mod activity;
mod checksum;
mod color;
mod error;
pub mod geometry;
mod id;
pub mod math;
mod noise;
mod prefetch;
mod random;
mod scratch;
mod seldom;
mod vectors;
pub mod weight;
mod workers;
pub use activity::Activity;
pub use checksum::{Checksum, Summable};
pub use color::Color;
pub use error::{Error, Result, did_you_mean};
pub use geometry::{Rect, Transform, Vec2, vec2};
pub use id::ActorId;
pub use noise::Noise;
pub use random::{Dice, RandomNumber};
pub use workers::Workers;
