//! One sound that is playing, as the game knows it: by counting ticks.

use super::value::Place;
use super::{Bus, Sound, pan_of};
use crate::{Checksum, Rect, Vec2};
use std::ops::Range;

/// In seconds: far less than a frame, and far more than the rounding in an hour of ticks.
pub(super) const SLACK: f64 = 1e-7;
/// The share of a placed sound's range in which it is at its full volume.
const NEARBY: f32 = 0.25;
/// How far a place at the edge of the view pans it. All in one ear is tiring.
const WIDEST_PAN: f32 = 0.8;

/// Names a voice. Later ones have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VoiceId(pub(super) u64);

/// A sound that is playing. All of it tells of the moment at which the last tick began.
#[derive(Clone, Debug)]
pub struct Voice {
    /// It is the same when a tick is run again.
    pub id: VoiceId,
    /// With its volume, pitch and pan as they have been steered.
    pub sound: Sound,
    /// The frames that repeat, if it loops.
    pub lap: Option<Range<u64>>,
    /// The sound's own seconds that have been played, every lap counted. Below 0 it is yet to start.
    pub played: f64,
    /// It starts when this other voice has played so many seconds.
    pub follows: Option<(VoiceId, f64)>,
    /// Whether it is paused, for any reason.
    pub is_held: bool,
    /// How far it has faded in, from 0 to 1.
    pub presence: f32,
    /// How it ends, once it has been told to.
    pub stop: Option<Stop>,
    /// What its place does to its volume.
    pub nearness: f32,
    /// What its place adds to its pan.
    side: f32,
    pub(super) role: Role,
    /// How many ticks have ended since it was started.
    pub(super) age: u32,
}

/// The end of a voice that has been stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// It starts to fade once it has played so many seconds.
    pub after: f64,
    /// Seconds from full volume to silence.
    pub fade: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Fired and forgotten. A mixer starts these from the cues, so that each is heard whole and once.
    Effect,
    Music,
    /// With the handle of its action.
    Scheduled(u64, Tie),
}

/// How a scheduled voice stands to its action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tie {
    /// It was started as the action was scheduled, and that has yet to run.
    Ahead,
    /// The action last played it in this tick.
    Renewed(u64),
    /// The action has gone on without it. It is in its last tick, or fading.
    Loose,
}

/// What a sound with a place is heard by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Setting {
    /// The area that the camera shows.
    pub view: Rect,
    /// Where the actor is that it belongs to.
    pub owner: Option<Vec2>,
}

impl Voice {
    pub(super) fn new(id: VoiceId, sound: Sound, lap: Option<Range<u64>>, role: Role) -> Self {
        let presence = if sound.data.fade_in > 0.0 { 0.0 } else { 1.0 };
        let (played, follows, is_held, stop, side, age) = Default::default();
        Self {
            id,
            sound,
            lap,
            played,
            follows,
            is_held,
            presence,
            stop,
            nearness: 1.0,
            side,
            role,
            age,
        }
    }

    /// The voice of an effect that is fired and forgotten.
    pub fn effect(sound: Sound) -> Self {
        Self::new(VoiceId(0), sound, None, Role::Effect)
    }

    /// Whether it is such an effect.
    pub fn is_effect(&self) -> bool {
        self.role == Role::Effect
    }

    /// The bus that it plays through.
    pub fn bus(&self) -> Bus {
        let usual = if self.role == Role::Music { Bus::MUSIC } else { Bus::EFFECTS };
        self.sound.data.bus.unwrap_or(usual)
    }

    /// From -1 to 1, with its place.
    pub fn pan(&self) -> f32 {
        pan_of(self.sound.data.pan + self.side)
    }

