//! Keeps the voices playing what a game's sound state asks for.

mod cues;
mod limiter;
mod renderer;
mod resampler;
mod voice;

pub use renderer::Renderer;

use crate::Library;
use renderer::{RendererHandle, Track};
use retake_core::sound::{Audio, Cues, MusicData, Sound, SoundData};
use voice::{Settings, VoiceHandle};

/// The most frames that are mixed at a time.
const CHUNK: usize = 128;
/// The most effects at once, in all and of one sound. A new one takes the place of the oldest.
const MOST_EFFECTS: usize = 32;
const MOST_COPIES: usize = 8;
/// The most pieces of music that can be fading out at once.
const MOST_FADING: usize = 3;

/// The game's side of the mixer. Nothing here waits for the side that renders.
pub struct Mixer {
    library: Library,
    renderer: RendererHandle,
    /// Oldest first.
    effects: Vec<VoiceHandle>,
    /// With the count of starts that it was started at.
    music: Option<(u32, VoiceHandle)>,
    fading: Vec<VoiceHandle>,
}

impl Mixer {
    /// A mixer, and the renderer that gives its samples.
    pub fn new(library: Library) -> (Self, Renderer) {
        let (renderer, handle) = Renderer::new();
        let mixer = Self {
            library,
            renderer: handle,
            effects: Vec::new(),
            music: None,
            fading: Vec::new(),
        };
        (mixer, renderer)
    }

    /// Starts a tick's cues, and brings music and volumes into line.
    pub fn follow(&mut self, audio: &Audio) {
        self.adjust(audio);
        for cue in cues::thin(audio.cues()) {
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
        self.renderer.set_volume(audio.volume());
        self.renderer.free_finished();
        self.effects.retain(|effect| !effect.is_finished());
        for effect in &mut self.effects {
            effect.change(Settings::of(&effect.sound, audio.effects_volume()));
        }
        self.adjust_music(audio);
    }

    fn adjust_music(&mut self, audio: &Audio) {
        let wanted = MusicData::of(audio);
        let is_stale = |(starts, playing): &mut (u32, VoiceHandle)| {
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
        let is_copy = |effect: &VoiceHandle| same_origin(&effect.sound, &cue);
        if self.effects.iter().filter(|effect| is_copy(effect)).count() >= MOST_COPIES {
            self.effects.extract_if(.., |effect| is_copy(effect)).next();
        } else if self.effects.len() >= MOST_EFFECTS {
            self.effects.remove(0);
        }
        let settings = Settings::of(&cue, audio.effects_volume());
        self.effects.extend(VoiceHandle::start(
            &mut self.renderer,
            Track::Effects,
            cue,
            source,
            settings,
            0.0,
        ));
    }

    fn start_music(&mut self, audio: &Audio) {
        let MusicData { sound, starts, fade_in, .. } = MusicData::of(audio);
        if self.music.is_none()
            && let Some(sound) = sound
            && let Some(source) = self.library.source(sound)
        {
            let settings = music_settings(sound, audio);
            self.music = VoiceHandle::start(
                &mut self.renderer,
                Track::Music,
                sound.clone(),
                source,
                settings,
                fade_in,
            )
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
