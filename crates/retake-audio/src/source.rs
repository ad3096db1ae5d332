//! What a voice plays.

use crate::frame::Frame;

/// A sound's frames, at its own sample rate.
pub trait Source: Send {
    /// Writes its next frames at the start of `out`, which is not empty, and gives how many. That
    /// is 0 only at its end.
    fn read(&mut self, out: &mut [Frame]) -> usize;

    /// Goes to a frame.
    fn seek(&mut self, frame: u64);
}