    /// Plays on for so many seconds, unless it is held.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_held {
            return;
        }
        let pitch = f64::from(self.sound.data.pitch);
        self.played += seconds * pitch;
        let since = |start: f64| ((self.played - start) / pitch).min(seconds) as f32;
        match self.stop {
            Some(Stop { after, fade }) if self.played > after => {
                self.presence = (self.presence - since(after) / fade.max(1e-9)).max(0.0);
            }
            _ if self.presence < 1.0 && self.played > 0.0 => {
                let fade = self.sound.data.fade_in.max(1e-9);
                self.presence = (self.presence + since(0.0) / fade).min(1.0);
            }
            _ => {}
        }
    }

    /// Whether it has passed its end, or faded away.
    pub fn is_over(&self) -> bool {
        let has_faded = |stop: Stop| self.played >= stop.after && self.presence == 0.0;
        self.left() < -SLACK || self.stop.is_some_and(has_faded)
    }

    /// The sound's own seconds from here to its end.
    pub(super) fn left(&self) -> f64 {
        match self.lap {
            Some(_) => f64::INFINITY,
            None => self.sound.data.origin.seconds() - self.played,
        }
    }

    /// Whether it is between its start and its end, held or not.
    pub(super) fn is_under_way(&self) -> bool {
        self.played >= -SLACK && self.left() > SLACK
    }

    /// How many seconds into the sound it is.
    pub(super) fn position(&self) -> f64 {
        let origin = &self.sound.data.origin;
        match &self.lap {
            Some(lap) if self.played + SLACK >= origin.seconds_at(lap.end) => {
                let start = origin.seconds_at(lap.start);
                let within = (self.played + SLACK - start) % origin.seconds_at(lap.end - lap.start);
                start + (within - SLACK).max(0.0)
            }
            _ => self.played.max(0.0),
        }
    }

    /// What it will have played at its next bar line, if its tempo is known. Its end counts as one.
    pub(super) fn next_bar(&self) -> Option<f64> {
        let (origin, position) = (&self.sound.data.origin, self.position());
        let end = origin.seconds_at(self.lap.as_ref().map_or(origin.frames(), |lap| lap.end));
        Some(self.played.max(0.0) + self.sound.bar_from(position)?.min(end) - position)
    }

    /// Makes it wait until another voice has played so many seconds.
    pub(super) fn follow(&mut self, other: &Self, until: f64) {
        let wait = (until - other.played).max(0.0) / f64::from(other.sound.data.pitch);
        self.played = -wait * f64::from(self.sound.data.pitch);
        self.follows = Some((other.id, until));
    }

    /// Fades it out from now on, unless it is already fading faster.
    pub(super) fn fade_out(&mut self, seconds: f32) {
        self.fade_out_after(self.played, seconds);
    }

    pub(super) fn fade_out_after(&mut self, after: f64, fade: f32) {
        self.stop.take_if(|stop| stop.after > self.played);
        let stop = self.stop.get_or_insert(Stop { after, fade });
        *stop = Stop { after: stop.after.min(after), fade: stop.fade.min(fade) };
        let is_unheard = self.is_held || self.played < 0.0 || self.age == 0;
        if stop.after <= self.played && (is_unheard || stop.fade == 0.0) {
            self.presence = 0.0;
        }
    }

    /// Works out what its place does to it.
    pub(super) fn listen(&mut self, setting: Setting) {
        (self.nearness, self.side) = self.sound.heard_in(setting);
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.played).add(self.sound.data.pitch).add(self.is_held).add(self.stop.is_some());
    }
}

impl Sound {
    /// The same sound with no place, as it is heard now.
    pub(crate) fn fixed_in(self, setting: Setting) -> Self {
        let (nearness, side) = self.heard_in(setting);
        let (volume, pan) = (self.data.volume * nearness, self.data.pan + side);
        let mut fixed = self.volume(volume).pan(pan);
        fixed.data.place = Place::Everywhere;
        fixed
    }

    /// What its place multiplies its volume by, and adds to its pan.
    fn heard_in(&self, Setting { view, owner }: Setting) -> (f32, f32) {
        let offset = match (self.data.place, owner) {
            (Place::At(place), _) | (Place::Owner, Some(place)) => place - view.center(),
            _ => return (1.0, 0.0),
        };
        let distance = offset.length() / self.data.range.unwrap_or(view.width);
        let nearness = super::within((1.0 - distance) / (1.0 - NEARBY), 0.0, 1.0, 0.0);
        // Squared, so that it dies away evenly to the ear.
        (nearness * nearness, WIDEST_PAN * pan_of(2.0 * offset.x / view.width))
    }
}
