//! The sounds that actions play, and how they are steered. A handle is known here by its number.

use super::value::Place;
use super::voice::{Role, SLACK, Setting, Tie};
use super::{Audio, Sound, SoundData, Voice, VoiceId, fade_of, pan_of, pitch_of, volume_of};
use crate::{Result, Vec2};

/// The most scheduled sounds at once, in all and of one sound.
const MOST: usize = 256;
const MOST_COPIES: usize = 128;

/// Changes a scheduled sound while it plays: `world.steer(hum).volume(0.5).pitch(1.2);`
///
/// Each setting takes the place of the sound's own, without a click. If the handle's action plays
/// several sounds, it holds for them all.
#[derive(Clone, Debug)]
pub struct Steering {
    handle: u64,
    volume: Option<f32>,
    pitch: Option<f32>,
    pan: Option<f32>,
    place: Option<Vec2>,
    paused: bool,
    is_cancelled: bool,
}

impl Steering {
    pub(super) fn new(handle: u64) -> Self {
        let (volume, pitch, pan, place, paused, is_cancelled) = Default::default();
        Self { handle, volume, pitch, pan, place, paused, is_cancelled }
    }

    /// As [`Sound::volume`].
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = Some(volume_of(volume));
        self
    }

    /// As [`Sound::pitch`].
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = Some(pitch_of(pitch));
        self
    }

    /// As [`Sound::pan`].
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = Some(pan_of(pan));
        self
    }

    /// As [`Sound::at`].
    pub fn at(&mut self, position: Vec2) -> &mut Self {
        self.place = Some(position);
        self
    }

    /// Holds it where it is. Whatever is to follow it waits too.
    pub fn pause(&mut self) -> &mut Self {
        self.paused = true;
        self
    }

    /// Lets it carry on.
    pub fn resume(&mut self) -> &mut Self {
        self.paused = false;
        self
    }

    fn apply(&self, sound: &mut SoundData) {
        sound.volume = self.volume.unwrap_or(sound.volume);
        sound.pitch = self.pitch.unwrap_or(sound.pitch);
        sound.pan = self.pan.unwrap_or(sound.pan);
        sound.place = self.place.map_or(sound.place, Place::At);
    }
}

/// How an action stands as a tick ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Running(Setting),
    /// Its scene is paused or covered.
    Waiting,
    /// Its owner is stowed.
    Stowed,
    Ended,
    /// It is in no scene: it ended in an earlier tick, or its scene has.
    Gone,
}

impl Voice {
    /// The handle of the action that it keeps running, if any.
    fn action(&self) -> Option<u64> {
        match self.role {
            Role::Scheduled(handle, Tie::Ahead | Tie::Renewed(_)) => Some(handle),
            _ => None,
        }
    }

    /// Whether an action has yet to learn of its end. If it were forgotten, it might be played again.
    pub(super) fn awaits_action(&self) -> bool {
        matches!(self.role, Role::Scheduled(_, Tie::Ahead))
    }

    fn belongs_to(&self, handle: u64) -> bool {
        matches!(self.role, Role::Scheduled(own, _) if own == handle)
    }

    /// Parts it from its action, and fades it out, by its own fade unless one is given.
    fn cut_off(&mut self, handle: u64, fade: Option<f32>) {
        self.role = Role::Scheduled(handle, Tie::Loose);
        self.fade_out(fade.map_or(self.sound.data.fade_out, fade_of));
    }
}

impl Audio {
    /// The voice that was started for this sound as its action was scheduled, if it is still unclaimed.
    pub(crate) fn started_ahead(&self, handle: u64, sound: &Sound) -> Option<VoiceId> {
        let role = Role::Scheduled(handle, Tie::Ahead);
        let voice = self.voices.iter().find(|it| it.role == role && it.sound.shares_origin(sound));
        voice.map(|voice| voice.id)
    }

    /// Starts a sound, which its action must then [`renew`](Self::renew). `None` if there are too many.
    pub(crate) fn start(
        &mut self,
        handle: u64,
        sound: &Sound,
        setting: Setting,
    ) -> Result<Option<VoiceId>> {
        let lap = sound.lap(false)?;
        let scheduled = self.voices.iter().filter(|it| matches!(it.role, Role::Scheduled(..)));
        let copies = scheduled.clone().filter(|voice| voice.sound.shares_origin(sound)).count();
        if copies >= MOST_COPIES || scheduled.count() >= MOST {
            self.warn(sound, format_args!(
                "`{}` is not played: {MOST} sounds can be scheduled at once, and {MOST_COPIES} of \
                 any one. If a loop is started in every tick, start it once, in `create`, or keep \
                 its handle and start it only while `world.is_running(handle)` is false",
                sound.name()
            ));
            return Ok(None);
        }
        let mut voice = self.new_voice(sound.clone(), lap, Role::Scheduled(handle, Tie::Ahead));
        self.steer(handle, true).apply(&mut voice.sound.data);
        voice.listen(setting);
        if let Some(before) = self.ending(handle) {
            voice.follow(before, before.played + before.left());
        }
        self.wait_for_bar(&mut voice);
        Ok(Some(self.voices.push_mut(voice).id))
    }

