//! Keeping a device playing on a thread of its own.

use super::Feed;
use retake_core::Result;
use std::io::Write;
use std::sync::{atomic::Ordering::SeqCst, mpsc};
use std::{thread, time::Duration};

/// The wait between tries at a device.
const RETRY: Duration = Duration::from_millis(400);
/// The longest that dropping a speaker waits for its device to close.
const CLOSING: Duration = Duration::from_millis(200);

/// Somewhere for samples to go. It runs on a thread of its own.
pub trait Device: Send + 'static {
    /// Opens the device, calls [`Feed::connect`], and plays the feed for as long as it
    /// [is open](Feed::is_open). After an error it is called again within half a second.
    fn play(&mut self, feed: &Feed) -> Result<()>;

    /// Tells the player of the first failure.
    fn warn(&mut self, message: &str) {
        warn(message);
    }
}

fn warn(message: &str) {
    // Unlike `eprintln`, this does not panic when standard error is closed.
    let _ = writeln!(std::io::stderr(), "Warning: {message}");
}

/// The system's default output.
struct SystemDevice;

impl Device for SystemDevice {
    fn play(&mut self, feed: &Feed) -> Result<()> {
        super::play(feed)
    }
}

/// Plays a feed until it is dropped.
pub(super) struct Output {
    /// Dropped to cut short a wait between tries.
    wake: Option<mpsc::Sender<()>>,
    /// Disconnects when the device's thread ends.
    ended: mpsc::Receiver<()>,
}

impl Output {
    pub fn open(feed: &Feed) -> Self {
        Self::on(SystemDevice, feed)
    }

    pub fn on(device: impl Device, feed: &Feed) -> Self {
        let ((wake, woken), (running, ended)) = (mpsc::channel(), mpsc::channel());
        let its_feed = feed.clone();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            keep_playing(device, &its_feed, &woken);
            drop(running);
        });
        if let Err(error) = spawned {
            feed.0.is_lost.store(true, SeqCst);
            warn(&format!("no sound, as its thread cannot start: {error}"));
        }
        Self { wake: Some(wake), ended }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.wake = None;
        // Not a join, since a device that hangs must not keep the game from closing.
        let _ = self.ended.recv_timeout(CLOSING);
    }
}

fn keep_playing(mut device: impl Device, feed: &Feed, woken: &mpsc::Receiver<()>) {
    let mut has_warned = false;
    loop {
        let outcome = device.play(feed);
        feed.0.is_lost.store(true, SeqCst);
        if let Err(cause) = outcome
            && !std::mem::replace(&mut has_warned, true)
        {
            device.warn(&format!("no sound until a device is found: {cause}"));
        }
        if woken.recv_timeout(RETRY) == Err(mpsc::RecvTimeoutError::Disconnected) {
            return;
        }
    }
}
