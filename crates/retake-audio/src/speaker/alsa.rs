//! Linux sound. ALSA is loaded at run time, so a game builds and starts without it.
#![expect(unsafe_code, reason = "ALSA is a C library")]

use super::{Feed, Speaker};
use crate::SAMPLE_RATE;
use retake_core::{Error, Result};
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::time::{Duration, Instant};
use std::{cell::Cell, ptr, sync::LazyLock, thread};

const PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;
const EAGAIN: c_long = 11;
const EPIPE: c_int = 32;

/// A device that takes nothing for this long is given up and opened afresh.
const STALLED: Duration = Duration::from_secs(2);
/// Each time that the buffer runs dry, it grows by half, up to this.
const LONGEST_BUFFER: Duration = Duration::from_millis(200);

type Handle = *mut c_void;
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)+) => {
        struct Alsa {
            $($name: unsafe extern "C" fn($($argument),*) -> $result,)+
            _library: libloading::Library,
        }

        impl Alsa {
            fn load() -> std::result::Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of ALSA's headers, and the library stays
                // loaded for as long as the pointers into it are kept.
                unsafe {
                    let library = libloading::Library::new("libasound.so.2")?;
                    Ok(Self { $($name: *library.get(stringify!($name))?,)+ _library: library })
                }
            }
        }
    };
}

functions! {
    snd_lib_error_set_local(ErrorHandler) -> *const c_void;
    snd_strerror(c_int) -> *const c_char;
    snd_pcm_open(*mut Handle, *const c_char, c_int, c_int) -> c_int;
    snd_pcm_set_params(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    snd_pcm_get_params(Handle, *mut c_ulong, *mut c_ulong) -> c_int;
    snd_pcm_wait(Handle, c_int) -> c_int;
    snd_pcm_writei(Handle, *const c_void, c_ulong) -> c_long;
    snd_pcm_recover(Handle, c_int, c_int) -> c_int;
    snd_pcm_close(Handle) -> c_int;
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

/// Stands in for ALSA's own handler, which prints a dozen lines for a missing device.
extern "C" fn stay_quiet(
    _file: *const c_char,
    _line: c_int,
    _function: *const c_char,
    _error: c_int,
    _format: *const c_char,
    _arguments: *mut c_void,
) {
}

pub fn play(feed: &Feed) -> Result<()> {
    let alsa = ALSA.as_ref().ok_or(Error::new("ALSA (libasound.so.2) is not installed"))?;
    let mut buffer = Speaker::BUFFER;
    while feed.is_open() {
        play_with(buffer, &Output::open(alsa)?, feed)?;
        buffer = (buffer * 3 / 2).min(LONGEST_BUFFER);
    }
    Ok(())
}

/// Plays until the feed is closed, or a buffer that could be longer has run dry.
fn play_with(buffer: Duration, output: &Output, feed: &Feed) -> Result<()> {
    let period = output.configure(buffer)?;
    feed.connect(SAMPLE_RATE);
    let (mut mixed, mut frames) = (vec![0.0; 2 * period], vec![[0; 2]; period]);
    let mut pace = Pace(Instant::now());
    while feed.is_open() && !(output.has_run_dry.get() && buffer < LONGEST_BUFFER) {
        // Mixing only once there is room lets the newest cues in.
        output.wait()?;
        feed.fill(&mut mixed, 2);
        for (sample, mixed) in frames.as_flattened_mut().iter_mut().zip(&mixed) {
            *sample = (mixed * 32768.0) as i16;
        }
        output.write(&frames)?;
        pace.keep(period);
    }
    Ok(())
}

/// An open device. Every call below is sound because `handle` is valid until it is dropped.
struct Output {
    alsa: &'static Alsa,
    handle: Handle,
    has_run_dry: Cell<bool>,
}

impl Output {
    fn open(alsa: &'static Alsa) -> Result<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: the handler ignores its arguments, the name ends in a zero, and `handle` is
        // there to be written.
        alsa.check(unsafe {
            (alsa.snd_lib_error_set_local)(stay_quiet);
            (alsa.snd_pcm_open)(&mut handle, c"default".as_ptr(), PLAYBACK, NONBLOCK)
        })?;
        Ok(Self { alsa, handle, has_run_dry: Cell::new(false) })
    }

    /// Asks for 16-bit stereo, converted if need be. Gives the frames to write at a time.
    fn configure(&self, latency: Duration) -> Result<usize> {
        let (Self { alsa, handle, .. }, mut buffer, mut period) = (self, 0, 0);
        let (channels, resample) = (2, 1);
        // SAFETY: only numbers are passed.
        alsa.check(unsafe {
            (alsa.snd_pcm_set_params)(
                *handle,
                FORMAT_S16,
                ACCESS_INTERLEAVED,
                channels,
                SAMPLE_RATE,
                resample,
                latency.as_micros() as c_uint,
            )
        })?;
        // SAFETY: both sizes are there to be written.
        alsa.check(unsafe { (alsa.snd_pcm_get_params)(*handle, &mut buffer, &mut period) })?;
        Ok(period.clamp(32, 8192) as usize)
    }

    /// Waits a tenth of a second at most for room in the buffer.
    fn wait(&self) -> Result<()> {
        // SAFETY: only numbers are passed.
        self.recover(unsafe { (self.alsa.snd_pcm_wait)(self.handle, 100) })
    }

    fn write(&self, mut frames: &[[i16; 2]]) -> Result<()> {
        let start = Instant::now();
        loop {
            // SAFETY: the slice holds that many frames, in the format configured.
            let written = unsafe {
                (self.alsa.snd_pcm_writei)(self.handle, frames.as_ptr().cast(), frames.len() as _)
            };
            if written >= 0 {
                frames = frames.get(written as usize..).unwrap_or_default();
            } else if written != -EAGAIN {
                self.recover(written as c_int)?;
            }
            if frames.is_empty() {
                return Ok(());
            } else if start.elapsed() > STALLED {
                return Err(Error::new("the device has stopped taking sound"));
            }
            self.wait()?;
        }
    }

    /// Gets over an underrun or a suspend. Any other failure means that the device is gone.
    fn recover(&self, code: c_int) -> Result<()> {
        let silently = 1;
        self.has_run_dry.update(|has| has || code == -EPIPE);
        match code {
            0.. => Ok(()),
            // SAFETY: only numbers are passed.
            _ => {
                self.alsa.check(unsafe { (self.alsa.snd_pcm_recover)(self.handle, code, silently) })
            }
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: the handle is not used again.
        unsafe { (self.alsa.snd_pcm_close)(self.handle) };
    }
}

impl Alsa {
    fn check(&self, code: c_int) -> Result<()> {
        if code >= 0 {
            return Ok(());
        }
        // SAFETY: every code has a text that ends in a zero.
        let cause = unsafe { CStr::from_ptr((self.snd_strerror)(code)) }.to_string_lossy();
        Err(Error::new(format!("ALSA's default output gives \"{cause}\"")))
    }
}

/// Holds back a device that never pushes back, such as ALSA's `null`, which would take a whole
/// core. A real one never reaches this pace. The instant is when what is written runs out.
struct Pace(Instant);

impl Pace {
    fn keep(&mut self, frames: usize) {
        let (now, head_start) = (Instant::now(), Duration::from_millis(200));
        let seconds = 0.99 * frames as f64 / f64::from(SAMPLE_RATE);
        self.0 = self.0.max(now) + Duration::from_secs_f64(seconds);
        thread::sleep((self.0 - now).saturating_sub(head_start));
    }
}
