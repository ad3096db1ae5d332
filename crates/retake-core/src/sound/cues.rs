//! What the world, the shells and the mixer do with a game's sound state.

use super::voice::Role;
use super::{Audio, Bus, BusEffects, Music, Sound, Voice};
use crate::{Result, math};
use std::sync::atomic::Ordering::Relaxed;

/// Past this many cues in a tick, only a sound that is not yet among them is added.
const CROWDED: usize = 64;
/// The most cues in one tick.
const MOST_CUES: usize = 128;

/// A sound that can be heard, as a test sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playing {
    /// As [`Sound::name`].
    pub name: String,
    /// How loud it is, after its fades, its place, its bus and the player's volumes.
    pub volume: f32,
    /// How fast it plays.
    pub pitch: f32,
    /// From -1 to 1, with its place.
    pub pan: f32,
    /// How many seconds into the sound it is.
    pub position: f32,
    /// The frequency above which its bus is muffled, if it is.
    pub low_pass: Option<f32>,
}

/// What the world, the shells and the mixer do with [`Audio`]. Games cannot name it.
#[doc(hidden)]
pub trait Cues {
    /// Forgets the last tick's cues, and moves on by its time.
    fn begin_tick(&mut self);
    /// Settles what is heard for the next so many seconds. It fails on bad loop points.
    fn end_tick(&mut self, seconds: f64) -> Result;
    /// Those seconds.
    fn tick_seconds(&self) -> f64;
    /// Fires an effect.
    fn play(&mut self, sound: Sound);
    /// As [`World::play_music`](crate::World::play_music).
    fn play_music(&mut self, sound: Sound) -> &mut Music;
    /// The effects played in this tick, in order: the first 64, then up to 64 different ones.
    fn cues(&self) -> &[Sound];
    /// Those, and the scheduled sounds that started in it.
    fn started(&self) -> impl Iterator<Item = &Sound>;
    /// All that plays or waits to, in order of id.
    fn voices(&self) -> &[Voice];
    /// Those that can be heard.
    fn playing(&self) -> Vec<Playing>;
    /// How loud a voice is, before its fades and the volume of everything.
    fn gain(&self, voice: &Voice) -> f32;
    /// Whether a bus holds its sounds.
    fn is_paused(&self, bus: Bus) -> bool;
    /// The buses that the game has set, in the order that it first did.
    fn buses(&self) -> impl Iterator<Item = (Bus, BusEffects)>;
    /// Whether the game goes by its music's position, so that the sound must not run ahead of it.
    fn keeps_time(&self) -> bool;
    /// The likely mistakes so far, one for each sound.
    fn warnings(&self) -> impl Iterator<Item = &str>;
}

impl Cues for Audio {
    fn begin_tick(&mut self) {
        self.cues.clear();
        self.advance();
    }

    fn end_tick(&mut self, seconds: f64) -> Result {
        self.settle(seconds)
    }

    fn tick_seconds(&self) -> f64 {
        self.tick_seconds
    }

    fn play(&mut self, sound: Sound) {
        let is_new = || !self.cues.iter().any(|cue| cue.shares_origin(&sound));
        if self.cues.len() < CROWDED || self.cues.len() < MOST_CUES && is_new() {
            self.cues.push(sound);
        }
    }

    fn play_music(&mut self, sound: Sound) -> &mut Music {
        self.music.play(sound)
    }

    fn cues(&self) -> &[Sound] {
        &self.cues
    }

    fn started(&self) -> impl Iterator<Item = &Sound> {
        let is_new = |voice: &&Voice| voice.age == 1 && matches!(voice.role, Role::Scheduled(..));
        self.cues.iter().chain(self.voices.iter().filter(is_new).map(|voice| &voice.sound))
    }

    fn voices(&self) -> &[Voice] {
        &self.voices
    }

    fn playing(&self) -> Vec<Playing> {
        let describe = |voice: &Voice| Playing {
            name: voice.sound.name().into(),
            volume: self.volume() * self.gain(voice) * math::sin(voice.presence * math::PI / 2.0),
            pitch: voice.sound.data.pitch,
            pan: voice.pan(),
            position: voice.position() as f32,
            low_pass: self.mix(voice.bus()).and_then(|mix| mix.effects.low_pass),
        };
        self.audible().filter(|voice| voice.age > 0).map(describe).collect()
    }

    fn gain(&self, voice: &Voice) -> f32 {
        let is_music = voice.role == Role::Music || voice.bus() == Bus::MUSIC;
        let players = if is_music { self.music_volume() } else { self.effects_volume() };
        let bus = self.mix(voice.bus()).map_or(1.0, |mix| mix.gain());
        voice.sound.data.volume * voice.nearness * bus * players
    }

    fn is_paused(&self, bus: Bus) -> bool {
        self.is_bus_paused(bus)
    }

    fn buses(&self) -> impl Iterator<Item = (Bus, BusEffects)> {
        self.buses.iter().map(|mix| (mix.bus, mix.effects))
    }

    fn keeps_time(&self) -> bool {
        self.music.is_timed() || self.keeps_time.load(Relaxed)
    }

    fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(|(_, warning)| &**warning)
    }
}
