//! One playing sound: resampled, faded and panned.

use super::renderer::{RendererHandle, Track};
use super::{CHUNK, resampler::Resampler};
use crate::{frame::Frame, source::Source};
use retake_core::math::approach;
use retake_core::sound::{Sound, SoundData};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use triple_buffer::{Input, Output, triple_buffer};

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
        let gain = Frame::panned(volume * group_volume, pan);
        Self { gain, pitch, looping: false, paused: false, fade_out: None }
    }
}

/// The game's hold on a voice. Dropping it stops the voice.
pub struct VoiceHandle {
    pub sound: Sound,
    settings: Settings,
    changes: Input<Settings>,
    finished: Arc<AtomicBool>,
}

impl VoiceHandle {
    /// Starts a voice that fades in over so many seconds, unless the track is full.
    pub fn start(
        renderer: &mut RendererHandle,
        track: Track,
        sound: Sound,
        source: Box<dyn Source>,
        settings: Settings,
        fade_in: f32,
    ) -> Option<Self> {
        let (writer, reader) = triple_buffer(&settings);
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
        renderer.play(track, voice)?;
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

impl Drop for VoiceHandle {
    fn drop(&mut self) {
        self.fade_out(0.0);
    }
}

pub struct Voice {
    resampler: Resampler,
    settings: Settings,
    changes: Output<Settings>,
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
    /// Takes up what the game has last asked for.
    pub fn read_settings(&mut self) {
        self.settings = *self.changes.read();
    }

    /// Adds its next frames, which are at most a chunk.
    pub fn add_to(&mut self, mix: &mut [Frame], seconds_per_frame: f64) {
        let Settings { pitch, looping, paused, fade_out, .. } = self.settings;
        let is_held = self.is_finished() || paused && self.running == 0.0;
        self.fade(seconds_per_frame as f32 * mix.len() as f32);
        let gain = self.wanted_gain();
        if !is_held {
            let own = &mut [Frame::ZERO; CHUNK][..mix.len()];
            self.resampler.fill(own, seconds_per_frame * f64::from(pitch), looping);
            let step = (gain - self.gain) / mix.len() as f32;
            for (sum, frame) in mix.iter_mut().zip(own) {
                self.gain += step;
                *sum += Frame::new(frame.left * self.gain.left, frame.right * self.gain.right);
            }
        }
        self.gain = gain;
        if self.resampler.is_drained() || fade_out.is_some() && self.presence == 0.0 {
            self.finished.store(true, Relaxed);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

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
