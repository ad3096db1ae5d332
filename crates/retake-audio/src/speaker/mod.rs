//! Sound on a device, which may be missing, or come and go.

cfg_select! {
    target_os = "linux" => {
        mod alsa;
        use alsa::play;
    }
    any(windows, target_os = "macos") => {
        mod desktop;
        use desktop::play;
    }
    _ => {
        fn play(_: &Feed) -> Result<()> {
            Err(retake_core::Error::new("this platform has no sound back end"))
        }
    }
}

use crate::{Library, mixer::Mixer};
use kira::backend::Renderer;
use retake_core::{Result, sound::Audio};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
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
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}

/// The system's default output.
struct SystemDevice;

impl Device for SystemDevice {
    fn play(&mut self, feed: &Feed) -> Result<()> {
        play(feed)
    }
}

/// Where a [`Device`] gets its samples. Clones share them.
#[derive(Clone)]
pub struct Feed(Arc<Shared>);

struct Shared {
    /// Locked only by the device's side, so the game never holds up the sound.
    renderer: Mutex<Renderer>,
    is_open: AtomicBool,
    /// False until a device fails, so that the first tick's cues wait for it to open.
    is_lost: AtomicBool,
}

impl Feed {
    /// Says that the device is ready, and takes so many frames a second.
    pub fn connect(&self, sample_rate: u32) {
        self.renderer().on_change_sample_rate(sample_rate.max(1));
        self.0.is_lost.store(false, SeqCst);
    }

    /// Mixes the next samples, interleaved for so many channels.
    pub fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.renderer();
        renderer.on_start_processing();
        renderer.process(samples, channels.max(1));
    }

    /// False once the speaker has been dropped.
    pub fn is_open(&self) -> bool {
        self.0.is_open.load(SeqCst)
    }

    fn renderer(&self) -> MutexGuard<'_, Renderer> {
        self.0.renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays a game's sound. With no device it warns once, stays silent and keeps looking for one.
pub struct Speaker {
    mixer: Mixer,
    feed: Feed,
    /// Dropped to cut short a wait between tries.
    wake: Option<mpsc::Sender<()>>,
    /// Disconnects when the device's thread ends.
    ended: mpsc::Receiver<()>,
}

impl Speaker {
    /// The buffer that ALSA is asked for. An effect is heard at most this much later than in a
    /// [`Recorder`](crate::Recorder), which keeps it within 30 ms of its tick.
    pub const BUFFER: Duration = Duration::from_millis(24);

    /// Plays on the system's default output, which is opened in the background.
    pub fn open(library: Library) -> Self {
        Self::with_device(library, SystemDevice)
    }

    /// Plays on another device.
    pub fn with_device(library: Library, device: impl Device) -> Self {
        let (mixer, renderer) = Mixer::new(library);
        let feed = Feed(Arc::new(Shared {
            renderer: Mutex::new(renderer),
            is_open: AtomicBool::new(true),
            is_lost: AtomicBool::new(false),
        }));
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
        Self { mixer, feed, wake: Some(wake), ended }
    }

    /// Starts the cues of the tick that has just run, and brings music and volumes into line.
    /// It never waits for the device. While there is none, cues are dropped and music is held.
    pub fn follow(&mut self, audio: &Audio) {
        if self.feed.0.is_lost.load(SeqCst) {
            self.mixer.follow_unheard(audio);
        } else {
            self.mixer.follow(audio);
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.feed.0.is_open.store(false, SeqCst);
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
