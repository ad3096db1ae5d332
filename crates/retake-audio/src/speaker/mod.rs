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
    target_family = "wasm" => {}
    _ => {
        fn play(_: &Feed) -> retake_core::Result {
            Err(retake_core::Error::new("this platform has no sound back end"))
        }
    }
}

cfg_select! {
    target_family = "wasm" => {
        mod browser;
        use browser::Output;
    }
    _ => {
        mod thread;
        pub use thread::Device;
        use thread::Output;
    }
}

use crate::Library;
use crate::mixer::{Mixer, Outlet, Renderer};
use retake_core::sound::{Audio, Sound};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Where a device gets its samples. Clones share them.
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
        self.renderer().set_sample_rate(sample_rate.max(1));
        self.0.is_lost.store(false, SeqCst);
    }

    /// Mixes the next samples, interleaved for so many channels.
    pub fn fill(&self, samples: &mut [f32], channels: u16) {
        self.renderer().fill(samples, channels.max(1).into());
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
    speed: f64,
    _output: Output,
}

impl Speaker {
    /// The buffer that ALSA is first asked for. An effect is heard at most this much later than in a
    /// [`Recorder`](crate::Recorder), which keeps it within 30 ms of its tick.
    pub const BUFFER: Duration = Duration::from_millis(24);

    /// Plays on the system's default output, which is opened in the background.
    pub fn open(library: Library) -> Self {
        Self::with_output(library, Output::open)
    }

    /// Plays on another device.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_device(library: Library, device: impl Device) -> Self {
        Self::with_output(library, |feed| Output::on(device, feed))
    }

    fn with_output(library: Library, open: impl FnOnce(&Feed) -> Output) -> Self {
        let (mixer, renderer) = Mixer::new(library);
        let feed = Feed(Arc::new(Shared {
            renderer: Mutex::new(renderer),
            is_open: AtomicBool::new(true),
            is_lost: AtomicBool::new(false),
        }));
        Self { _output: open(&feed), mixer, feed, speed: 1.0 }
    }

    /// Starts some effects, and brings all else into line with the tick that has just run. It never
    /// waits for the device. While there is none, effects are dropped.
    pub fn follow(&mut self, audio: &Audio, cues: &[Sound]) {
        let is_lost = self.feed.0.is_lost.load(SeqCst);
        let outlet = if is_lost { Outlet::Nowhere } else { Outlet::Device(self.speed) };
        self.mixer.follow(audio, cues, outlet);
    }

    /// Says at what share of their proper pace the ticks come, so that loops and music keep to them.
    /// At 0 all falls silent, until a tick is followed again.
    pub fn set_speed(&mut self, speed: f64, audio: &Audio) {
        if speed > 0.0 {
            self.speed = speed;
        } else {
            self.mixer.hush(audio);
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.feed.0.is_open.store(false, SeqCst);
    }
}
