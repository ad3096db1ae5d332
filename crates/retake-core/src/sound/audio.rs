//! A game's sound state. It is counted in ticks, so it is the same with any device or none, and
//! comes back right after a rewind.

use super::voice::Role;
use super::{Bus, BusEffects, Mix, Music, Sound, Steering, Voice, VoiceId, crowd, within};
use crate::{Checksum, Error, Result};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A game that goes wrong with more sounds than this has been told enough.
const MOST_WARNINGS: usize = 16;

/// A game's music, and the volumes that a player sets. It is part of a snapshot.
#[derive(Clone, Debug)]
pub struct Audio {
    pub(crate) cues: Vec<Sound>,
    /// In order of id.
    pub(super) voices: Vec<Voice>,
    voices_started: u64,
    pub(super) music: Music,
    /// In order of handle.
    pub(super) steering: Vec<Steering>,
    /// What a stale handle steers.
    pub(super) steering_nothing: Steering,
    pub(super) buses: Vec<Mix>,
    volume: f32,
    effects_volume: f32,
    music_volume: f32,
    /// The seconds of sound that the last tick lasted.
    pub(super) tick_seconds: f64,
    /// Whether the game has ever asked where its music is, or timed a sound by it. Only a mixer
    /// reads this, so drawing may set it, and snapshots share it.
    pub(super) keeps_time: Arc<AtomicBool>,
    /// Each with the name of the sound that it is about.
    pub(super) warnings: Vec<(Arc<str>, Arc<str>)>,
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            cues: Vec::new(),
            voices: Vec::new(),
            voices_started: 0,
            music: Music::new(),
            steering: Vec::new(),
            steering_nothing: Steering::new(0),
            buses: Vec::new(),
            volume: 1.0,
            effects_volume: 1.0,
            music_volume: 1.0,
            tick_seconds: 0.0,
            keeps_time: Arc::default(),
            warnings: Vec::new(),
        }
    }
}

impl Audio {
    /// The volume of everything, from 0 to 1.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// Sets the volume of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = within(volume, 0.0, 1.0, 0.0);
    }

    /// The volume of all but music, from 0 to 1.
    pub fn effects_volume(&self) -> f32 {
        self.effects_volume
    }

    /// Sets the volume of all but music, from 0 to 1.
    pub fn set_effects_volume(&mut self, volume: f32) {
        self.effects_volume = within(volume, 0.0, 1.0, 0.0);
    }

    /// The volume of music and of all else on [`Bus::MUSIC`], from 0 to 1.
    pub fn music_volume(&self) -> f32 {
        self.music_volume
    }

    /// Sets the volume of music and of all else on [`Bus::MUSIC`], from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.music_volume = within(volume, 0.0, 1.0, 0.0);
    }

    pub(crate) fn mix_mut(&mut self, bus: Bus) -> Result<&mut Mix> {
        let most = BusEffects::MOST_BUSES;
        match self.buses.iter().position(|mix| mix.bus == bus) {
            Some(index) => Ok(&mut self.buses[index]),
            None if self.buses.len() < most => Ok(self.buses.push_mut(Mix::new(bus))),
            None => Err(Error::new(format!(
                "the bus `{}` is one too many: a game can mix {most}",
                bus.0
            ))),
        }
    }

    pub(super) fn mix(&self, bus: Bus) -> Option<&Mix> {
        self.buses.iter().find(|mix| mix.bus == bus)
    }

    pub(super) fn is_bus_paused(&self, bus: Bus) -> bool {
        self.mix(bus).is_some_and(|mix| mix.paused)
    }

    pub(super) fn new_voice(&mut self, sound: Sound, lap: Option<Range<u64>>, role: Role) -> Voice {
        self.voices_started += 1;
        Voice::new(VoiceId(self.voices_started), sound, lap, role)
    }

    pub(super) fn index_of(&self, id: VoiceId) -> Option<usize> {
        self.voices.binary_search_by_key(&id, |voice| voice.id).ok()
    }

    /// Moves on by the last tick's time. What has been started since is still at its beginning,
    /// unless it was timed by another voice.
    pub(crate) fn advance(&mut self) {
        for voice in self.voices.iter_mut().filter(|it| it.age > 0 || it.follows.is_some()) {
            voice.advance(self.tick_seconds);
        }
        self.forget_ended();
    }

    /// Brings all that plays into line with what the tick has asked for.
    pub(super) fn settle(&mut self, tick_seconds: f64) -> Result {
        self.tick_seconds = tick_seconds;
        if !self.cues.is_empty() {
            self.start_effects();
        }
        self.settle_music()?;
        for index in 0..self.voices.len() {
            let is_paused = self.is_bus_paused(self.voices[index].bus());
            let voice = &mut self.voices[index];
            voice.is_held = is_paused || voice.is_held && !voice.is_effect();
            voice.age = voice.age.saturating_add(1);
        }
        self.forget_ended();
        for index in 0..self.buses.len() {
            let is_busy = |&(bus, _): &(Bus, f32)| self.audible().any(|voice| voice.bus() == bus);
            let share = self.buses[index].ducks.filter(is_busy).map_or(1.0, |(_, share)| share);
            self.buses[index].duck(share, tick_seconds as f32);
        }
        Ok(())
    }

    /// The voices that are under way, in earshot and not held.
    pub(super) fn audible(&self) -> impl Iterator<Item = &Voice> {
        self.voices.iter().filter(|it| it.is_under_way() && !it.is_held && it.nearness > 0.0)
    }

    fn start_effects(&mut self) {
        for cue in crowd::thin(&self.cues) {
            let effects = self.voices.iter().enumerate().filter(|(_, voice)| voice.is_effect());
            if let Some(index) = crowd::displaced(effects.map(|(at, it)| (at, &it.sound)), &cue) {
                self.voices.remove(index);
            }
            let voice = self.new_voice(cue, None, Role::Effect);
            self.voices.push(voice);
        }
    }

    fn forget_ended(&mut self) {
        self.voices.retain(|voice| !voice.is_over() || voice.awaits_action());
    }

    /// Keeps the first warning about each sound, for whoever runs the game to show.
    pub(super) fn warn(&mut self, about: &Sound, warning: std::fmt::Arguments) {
        let is_new = self.warnings.iter().all(|(name, _)| **name != *about.name());
        if is_new && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push((about.name().into(), warning.to_string().into()));
        }
    }

    /// Adds what is scheduled, and music that keeps time. A tick can read nothing of effects.
    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        for voice in &self.voices {
            match voice.role {
                Role::Scheduled(handle, _) => voice.add_to(sum.add(handle)),
                Role::Music if self.music.is_timed() => voice.add_to(sum),
                _ => {}
            }
        }
    }
}
