//! Playing sounds. A tick only notes what should be heard; whoever runs the game plays it.

use super::{Handle, Stage, View, World};
use crate::error::abandon;
use crate::physics::Status;
use crate::sound::{Audio, Bus, Cues, Mix, Music, Setting, Sound, Standing, Steering, VoiceId};
use crate::{ActorId, Canvas};

impl View {
    /// The music and the player's volumes.
    pub fn audio(&self) -> &Audio {
        &self.globals.audio
    }
}

impl Canvas<'_> {
    /// [`Audio::music_position`] at this frame. It moves smoothly between ticks.
    pub fn music_position(&self, world: &View) -> Option<f32> {
        world.audio().music_after(self.fraction).map(|(_, position)| position as f32)
    }

    /// [`Audio::beat`] at this frame.
    pub fn beat(&self, world: &View) -> Option<f32> {
        world.audio().beat_after(self.fraction)
    }
}

impl World {
    /// Plays an effect, over whatever else is playing, and forgets it. To steer or stop a sound,
    /// [`schedule`](Self::schedule) it. One that loops or waits for a bar is scheduled for the scene.
    ///
    /// With [`Sound::at_owner`], its owner is the actor whose method this is.
    pub fn play(&mut self, sound: Sound) {
        let owner = self.acting.filter(|_| sound.needs_owner());
        if sound.needs_schedule() {
            self.schedule(owner, sound);
        } else {
            let setting = self.setting_for(&sound, owner);
            self.audio_mut().play(sound.fixed_in(setting));
        }
    }

    /// Plays music in a loop, in place of any other. It goes on from scene to scene, and playing
    /// the current music again changes only its settings, such as its volume.
    pub fn play_music(&mut self, music: Sound) -> &mut Music {
        self.audio_mut().play_music(music)
    }

    /// The music and the player's volumes, to stop, pause or change.
    pub fn audio_mut(&mut self) -> &mut Audio {
        &mut self.view.globals.audio
    }

    /// A scheduled sound, to change or pause while it plays. If it has ended, that does nothing.
    pub fn steer(&mut self, sound: Handle) -> &mut Steering {
        let is_running = self.is_running(sound);
        self.audio_mut().steer(sound.0, is_running)
    }

    /// [Cancels](Self::cancel) a scheduled sound, and lets it die away over so many seconds.
    pub fn fade_out(&mut self, sound: Handle, seconds: f32) {
        self.audio_mut().cancel(sound.0, Some(seconds));
        self.view.stage.actions.cancel(sound);
    }

    /// How a bus is mixed, to change. A game can mix 16.
    pub fn bus(&mut self, bus: Bus) -> &mut Mix {
        self.audio_mut().mix_mut(bus).unwrap_or_else(|error| abandon(error))
    }

    /// Starts a sound for an action. `None` if too many are playing.
    pub(crate) fn start_sound(
        &mut self,
        handle: Handle,
        owner: Option<ActorId>,
        sound: &Sound,
    ) -> Option<VoiceId> {
        let setting = self.setting_for(sound, owner);
        self.audio_mut().start(handle.0, sound, setting).unwrap_or_else(|error| abandon(error))
    }

    fn setting_for(&self, sound: &Sound, owner: Option<ActorId>) -> Setting {
        if sound.needs_owner() && owner.is_none() {
            self.fail(format!(
                "`{}` is to be heard `at_owner`, but has none; schedule it for an actor, or place it with `at`",
                sound.name()
            ));
        }
        self.stage.setting(owner)
    }
}

impl Stage {
    /// How an action stands, if it is one of this scene's.
    pub fn standing(&self, handle: u64, is_covered: bool) -> Option<Standing> {
        let (owner, ended) = self.actions.find(Handle(handle))?;
        let status_of = |id| self.find(id).map_or(Status::Removed, |actor| actor.state.status);
        Some(match owner.map_or(Status::Active, status_of) {
            Status::Removed => Standing::Ended,
            _ if ended => Standing::Ended,
            Status::Stowed => Standing::Stowed,
            Status::Active if is_covered || self.clock.paused => Standing::Waiting,
            Status::Active => Standing::Running(self.setting(owner)),
        })
    }

    fn setting(&self, owner: Option<ActorId>) -> Setting {
        let owner = owner.and_then(|id| self.space.body(id)).map(|body| body.position);
        Setting { view: self.scenery.camera.visible_area(), owner }
    }
}
