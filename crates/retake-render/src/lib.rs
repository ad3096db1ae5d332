//! Internal to Retake; games depend on the `retake` crate.
//!
//! Turns a [`DrawList`](retake_core::draw::DrawList) into pixels. Text and paths first become
//! quads, so each renderer draws quads and nothing else, and the two give the same picture.

mod batch;
mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(test)]
mod tests;

pub use cpu::CpuRenderer;
#[cfg(feature = "gpu")]
pub use gpu::*;
