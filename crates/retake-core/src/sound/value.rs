//! One sound: where it comes from, and how it is to be played.

use super::within;
use std::{fmt, sync::Arc};

/// Something to hear: a built-in effect, a tone, or a WAV, Ogg, MP3, FLAC or MIDI file.
/// It is cheap to clone, and can be a constant: `const PING: Sound = Sound::BLIP.pitch(2.0);`
#[derive(Clone, PartialEq)]
pub struct Sound {
    origin: Origin,
    volume: f32,
    pitch: f32,
    pan: f32,
}

macro_rules! effects {
    ($($(#[$doc:meta])* $constant:ident = $variant:ident $name:literal,)+) => {
        /// Which built-in effect a sound is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Effect {
            $($(#[$doc])* $variant,)+
        }

        impl Effect {
            /// Every built-in effect, as a sound.
            pub const SOUNDS: &[Sound] = &[$(Sound::$constant,)+];

            const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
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
    ALARM = Alarm "alarm",
    /// A short beep.
    BLIP = Blip "blip",
    /// A ball coming off a wall.
    BOUNCE = Bounce "bounce",
    /// A dry tick, for buttons and footsteps.
    CLICK = Click "click",
    /// Two bright notes, for picking something up.
    COIN = Coin "coin",
    /// A low buzz, for a move that is not allowed.
    DENY = Deny "deny",
    /// A blast that rumbles away.
    EXPLOSION = Explosion "explosion",
    /// A blow that lands.
    HIT = Hit "hit",
    /// A rising note.
    JUMP = Jump "jump",
    /// A falling zap.
    LASER = Laser "laser",
    /// A sad little tune.
    LOSE = Lose "lose",
    /// A bubble bursting.
    POP = Pop "pop",
    /// A quick run of rising notes.
    POWER_UP = PowerUp "power_up",
    /// Two soft notes, for choosing from a menu.
    SELECT = Select "select",
    /// Something heavy landing.
    THUD = Thud "thud",
    /// A rush of air.
    WHOOSH = Whoosh "whoosh",
    /// A little fanfare.
    WIN = Win "win",
}

impl Sound {
    const fn new(origin: Origin) -> Self {
        Self { origin, volume: 1.0, pitch: 1.0, pan: 0.0 }
    }

    /// From the contents of a file. Sounds with the same contents are the same, whatever their names.
    #[doc(hidden)]
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let id = (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes));
        Self::new(Origin::File(SoundFile { name: name.into(), bytes: bytes.into(), id }))
    }

    /// A pure note of 20 to 20,000 hertz that lasts up to a minute. The A above middle C is 440.
    pub const fn tone(hertz: f32, seconds: f32) -> Self {
        let hertz = within(hertz, 20.0, 20_000.0, 440.0);
        Self::new(Origin::Tone { hertz, seconds: within(seconds, 0.0, 60.0, 0.0) })
    }

    /// How loud it is: 0 is silent, 1 is as it was made, and 4 is the most.
    #[must_use]
    pub const fn volume(mut self, volume: f32) -> Self {
        self.volume = within(volume, 0.0, 4.0, 0.0);
        self
    }

    /// How fast it plays, from 1/8 to 8. At 2 it is an octave higher and half as long.
    #[must_use]
    pub const fn pitch(mut self, pitch: f32) -> Self {
        self.pitch = within(pitch, 0.125, 8.0, 1.0);
        self
    }

    /// Where it comes from: -1 is left, 0 is the middle, and 1 is right.
    #[must_use]
    pub const fn pan(mut self, pan: f32) -> Self {
        self.pan = within(pan, -1.0, 1.0, 0.0);
        self
    }

    /// The file's name, `"tone"`, or a built-in effect's name in lower case, such as `"power_up"`.
    pub fn name(&self) -> &str {
        match &self.origin {
            Origin::Effect(effect) => effect.name(),
            Origin::Tone { .. } => "tone",
            Origin::File(file) => &file.name,
        }
    }

    /// Whether the two differ only in volume, pitch or pan.
    pub(super) fn shares_origin(&self, other: &Self) -> bool {
        self.origin == other.origin
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.origin {
            Origin::Effect(effect) => write!(f, "Sound::{}", effect.name().to_uppercase())?,
            Origin::Tone { hertz, seconds } => write!(f, "Sound::tone({hertz:?}, {seconds:?})")?,
            Origin::File(_) => write!(f, "Sound({:?})", self.name())?,
        }
        [("volume", self.volume, 1.0), ("pitch", self.pitch, 1.0), ("pan", self.pan, 0.0)]
            .into_iter()
            .filter(|(_, value, usual)| value != usual)
            .try_for_each(|(setting, value, _)| write!(f, ".{setting}({value:?})"))
    }
}

/// Where a sound's samples come from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// A built-in effect.
    Effect(Effect),
    /// A pure note.
    Tone {
        /// Its frequency.
        hertz: f32,
        /// Its length.
        seconds: f32,
    },
    /// A file, not yet checked.
    File(SoundFile),
}

/// The contents of a sound file.
#[derive(Clone)]
pub struct SoundFile {
    name: Arc<str>,
    /// The whole file.
    pub bytes: Arc<[u8]>,
    /// The same for files with the same contents.
    pub id: u64,
}

impl PartialEq for SoundFile {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// A sound as the mixer needs it. Every number is finite and within its range.
#[derive(Clone, Copy)]
pub struct SoundData<'a> {
    /// Where its samples come from.
    pub origin: &'a Origin,
    /// See [`Sound::volume`].
    pub volume: f32,
    /// See [`Sound::pitch`].
    pub pitch: f32,
    /// See [`Sound::pan`].
    pub pan: f32,
}

impl<'a> SoundData<'a> {
    /// Opens a sound.
    pub fn of(sound: &'a Sound) -> Self {
        Self { origin: &sound.origin, volume: sound.volume, pitch: sound.pitch, pan: sound.pan }
    }
}
