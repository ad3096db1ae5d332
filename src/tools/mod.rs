//! What a game gets for being a value: history, time travel, the inspector, verification and video.

mod controls;
mod history;
mod panels;
mod verify;
mod video;

pub(crate) use controls::{Flow, TOOL_KEYS, Tools};
pub(crate) use history::History;
pub(crate) use verify::{Report, Verifier, compare_with_report};
pub(crate) use video::Video;
