//! One playing sound: resampled, faded and panned.

use crate::source::Source;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::{Frame, Panning, info::Info, track::TrackHandle};
use retake_core::math::approach;
use retake_core::sound::{Sound, SoundData};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{convert::Infallible, f32::consts::FRAC_PI_2};

/// Seconds that even a sudden stop or pause takes, so that it does not click.
const QUICKEST_FADE: f32 = 0.008;

/// All that can change while a sound plays.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    /// For left and right.
    pub gain: Frame,
    pub pitch: f32,
    pub looping: bool,
    pub paused: bool,
    /// Seconds from full volume to its end, once it is told to stop.
    pub fade_out: Option<f32>,
}

impl Settings {
    /// For playing a sound once, in a group with this volume.
    pub fn of(sound: &Sound, group_volume: f32) -> Self {
        let SoundData { volume, pitch, pan, .. } = SoundData::of(sound);
        let gain = Frame::from_mono(volume * group_volume).panned(Panning(pan));
        Self { gain, pitch, looping: false, paused: false, fade_out: None }
    }
}

/// The game's hold on a voice. Dropping it stops the voice.
pub struct Playing {
    pub sound: Sound,
    settings: Settings,
    changes: CommandWriter<Settings>,
    finished: Arc<AtomicBool>,
}

impl Playing {
    /// Starts a voice that fades in over so many seconds, unless the track is full.
    pub fn start(
        track: &mut TrackHandle,
        sound: Sound,
        source: Box<dyn Source>,
        settings: Settings,
        fade_in: f32,
    ) -> Option<Self> {
        let (writer, reader) = command_writer_and_reader();
        let finished = Arc::new(AtomicBool::new(false));
        let mut voice = Voice {
            resampler: Resampler::new(source),
            settings,
            changes: reader,
            finished: finished.clone(),
            fade_in,
            presence: if fade_in > 0.0 { 0.0 } else { 1.0 },
            running: if settings.paused { 0.0 } else { 1.0 },
            gain: Frame::ZERO,
        };
        voice.gain = voice.wanted_gain();
        track.play(voice).ok()?;
        Some(Self { sound, settings, changes: writer, finished })
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn change(&mut self, settings: Settings) {
        if self.settings != settings {
            self.settings = settings;
            self.changes.write(settings);
        }
    }

    /// Fades it out over so many seconds, unless it is already fading faster.
    pub fn fade_out(&mut self, seconds: f32) {
        let seconds = self.settings.fade_out.map_or(seconds, |current| current.min(seconds));
        self.change(Settings { fade_out: Some(seconds), ..self.settings });
    }

    pub fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.fade_out(0.0);
    }
}

struct Voice {
    resampler: Resampler,
    settings: Settings,
    changes: CommandReader<Settings>,
    finished: Arc<AtomicBool>,
    fade_in: f32,
    /// How far it has faded in, from 0 to 1.
    presence: f32,
    /// From 1 down to 0 as it pauses.
    running: f32,
    /// Where the last chunk left off.
    gain: Frame,
}

impl Voice {
    fn wanted_gain(&self) -> Frame {
        // A quarter sine keeps the power steady through a cross-fade.
        self.settings.gain * ((self.presence * FRAC_PI_2).sin() * self.running)
    }

    fn fade(&mut self, seconds: f32) {
        let Settings { paused, fade_out, .. } = self.settings;
        let (goal, fade) = fade_out.map_or((1.0, self.fade_in), |fade| (0.0, fade));
        if !paused || fade == 0.0 {
            self.presence = approach(self.presence, goal, seconds / fade.max(QUICKEST_FADE));
        }
        self.running = approach(self.running, f32::from(!paused), seconds / QUICKEST_FADE);
    }
}

impl kira::sound::Sound for Voice {
    fn on_start_processing(&mut self) {
        self.settings = self.changes.read().unwrap_or(self.settings);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let Settings { pitch, looping, paused, fade_out, .. } = self.settings;
        let is_held = self.finished() || paused && self.running == 0.0;
        self.fade(dt as f32 * out.len() as f32);
        let gain = self.wanted_gain();
        if is_held {
            out.fill(Frame::ZERO);
        } else {
            self.resampler.fill(out, dt * f64::from(pitch), looping, info);
            let step = (gain - self.gain) / out.len() as f32;
            for frame in out {
                self.gain += step;
                *frame = Frame::new(frame.left * self.gain.left, frame.right * self.gain.right);
            }
        }
        self.gain = gain;
        if self.resampler.is_drained() || fade_out.is_some() && self.presence == 0.0 {
            self.finished.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.finished.load(Relaxed)
    }
}

impl kira::sound::SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

/// Reads a source at any speed. It cannot see where a loop joins, so the join is seamless.
struct Resampler {
    source: Box<dyn Source>,
    block: Vec<Frame>,
    next: usize,
    /// The four frames around the position.
    window: [Frame; 4],
    /// In frames past the window's second.
    position: f64,
    frames_past_end: usize,
}

impl Resampler {
    fn new(source: Box<dyn Source>) -> Self {
        let (block, window) = (Vec::with_capacity(128), [Frame::ZERO; 4]);
        // Three steps bring the source's first frame to the window's second place.
        Self { source, block, next: 0, window, position: 3.0, frames_past_end: 0 }
    }

    /// Fills `out` with frames that are so many of the source's seconds apart.
    fn fill(&mut self, out: &mut [Frame], seconds_apart: f64, looping: bool, info: &Info) {
        let step = seconds_apart * f64::from(self.source.sample_rate());
        for frame in out {
            while self.position >= 1.0 {
                self.position -= 1.0;
                let [_, a, b, c] = self.window;
                self.window = [a, b, c, self.pull(looping, info)];
            }
            let [a, b, c, d] = self.window;
            *frame = kira::interpolate_frame(a, b, c, d, self.position as f32);
            self.position += step;
        }
    }

    fn pull(&mut self, looping: bool, info: &Info) -> Frame {
        if self.next == self.block.len() && self.frames_past_end == 0 {
            self.block.clear();
            self.next = 0;
            self.source.read(&mut self.block, looping, info);
        }
        let frame = self.block.get(self.next).copied();
        match frame {
            Some(_) => self.next += 1,
            None => self.frames_past_end += 1,
        }
        frame.unwrap_or(Frame::ZERO)
    }

    fn is_drained(&self) -> bool {
        self.frames_past_end >= self.window.len()
    }
}
