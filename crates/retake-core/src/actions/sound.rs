//! A sound as an action, and the actions that steer one.

use super::{Action, Change, Progress, Step, Tween};
use crate::sound::{Sound, Steering};
use crate::{Handle, World, math};

/// It is done in the last whole tick of the sound. A sound that comes next joins it to the sample.
impl Action for Sound {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        // A tick early, so that a device has notice of the join.
        if step.spent && self.voice.is_none() {
            let handle = step.handle(world);
            if world.audio().ending(handle.0).is_some() {
                self.voice = world.start_sound(handle, step.owner, self);
                let (voice, tick) = (self.voice, world.tick());
                voice.into_iter().for_each(|voice| _ = world.audio_mut().renew(voice, tick));
            }
        }
        Progress::Running
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        if self.voice.is_none() {
            let handle = step.handle(world);
            let ahead = world.audio().started_ahead(handle.0, self);
            self.voice = ahead.or_else(|| world.start_sound(handle, step.owner, self));
        }
        let tick = world.tick();
        Progress::done_if(!self.voice.is_some_and(|voice| world.audio_mut().renew(voice, tick)))
    }

    fn describe(&self) -> String {
        format!("{self:?}")
    }

    fn opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        each(self);
    }
}

/// Takes one of a sound's settings from wherever it is to an end.
fn toward(
    name: &'static str,
    sound: Handle,
    end: f32,
    seconds: f32,
    get: fn([f32; 3]) -> f32,
    set: fn(&mut Steering, f32) -> &mut Steering,
) -> Tween<impl Change> {
    let mut start = None;
    Tween::new(name, seconds, move |amount, _, world| {
        let start = *start.get_or_insert_with(|| get(world.audio().settings_of(sound.0)));
        set(world.steer(sound), math::lerp(start, end, amount));
    })
}

/// Changes a scheduled sound's volume to another. It needs no owner.
pub fn volume_to(sound: Handle, volume: f32, seconds: f32) -> Tween<impl Change> {
    toward("volume_to", sound, volume, seconds, |[volume, ..]| volume, Steering::volume)
}

/// Changes a scheduled sound's pitch to another. It needs no owner.
pub fn pitch_to(sound: Handle, pitch: f32, seconds: f32) -> Tween<impl Change> {
    toward("pitch_to", sound, pitch, seconds, |[_, pitch, _]| pitch, Steering::pitch)
}

/// Changes a scheduled sound's pan to another. It needs no owner.
pub fn pan_to(sound: Handle, pan: f32, seconds: f32) -> Tween<impl Change> {
    toward("pan_to", sound, pan, seconds, |[.., pan]| pan, Steering::pan)
}
