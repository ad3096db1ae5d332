//! Keeps kira's mixer playing what a game's sound state asks for.

mod crowd;
mod limiter;
mod voice;

use crate::{Library, SAMPLE_RATE};
use kira::backend::{Backend, Renderer};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Tween};
use retake_core::sound::{Audio, Cues, MusicData, Sound, SoundData};
use std::{convert::Infallible, time::Duration};
use voice::{Playing, Settings};

/// The most frames that kira mixes at a time.
const CHUNK: usize = 128;
/// The most effects at once, in all and of one sound. A new one takes the place of the oldest.
const MOST_EFFECTS: usize = 32;
const MOST_COPIES: usize = 8;
/// The most pieces of music that can be fading out at once.
const MOST_FADING: usize = 3;

/// The game's side of the mixer. Nothing here waits for the side that renders.
pub struct Mixer {
    library: Library,
    manager: AudioManager<Handover>,
    volume: f32,
    // Separate tracks, so that effects can never leave music without room.
    effects_track: TrackHandle,
    music_track: TrackHandle,
    /// Oldest first.
    effects: Vec<Playing>,
    /// With the count of starts that it was started at.
    music: Option<(u32, Playing)>,
    fading: Vec<Playing>,
}

impl Mixer {
    /// A mixer, and the renderer that gives its samples.
    pub fn new(library: Library) -> (Self, Renderer) {
        let mut main_track_builder = MainTrackBuilder::new().sound_capacity(1);
        main_track_builder.add_built_effect(Box::new(limiter::Limiter::new()));
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: 2, ..Capacities::default() },
            main_track_builder,
            internal_buffer_size: CHUNK,
            backend_settings: (),
        });
        // Stopped voices keep their places while they fade, hence the spare room.
        let [effects_track, music_track] = [2 * MOST_EFFECTS, 4 * MOST_FADING].map(|voices| {
            let track = TrackBuilder::new().sound_capacity(voices);
            manager.add_sub_track(track).expect("there is room for two tracks")
        });
        let renderer = manager.backend_mut().0.take().expect("kira has started its back end");
        let mixer = Self {
            library,
            manager,
            volume: 1.0,
            effects_track,
            music_track,
            effects: Vec::new(),
            music: None,
            fading: Vec::new(),
        };
        (mixer, renderer)
    }

    /// Starts a tick's cues, and brings music and volumes into line.
    pub fn follow(&mut self, audio: &Audio) {
        self.adjust(audio);
        for cue in crowd::thin(audio.cues()) {
            self.start_effect(cue, audio);
        }
        self.start_music(audio);
    }

    /// Follows a tick that nobody hears: nothing starts, so nothing piles up to be heard later.
    pub fn follow_unheard(&mut self, audio: &Audio) {
        self.adjust(audio);
        self.effects.clear();
        self.fading.clear();
    }

    /// Brings what is already playing into line.
    fn adjust(&mut self, audio: &Audio) {
        if self.volume != audio.volume() {
            self.volume = audio.volume();
            // This takes one chunk, so it is done before the limiter lets out the tick's sounds.
            let at_once = Tween { duration: Duration::ZERO, ..Tween::default() };
            let decibels = Decibels(20.0 * self.volume.max(1e-4).log10());
            self.manager.main_track().set_volume(decibels, at_once);
        }
        self.effects.retain(|effect| !effect.is_finished());
        for effect in &mut self.effects {
            effect.change(Settings::of(&effect.sound, audio.effects_volume()));
        }
        self.adjust_music(audio);
    }

    fn adjust_music(&mut self, audio: &Audio) {
        let wanted = MusicData::of(audio);
        let is_stale = |(starts, playing): &mut (u32, Playing)| {
            *starts != wanted.starts
                || !wanted.sound.is_some_and(|sound| same_origin(sound, &playing.sound))
                || playing.is_finished() && wanted.looping && !playing.settings().looping
        };
        let old = self.music.take_if(is_stale);
        if old.is_some() || wanted.sound.is_none() {
            self.fading.extend(old.map(|(_, old)| old).filter(|old| !old.settings().paused));
            self.fading.iter_mut().for_each(|old| old.fade_out(wanted.fade_out));
        }
        self.fading.retain(|old| !old.is_finished());
        self.fading.drain(..self.fading.len().saturating_sub(MOST_FADING));
        for old in &mut self.fading {
            let Settings { looping, fade_out, .. } = old.settings();
            old.change(Settings { looping, fade_out, ..music_settings(&old.sound, audio) });
        }
        if let (Some((_, playing)), Some(sound)) = (&mut self.music, wanted.sound) {
            playing.sound = sound.clone();
            playing.change(music_settings(sound, audio));
        }
    }

    fn start_effect(&mut self, cue: Sound, audio: &Audio) {
        let Some(source) = self.library.source(&cue) else { return };
        let is_copy = |effect: &Playing| same_origin(&effect.sound, &cue);
        if self.effects.iter().filter(|effect| is_copy(effect)).count() >= MOST_COPIES {
            self.effects.extract_if(.., |effect| is_copy(effect)).next();
        } else if self.effects.len() >= MOST_EFFECTS {
            self.effects.remove(0);
        }
        let settings = Settings::of(&cue, audio.effects_volume());
        self.effects.extend(Playing::start(&mut self.effects_track, cue, source, settings, 0.0));
    }

    fn start_music(&mut self, audio: &Audio) {
        let MusicData { sound, starts, fade_in, .. } = MusicData::of(audio);
        if self.music.is_none()
            && let Some(sound) = sound
            && let Some(source) = self.library.source(sound)
        {
            let settings = music_settings(sound, audio);
            self.music =
                Playing::start(&mut self.music_track, sound.clone(), source, settings, fade_in)
                    .map(|playing| (starts, playing));
        }
    }
}

fn music_settings(sound: &Sound, audio: &Audio) -> Settings {
    let MusicData { looping, paused, .. } = MusicData::of(audio);
    Settings { looping, paused, ..Settings::of(sound, audio.music_volume()) }
}

fn same_origin(one: &Sound, other: &Sound) -> bool {
    SoundData::of(one).origin == SoundData::of(other).origin
}

/// A kira back end that only hands the renderer over.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
