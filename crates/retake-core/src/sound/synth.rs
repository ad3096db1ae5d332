//! The recipe of a retro effect.

use super::{hertz_of, within};

/// In seconds.
const LONGEST: f32 = 60.0;
/// Seconds that a start or an end takes at least, so that it does not click.
const QUICKEST: f32 = 0.005;

/// The recipe of a retro effect, for [`Sound::synth`](super::Sound::synth): a wave, and how it changes.
/// Frequencies are from 20 to 20,000 hertz, and times up to a minute.
///
/// Looped, it swells once and then holds its level; its slide and its jump repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a recipe does nothing until it is given to `Sound::synth`"]
pub struct Synth(pub(super) SynthData);

/// A recipe as the mixer needs it. Every number is within its range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is set by the method of `Synth` with its name")]
pub struct SynthData {
    pub waveform: Waveform,
    pub hertz: f32,
    pub seconds: f32,
    pub attack: f32,
    pub decay: f32,
    pub slide: f32,
    /// A ratio, and seconds.
    pub jump: (f32, f32),
    /// Semitones, and hertz.
    pub vibrato: (f32, f32),
    pub duty: f32,
    /// At its start and at its end.
    pub low_pass: Option<(f32, f32)>,
}

macro_rules! waveforms {
    ($($(#[$doc:meta])+ $method:ident: $variant:ident,)+) => {
        /// The shape of a [`Synth`]'s wave.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Waveform {
            $($(#[$doc])+ $variant,)+
        }

        impl Synth {$(
            $(#[$doc])+
            pub const fn $method(hertz: f32, seconds: f32) -> Self {
                Self::new(Waveform::$variant, hertz_of(hertz), time_of(seconds, 0.0))
            }
        )+}
    };
}

waveforms! {
    /// A pure note.
    sine: Sine,
    /// A soft note, as of a flute.
    triangle: Triangle,
    /// A hollow beep.
    square: Square,
    /// A buzz.
    saw: Saw,
    /// A hiss of all that is below a frequency. A low one rumbles.
    noise: Noise,
}

const fn time_of(seconds: f32, least: f32) -> f32 {
    within(seconds, least, LONGEST, least)
}

impl Synth {
    const fn new(waveform: Waveform, hertz: f32, seconds: f32) -> Self {
        Self(SynthData {
            waveform,
            hertz,
            seconds,
            attack: QUICKEST,
            decay: QUICKEST,
            slide: hertz,
            jump: (1.0, 0.0),
            vibrato: (0.0, 0.0),
            duty: 0.5,
            low_pass: None,
        })
    }

    /// It swells for its first so many seconds.
    pub const fn attack(mut self, seconds: f32) -> Self {
        self.0.attack = time_of(seconds, QUICKEST);
        self
    }

    /// It dies away over its last so many seconds.
    pub const fn decay(mut self, seconds: f32) -> Self {
        self.0.decay = time_of(seconds, QUICKEST);
        self
    }

    /// It glides to another frequency, which it reaches at its end.
    pub const fn slide(mut self, hertz: f32) -> Self {
        self.0.slide = hertz_of(hertz);
        self
    }

    /// After so many seconds its frequency is multiplied by a ratio from 1/8 to 8, as a coin's is.
    pub const fn jump(mut self, ratio: f32, after_seconds: f32) -> Self {
        self.0.jump = (super::pitch_of(ratio), time_of(after_seconds, 0.0));
        self
    }

    /// It wavers by up to 24 semitones either way, up to 100 times a second.
    pub const fn vibrato(mut self, semitones: f32, hertz: f32) -> Self {
        self.0.vibrato = (within(semitones, 0.0, 24.0, 0.0), within(hertz, 0.0, 100.0, 0.0));
        self
    }

    /// For a square wave, the share of each cycle that is high: 0.5 is hollow, and 0.1 is thin.
    pub const fn duty(mut self, share: f32) -> Self {
        self.0.duty = within(share, 0.02, 0.98, 0.5);
        self
    }

    /// Dulls all that is above a frequency, which glides from `start` to `end`.
    pub const fn low_pass(mut self, start: f32, end: f32) -> Self {
        self.0.low_pass = Some((hertz_of(start), hertz_of(end)));
        self
    }
}