    /// The sound that an action has just finished with, whose last moment is still to be heard.
    /// Of several, it is the one that ends last.
    pub(crate) fn ending(&self, handle: u64) -> Option<&Voice> {
        let role = Role::Scheduled(handle, Tie::Loose);
        let ending = self.voices.iter().filter(|it| it.role == role && it.stop.is_none());
        let seconds_left = |voice: &Voice| voice.left() / f64::from(voice.sound.data.pitch);
        ending.max_by(|a, b| seconds_left(a).total_cmp(&seconds_left(b)))
    }

    /// Keeps a voice playing through this tick. False if its action is done with it, which is
    /// once less than a whole tick of it will be left.
    pub(crate) fn renew(&mut self, id: VoiceId, tick: u64) -> bool {
        let Some(index) = self.index_of(id) else { return false };
        let voice = &mut self.voices[index];
        let Some(handle) = voice.action() else { return false };
        let two_ticks = 2.0 * self.tick_seconds * f64::from(voice.sound.data.pitch);
        let goes_on = voice.is_held || voice.left() > two_ticks - SLACK;
        voice.role = Role::Scheduled(handle, if goes_on { Tie::Renewed(tick) } else { Tie::Loose });
        goes_on
    }

    /// Stops the sounds that their actions have dropped. `is_dropped` is given a sound's handle, and
    /// whether it has been renewed in this tick.
    pub(crate) fn stop_dropped(&mut self, tick: u64, is_dropped: &dyn Fn(u64, bool) -> bool) {
        for voice in &mut self.voices {
            if let Some(handle) = voice.action()
                && is_dropped(handle, voice.role == Role::Scheduled(handle, Tie::Renewed(tick)))
            {
                voice.cut_off(handle, None);
            }
        }
    }

    /// Stops a handle's sounds, whichever scene its action is in. False if it has played none.
    pub(crate) fn cancel(&mut self, handle: u64, fade: Option<f32>) -> bool {
        let Ok(index) = self.find_steering(handle) else { return false };
        if !std::mem::replace(&mut self.steering[index].is_cancelled, true) {
            let own =
                self.voices.iter_mut().filter(|it| it.belongs_to(handle) && it.stop.is_none());
            own.for_each(|voice| voice.cut_off(handle, fade));
        }
        true
    }

    pub(crate) fn cancelled(&self) -> impl Iterator<Item = u64> {
        self.steering.iter().filter(|it| it.is_cancelled).map(|it| it.handle)
    }

    /// Whether a handle has a sound that has not been stopped, and has yet to end.
    pub(crate) fn is_playing(&self, handle: u64) -> bool {
        self.find_steering(handle).is_ok()
            && self.voices.iter().any(|voice| voice.action() == Some(handle))
    }

    /// What steers a handle. One that has played no sound gets it only if it `is_running`.
    pub(crate) fn steer(&mut self, handle: u64, is_running: bool) -> &mut Steering {
        match self.find_steering(handle) {
            Ok(index) if !self.steering[index].is_cancelled => &mut self.steering[index],
            Err(index) if is_running => self.steering.insert_mut(index, Steering::new(handle)),
            _ => &mut self.steering_nothing,
        }
    }

    /// The volume, pitch and pan that a handle has now.
    pub(crate) fn settings_of(&self, handle: u64) -> [f32; 3] {
        let voice = self.voices.iter().find(|voice| voice.action() == Some(handle));
        let mut sound = voice.map_or(Sound::BLIP, |voice| voice.sound.clone()).data;
        self.find_steering(handle).iter().for_each(|&at| self.steering[at].apply(&mut sound));
        [sound.volume, sound.pitch, sound.pan]
    }

    /// Steers, places, holds or stops each scheduled sound, by how its action stands.
    pub(crate) fn follow_actions(&mut self, standing_of: &dyn Fn(u64) -> Standing) {
        for index in 0..self.voices.len() {
            let Role::Scheduled(handle, tie) = self.voices[index].role else { continue };
            let (steering, standing) = (self.find_steering(handle), standing_of(handle));
            let voice = &mut self.voices[index];
            let steering = steering.ok().map(|at| &self.steering[at]);
            if voice.stop.is_none() {
                steering.iter().for_each(|steering| steering.apply(&mut voice.sound.data));
            }
            let is_free = voice.sound.data.across_scenes;
            match standing {
                Standing::Running(setting) => voice.listen(setting),
                Standing::Ended if tie != Tie::Loose => voice.cut_off(handle, None),
                Standing::Gone if tie != Tie::Loose && !is_free => voice.cut_off(handle, None),
                // No action will take it up now.
                Standing::Gone if tie == Tie::Ahead => {
                    voice.role = Role::Scheduled(handle, Tie::Renewed(0));
                }
                _ => {}
            }
            let waits = standing == Standing::Stowed || standing == Standing::Waiting && !is_free;
            let is_paused = waits || steering.is_some_and(|steering| steering.paused);
            voice.is_held = is_paused && voice.action().is_some();
        }
        self.steering.retain(|Steering { handle, .. }| {
            let has_voice = || self.voices.iter().any(|voice| voice.belongs_to(*handle));
            !matches!(standing_of(*handle), Standing::Ended | Standing::Gone) || has_voice()
        });
    }

    fn find_steering(&self, handle: u64) -> std::result::Result<usize, usize> {
        self.steering.binary_search_by_key(&handle, |steering| steering.handle)
    }
}
