//! What a game gets for being a value: history, verification and video.

mod history;
mod outputs;
mod verify;
mod video;

pub(crate) use history::History;
pub(crate) use outputs::{Outputs, digest_of};
pub(crate) use verify::{Report, Verifier, compare_with_report};
pub(crate) use video::Video;
