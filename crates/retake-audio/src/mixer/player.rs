//! Plays one voice: resampled, faded and panned.

use super::reel::Reel;
use super::resampler::{Resampler, Window};
use crate::frame::{Frame, Halves};
use crate::source::Source;
use retake_core::math::approach;
use retake_core::sound::{SoundData, Stop, Voice};
use std::f32::consts::FRAC_PI_2;

/// Seconds that even a sudden stop or pause takes, so that it does not click.
pub const QUICKEST_FADE: f32 = 0.008;
/// A voice that should have joined another less than so many seconds ago skips ahead, to keep time.
const LATEST: f64 = 0.05;

/// All that can change while a voice plays.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    /// For left and right.
    pub gain: Frame,
    pub pitch: f32,
    pub paused: bool,
    pub stop: Option<Stop>,
    /// Its bus's place in the plan, if the game has set that bus.
    pub bus: Option<u8>,
}

pub struct Player {
    /// Later players have greater ones.
    pub serial: u64,
    pub settings: Settings,
    /// It starts when the player with this serial has played so many seconds.
    pub follows: Option<(u64, f64)>,
    /// The sound's own seconds. Below 0 it is yet to start.
    pub played: f64,
    pub has_begun: bool,
    pub is_finished: bool,
    resampler: Resampler,
    sample_rate: f64,
    /// On their way to the settings', which they reach in `gliding` seconds.
    gain: Frame,
    pitch: f32,
    gliding: f32,
    fade_in: f32,
    /// How far it has faded in, from 0 to 1.
    presence: f32,
    /// From 1 down to 0 as it pauses.
    running: f32,
    /// The frames that it played on for as it paused. It waits as long before it resumes.
    overrun: usize,
}

impl Player {
    pub fn new(serial: u64, voice: &Voice, source: Box<dyn Source>, settings: Settings) -> Self {
        let SoundData { origin, fade_in, .. } = SoundData::of(&voice.sound);
        Self {
            serial,
            settings,
            follows: None,
            played: voice.played,
            has_begun: false,
            is_finished: false,
            resampler: Resampler::new(Reel::new(source, voice)),
            sample_rate: origin.sample_rate().into(),
            gain: settings.gain,
            pitch: settings.pitch,
            gliding: 0.0,
            fade_in: *fade_in,
            presence: voice.presence,
            running: f32::from(!settings.paused),
            overrun: 0,
        }
    }

    /// Takes up new settings, over so many seconds.
    pub fn change(&mut self, settings: Settings, seconds: f32) {
        if (settings.gain, settings.pitch) != (self.settings.gain, self.settings.pitch) {
            self.gliding = seconds;
        }
        self.settings = settings;
    }

    /// Ends it as fast as can be done without a click.
    pub fn cut(&mut self) {
        self.settings.stop = Some(Stop { after: f64::NEG_INFINITY, fade: 0.0 });
        self.is_finished |= !self.has_begun;
    }

    /// Sets how long it has yet to wait, by where the player that it follows has got to.
    pub fn line_up(&mut self, leader: &Self, until: f64) {
        if !leader.settings.paused && !leader.is_finished {
            let late = (leader.played - until) / f64::from(leader.pitch);
            self.played = if late < LATEST { late * f64::from(self.pitch) } else { 0.0 };
        }
    }

    /// Adds its next frames. There should be few, as its fades and glides move only from call to call.
    pub fn add_to(&mut self, mix: &mut [Halves], seconds_per_frame: f64, window: &mut Window) {
        let Settings { paused, stop, .. } = self.settings;
        let is_silent = self.running == 0.0 || !self.has_begun;
        let waited = if is_silent && !paused { self.overrun.min(mix.len()) } else { 0 };
        let mix = &mut mix[waited..];
        self.overrun -= waited;
        if self.is_finished || mix.is_empty() {
            return;
        }

        let seconds = seconds_per_frame * mix.len() as f64;
        let from = self.loudness();
        self.glide(seconds as f32);
        let end = self.played + seconds * f64::from(self.pitch);
        if paused && is_silent {
            self.running = 0.0;
            self.is_finished =
                stop.is_some_and(|stop| stop.fade == 0.0 && stop.after <= self.played);
        } else if end * self.sample_rate < -2.0 {
            // The spline reaches two frames ahead, so the sound's first is needed that early.
            self.played = end;
        } else {
            let from = if self.has_begun || self.begin() { from } else { Frame::ZERO };
            self.overrun += if paused { mix.len() } else { 0 };
            self.played = end;
            self.fade(seconds as f32);
            let step = seconds_per_frame * f64::from(self.pitch) * self.sample_rate;
            self.resampler.add_to(mix, step, [from, self.loudness()], window);
            self.is_finished =
                self.resampler.is_drained() || stop.is_some() && self.presence == 0.0;
        }
    }

    /// False if it comes in part way through its sound, and so must fade in.
    fn begin(&mut self) -> bool {
        let frame = self.played * self.sample_rate;
        self.resampler.start_at(frame);
        self.has_begun = true;
        if frame >= 1.0 {
            self.running = 0.0;
        }
        frame < 1.0
    }

    fn loudness(&self) -> Frame {
        // A quarter sine keeps the power steady through a cross-fade.
        let fade = if self.presence < 1.0 { (self.presence * FRAC_PI_2).sin() } else { 1.0 };
        self.gain * (fade * self.running)
    }

    fn glide(&mut self, seconds: f32) {
        let Settings { gain, pitch, .. } = self.settings;
        let share = seconds / self.gliding.max(seconds);
        self.gliding -= seconds;
        (self.gain, self.pitch) = match share < 1.0 {
            true => {
                (self.gain + (gain - self.gain) * share, self.pitch + (pitch - self.pitch) * share)
            }
            false => (gain, pitch),
        };
    }

    fn fade(&mut self, seconds: f32) {
        let Settings { paused, stop, .. } = self.settings;
        let stop = stop.filter(|stop| self.played > stop.after);
        let (goal, fade) = stop.map_or((1.0, self.fade_in), |stop| (0.0, stop.fade));
        self.presence = approach(self.presence, goal, seconds / fade.max(QUICKEST_FADE));
        self.running = approach(self.running, f32::from(!paused), seconds / QUICKEST_FADE);
    }
}
