//! Playing sounds. A tick only notes what should be heard; whoever runs the game plays it.

use super::{View, World};
use crate::sound::{Audio, Cues, Music, Sound};

impl View {
    /// The music and the volumes.
    pub fn audio(&self) -> &Audio {
        &self.globals.audio
    }
}

impl World {
    /// Plays an effect once, over whatever else is playing.
    pub fn play(&mut self, sound: Sound) {
        self.audio_mut().play(sound);
    }

    /// Plays music in a loop, in place of any other. It goes on from scene to scene, and playing
    /// the current music again changes only its volume, pitch and pan.
    pub fn play_music(&mut self, music: Sound) -> &mut Music {
        self.audio_mut().play_music(music)
    }

    /// The music and the volumes, to stop, pause or change.
    pub fn audio_mut(&mut self) -> &mut Audio {
        &mut self.view.globals.audio
    }
}
