//! Internal to Retake; games depend on the `retake` crate.
//!
//! Turns a [`DrawList`](retake_core::draw::DrawList) into pixels. Text and paths first become
//! quads, so each renderer only draws quads and runs programs, and the two give the same picture.

mod batch;
mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
mod painting;
#[cfg(test)]
mod tests;

pub use cpu::CpuRenderer;
#[cfg(feature = "gpu")]
pub use gpu::*;
pub use painting::Painting;
