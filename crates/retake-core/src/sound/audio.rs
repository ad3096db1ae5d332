//! A game's sound state. Effects are cues that last one tick; music is state, so it comes back
//! right after a rewind.

use super::{Sound, within};

/// Past this many cues in a tick, only a sound that is not yet among them is added.
const CROWDED: usize = 64;
/// The most cues in one tick.
const MOST_CUES: usize = 128;
/// In seconds.
const LONGEST_FADE: f32 = 600.0;

/// A game's music and volumes. It is part of a snapshot.
#[derive(Clone, Debug)]
pub struct Audio {
    cues: Vec<Sound>,
    music: Music,
    volume: f32,
    effects_volume: f32,
    music_volume: f32,
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            cues: Vec::new(),
            music: Music {
                sound: None,
                starts: 0,
                looping: true,
                fade_in: 0.0,
                fade_out: 0.0,
                paused: false,
            },
            volume: 1.0,
            effects_volume: 1.0,
            music_volume: 1.0,
        }
    }
}

impl Audio {
    /// Fades the music out over so many seconds, or stops it at once for 0.
    pub fn stop_music(&mut self, fade_seconds: f32) {
        let fade_out = within(fade_seconds, 0.0, LONGEST_FADE, 0.0);
        self.music = Music { sound: None, fade_out, paused: false, ..self.music };
    }

    /// Holds the music where it is.
    pub fn pause_music(&mut self) {
        self.music.paused = true;
    }

    /// Lets paused music carry on.
    pub fn resume_music(&mut self) {
        self.music.paused = false;
    }

    /// Whether the music is held by [`pause_music`](Self::pause_music).
    pub fn is_music_paused(&self) -> bool {
        self.music.paused
    }

    /// The music last played, until it is stopped. A game cannot tell when music reaches its end.
    pub fn music(&self) -> Option<&Sound> {
        self.music.sound.as_ref()
    }

    /// The volume of everything, from 0 to 1.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// Sets the volume of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = within(volume, 0.0, 1.0, 0.0);
    }

    /// The volume of effects, from 0 to 1.
    pub fn effects_volume(&self) -> f32 {
        self.effects_volume
    }

    /// Sets the volume of effects, from 0 to 1.
    pub fn set_effects_volume(&mut self, volume: f32) {
        self.effects_volume = within(volume, 0.0, 1.0, 0.0);
    }

    /// The volume of music, from 0 to 1.
    pub fn music_volume(&self) -> f32 {
        self.music_volume
    }

    /// Sets the volume of music, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.music_volume = within(volume, 0.0, 1.0, 0.0);
    }
}

/// What the world and the shells do with [`Audio`]. Games cannot name it.
#[doc(hidden)]
pub trait Cues {
    /// Forgets the last tick's cues.
    fn begin_tick(&mut self);
    /// As [`World::play`](crate::World::play).
    fn play(&mut self, sound: Sound);
    /// The effects played in this tick, in order: the first 64, then up to 64 different ones.
    fn cues(&self) -> &[Sound];
    /// As [`World::play_music`](crate::World::play_music).
    fn play_music(&mut self, sound: Sound) -> &mut Music;
}

impl Cues for Audio {
    fn begin_tick(&mut self) {
        self.cues.clear();
    }

    fn play(&mut self, sound: Sound) {
        let is_new = || !self.cues.iter().any(|cue| cue.shares_origin(&sound));
        if self.cues.len() < CROWDED || self.cues.len() < MOST_CUES && is_new() {
            self.cues.push(sound);
        }
    }

    fn cues(&self) -> &[Sound] {
        &self.cues
    }

    fn play_music(&mut self, sound: Sound) -> &mut Music {
        if !self.music().is_some_and(|current| current.shares_origin(&sound)) {
            self.music.restart();
        }
        // Music that was stopped keeps the fade that it was stopped with.
        let fade_out = if self.music.sound.is_some() { 0.0 } else { self.music.fade_out };
        (self.music.fade_in, self.music.fade_out) = (0.0, fade_out);
        self.music = Music { sound: Some(sound), looping: true, paused: false, ..self.music };
        &mut self.music
    }
}

/// How music is played: `world.play_music(theme).fade(2.0).once();`
#[derive(Clone, Debug)]
pub struct Music {
    sound: Option<Sound>,
    starts: u32,
    looping: bool,
    fade_in: f32,
    fade_out: f32,
    paused: bool,
}

impl Music {
    /// Fades it in over so many seconds, while the music before it fades out.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.fade_in = within(seconds, 0.0, LONGEST_FADE, 0.0);
        self.fade_out = self.fade_out.max(self.fade_in);
        self
    }

    /// Plays it to its end, in place of looping.
    pub fn once(&mut self) -> &mut Self {
        self.looping = false;
        self
    }

    /// Starts it from the beginning, even if it is the current music.
    pub fn restart(&mut self) -> &mut Self {
        self.starts = self.starts.wrapping_add(1);
        self
    }
}

/// A game's music as the mixer needs it.
#[derive(Clone, Copy, Debug)]
pub struct MusicData<'a> {
    /// What should be playing.
    pub sound: Option<&'a Sound>,
    /// Changes whenever music is to start from its beginning.
    pub starts: u32,
    /// Whether it starts over at its end.
    pub looping: bool,
    /// Seconds to fade in, if it starts now.
    pub fade_in: f32,
    /// Seconds for the music before it to fade out.
    pub fade_out: f32,
    /// Whether it is held.
    pub paused: bool,
}

impl<'a> MusicData<'a> {
    /// Opens a game's music.
    pub fn of(audio: &'a Audio) -> Self {
        let Music { ref sound, starts, looping, fade_in, fade_out, paused } = audio.music;
        Self { sound: sound.as_ref(), starts, looping, fade_in, fade_out, paused }
    }
}
