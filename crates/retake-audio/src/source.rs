//! What a voice plays.

use crate::frame::Frame;

/// One run through a sound, at its own sample rate.
pub trait Source: Send {
    /// Frames a second.
    fn sample_rate(&self) -> u32 {
        crate::SAMPLE_RATE
    }

    /// Puts the next few frames in `block`, which comes empty and stays so at the sound's end.
    /// With `looping`, the first frame follows the last.
    fn read(&mut self, block: &mut Vec<Frame>, looping: bool);
}
