//! Keeps a player going for each voice in a game's sound state.

mod drift;
mod limiter;
mod player;
mod reel;
mod renderer;
mod resampler;

pub use renderer::Renderer;

use crate::{Library, frame::Frame};
use drift::Drift;
use player::{Player, QUICKEST_FADE, Settings};
use renderer::{MOST_PLAYERS, RendererHandle};
use retake_core::sound::{Audio, Bus, Cues, Sound, SoundData, Stop, Voice, crowd};

/// The most frames that are mixed at a time.
const CHUNK: usize = 128;
/// In seconds. A voice that a rollback has moved by less than this plays on as it is.
const SMALL_JUMP: f64 = 0.05;
/// A change is spread over the tick that follows it, but over no more seconds than this.
const SLOWEST_GLIDE: f32 = 0.05;

/// How the samples will be taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlet {
    /// A tick's worth after each tick.
    File,
    /// By a device, while the game runs at this share of its proper speed.
    Device(f64),
    /// Not at all. Nothing starts, so nothing piles up to be heard later.
    Nowhere,
}

/// The game's side of the mixer. Nothing here waits for the side that renders.
pub struct Mixer {
    library: Library,
    renderer: RendererHandle,
    /// By serial.
    tracks: Vec<Track>,
    last_serial: u64,
    /// The seconds that the last tick lasted.
    tick_seconds: f64,
    drift: Drift,
    /// The speed of all but effects.
    pace: f64,
}

/// A voice that has been given to a player.
struct Track {
    serial: u64,
    /// As the last tick left it.
    voice: Voice,
    /// False for an effect, and for a voice that is over in the game and may still be ringing.
    is_in_game: bool,
    is_finished: bool,
    /// The seconds by which the game has moved it, other than by playing it.
    jumped: f64,
    /// The [offset](Drift::offset) that it started at.
    offset: f64,
}

impl Mixer {
    /// A mixer, and the renderer that gives its samples.
    pub fn new(library: Library) -> (Self, Renderer) {
        let (renderer, handle) = Renderer::new();
        let (tracks, last_serial, tick_seconds, drift) = Default::default();
        let mixer =
            Self { library, renderer: handle, tracks, last_serial, tick_seconds, drift, pace: 1.0 };
        (mixer, renderer)
    }

    /// Starts some effects, and brings all else into line with the tick that has just run.
    pub fn follow(&mut self, audio: &Audio, cues: &[Sound], outlet: Outlet) {
        while let Some(serial) = self.renderer.next_finished() {
            if let Ok(at) = self.tracks.binary_search_by_key(&serial, |track| track.serial) {
                self.tracks[at].is_finished = true;
            }
        }
        let seconds = std::mem::replace(&mut self.tick_seconds, audio.tick_seconds());
        self.tracks.retain_mut(|track| track.follow(audio, seconds));
        self.drift.tick(seconds, self.renderer.clock());
        if let Outlet::Device(speed) = outlet {
            self.keep_time(audio, speed);
        }
        if outlet == Outlet::Nowhere {
            self.tracks.retain(|track| track.is_in_game);
        } else {
            self.start_voices(audio);
            crowd::thin(cues).for_each(|cue| self.start_effect(cue, audio));
        }
        self.publish(audio);
    }

    /// Silences all that plays. The next tick brings back what the game then has.
    pub fn hush(&mut self, audio: &Audio) {
        self.tracks.clear();
        self.publish(audio);
    }

    fn keep_time(&mut self, audio: &Audio, speed: f64) {
        let mut playing = self.tracks.iter().filter(|track| track.is_in_game && !track.is_finished);
        let music = playing.clone().rfind(|track| track.voice.bus() == Bus::MUSIC);
        let offset = music.or(playing.next()).map(|track| track.offset);
        if self.drift.must_skip(offset, self.tick_seconds, audio.keeps_time()) {
            self.tracks.retain(|track| track.voice.is_effect());
        }
        self.pace = speed * if audio.keeps_time() { self.drift.correction() } else { 1.0 };
    }

