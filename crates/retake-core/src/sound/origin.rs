//! Where a sound's samples come from.

use super::{SAMPLE_RATE, Sound, SoundFile, SynthData};
use std::sync::Arc;

/// Where a sound's samples come from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// A built-in effect.
    Effect(Effect),
    /// An effect of the game's own, with its name.
    Synth(&'static str, SynthData),
    /// A file, or samples that the game has made.
    File(Arc<SoundFile>),
}

impl Origin {
    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        match self {
            Self::File(file) => file.sample_rate,
            _ => SAMPLE_RATE,
        }
    }

    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        match self {
            Self::Effect(effect) => self.frame_at(effect.seconds()),
            Self::Synth(_, synth) => self.frame_at(synth.seconds).max(1),
            Self::File(file) => file.frames,
        }
    }

    /// The nearest frame to a time.
    pub(super) fn frame_at(&self, seconds: f32) -> u64 {
        (f64::from(seconds) * f64::from(self.sample_rate())).round() as u64
    }

    pub(super) fn seconds_at(&self, frame: u64) -> f64 {
        frame as f64 / f64::from(self.sample_rate())
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds_at(self.frames())
    }
}

macro_rules! effects {
    ($($(#[$doc:meta])* $constant:ident = $variant:ident $name:literal $seconds:literal,)+) => {
        /// Which built-in effect a sound is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Effect {
            $($(#[$doc])* $variant,)+
        }

        impl Effect {
            /// Every built-in effect, as a sound.
            pub const SOUNDS: &[Sound] = &[$(Sound::$constant,)+];

            pub(super) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            const fn seconds(self) -> f32 {
                match self {
                    $(Self::$variant => $seconds,)+
                }
            }
        }

        impl Sound {
            $($(#[$doc])* pub const $constant: Self = Self::new(Origin::Effect(Effect::$variant));)+
        }
    };
}

effects! {
    /// Two warning notes, twice over.
    ALARM = Alarm "alarm" 0.6,
    /// A short beep.
    BLIP = Blip "blip" 0.07,
    /// A ball coming off a wall.
    BOUNCE = Bounce "bounce" 0.13,
    /// A dry tick, for buttons and footsteps.
    CLICK = Click "click" 0.025,
    /// Two bright notes, for picking something up.
    COIN = Coin "coin" 0.37,
    /// A low buzz, for a move that is not allowed.
    DENY = Deny "deny" 0.32,
    /// A blast that rumbles away.
    EXPLOSION = Explosion "explosion" 1.0,
    /// A blow that lands.
    HIT = Hit "hit" 0.14,
    /// A rising note.
    JUMP = Jump "jump" 0.22,
    /// A falling zap.
    LASER = Laser "laser" 0.2,
    /// A sad little tune.
    LOSE = Lose "lose" 1.52,
    /// A bubble bursting.
    POP = Pop "pop" 0.07,
    /// A quick run of rising notes.
    POWER_UP = PowerUp "power_up" 0.57,
    /// Two soft notes, for choosing from a menu.
    SELECT = Select "select" 0.22,
    /// Something heavy landing.
    THUD = Thud "thud" 0.22,
    /// A rush of air.
    WHOOSH = Whoosh "whoosh" 0.4,
    /// A little fanfare.
    WIN = Win "win" 1.25,
}