    fn start_voices(&mut self, audio: &Audio) {
        for voice in audio.voices().iter().filter(|voice| !voice.is_effect()) {
            let has_track = self.tracks.iter().any(|it| it.is_in_game && it.voice.id == voice.id);
            let is_wanted = !has_track && voice.nearness > 0.0 && !voice.is_over();
            if is_wanted && self.renderer.players < MOST_PLAYERS {
                self.start(voice.clone(), audio);
            }
        }
    }

    fn start_effect(&mut self, cue: Sound, audio: &Audio) {
        // Effects can never leave the rest without room.
        if self.renderer.players < MOST_PLAYERS / 2 {
            let effects = self.tracks.iter().enumerate().filter(|(_, it)| it.voice.is_effect());
            if let Some(at) = crowd::displaced(effects.map(|(at, it)| (at, &it.voice.sound)), &cue)
            {
                self.tracks.remove(at);
            }
            self.start(Voice::effect(cue), audio);
        }
    }

    fn start(&mut self, voice: Voice, audio: &Audio) {
        let Some(source) = self.library.source(&voice.sound) else { return };
        self.last_serial += 1;
        let (serial, mut offset) = (self.last_serial, self.drift.offset());
        let mut player = Player::new(serial, &voice, source, settings(&voice, audio, self.pace));
        if let Some((id, until)) = voice.follows.filter(|_| voice.played < SMALL_JUMP)
            && let Some(leader) = self.tracks.iter().rfind(|track| track.voice.id == id)
        {
            (player.follows, offset) = (Some((leader.serial, until)), leader.offset);
        }
        self.renderer.play(player);
        let is_in_game = !voice.is_effect();
        self.tracks.push(Track {
            serial,
            voice,
            is_in_game,
            is_finished: false,
            jumped: 0.0,
            offset,
        });
    }

    fn publish(&mut self, audio: &Audio) {
        let plan = self.renderer.plans.input_buffer_mut();
        let settings = |track: &Track| (track.serial, settings(&track.voice, audio, self.pace));
        plan.players.clear();
        plan.players.extend(self.tracks.iter().map(settings));
        plan.buses.clear();
        plan.buses.extend(audio.buses().map(|(_, effects)| effects));
        plan.glide = (self.tick_seconds as f32).clamp(QUICKEST_FADE, SLOWEST_GLIDE);
        (plan.last_serial, plan.volume, plan.pace) = (self.last_serial, audio.volume(), self.pace);
        self.renderer.plans.publish();
    }
}

impl Track {
    /// Takes its voice as the game now has it, so many seconds on. False if its player must go.
    fn follow(&mut self, audio: &Audio, seconds: f64) -> bool {
        if !self.is_in_game {
            return !self.is_finished;
        }
        let (own, voices) = (&mut self.voice, audio.voices());
        own.advance(seconds);
        let found = voices.binary_search_by_key(&own.id, |voice| voice.id).map(|at| &voices[at]);
        let Ok(voice) = found else {
            // One that has come to its end by itself is left to reach it on the device too.
            self.is_in_game = false;
            return own.is_over();
        };
        self.jumped += (voice.played - own.played) / f64::from(SoundData::of(&own.sound).pitch);
        let is_same = SoundData::of(&voice.sound).origin == SoundData::of(&own.sound).origin
            && (&voice.lap, voice.is_effect()) == (&own.lap, false)
            && (voice.stop.is_some() || own.stop.is_none());
        let is_in_earshot = voice.nearness > 0.0 || own.nearness > 0.0;
        own.clone_from(voice);
        is_same && is_in_earshot && self.jumped.abs() < SMALL_JUMP
    }
}

fn settings(voice: &Voice, audio: &Audio, pace: f64) -> Settings {
    let pace = if voice.is_effect() { 1.0 } else { pace as f32 };
    // A stop that is due in the game is due now, wherever the device has got to.
    let due = |stop: Stop| match stop.after <= voice.played && voice.presence > 0.0 {
        true => Stop { after: f64::NEG_INFINITY, ..stop },
        false => stop,
    };
    Settings {
        gain: Frame::panned(audio.gain(voice), voice.pan()),
        pitch: SoundData::of(&voice.sound).pitch * pace,
        paused: voice.is_held || audio.is_paused(voice.bus()),
        stop: voice.stop.map(due),
        bus: audio.buses().position(|(bus, _)| bus == voice.bus()).map(|index| index as u8),
    }
}
