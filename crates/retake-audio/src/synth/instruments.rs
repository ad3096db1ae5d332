//! The General MIDI instruments: one for each family of eight programs, and a few more for
//! programs that are unlike the rest of their family.

use super::wavetable::Spectrum::{Falling, Listed, Plucked, Resonant};
use super::wavetable::{Spectrum, Wave};

/// Times are in seconds; those of a decay are how long it takes to fall by a factor of e.
pub struct Instrument {
    pub(super) wave: Wave,
    pub(super) level: f32,
    pub(super) attack: f32,
    /// At middle C. Higher notes die sooner.
    pub(super) decay: f32,
    /// The level that the decay settles at, from 0 to 1.
    pub(super) sustain: f32,
    pub(super) release: f32,
    /// From 0 to 1, at first and in the end, and the time between.
    pub(super) brightness: [f32; 3],
    pub(super) extra: Extra,
    /// In semitones either way.
    pub(super) vibrato: f32,
}

/// What sounds beside the main wave.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    None,
    /// The same wave, sharper by so many cents.
    Chorus {
        cents: f32,
        level: f32,
    },
    /// A sine at some multiple of the pitch, which dies away.
    Chime {
        ratio: f32,
        level: f32,
        decay: f32,
    },
    /// Noise around some multiple of the pitch.
    Breath {
        ratio: f32,
        level: f32,
    },
}

/// An instrument whose notes die away.
const fn struck(spectrum: Spectrum, decay: f32, release: f32) -> Instrument {
    Instrument {
        wave: Wave::new(spectrum),
        level: 1.3,
        attack: 0.002,
        decay,
        sustain: 0.0,
        release,
        brightness: [1.0, 0.1, decay / 2.0],
        extra: Extra::None,
        vibrato: 0.0,
    }
}

/// An instrument whose notes last as long as they are held.
const fn held(spectrum: Spectrum, attack: f32, release: f32) -> Instrument {
    let mut instrument = struck(spectrum, 0.3, release).level(0.85).brightness(0.8, 0.8, 1.0);
    (instrument.attack, instrument.sustain) = (attack, 0.8);
    instrument
}

impl Instrument {
    /// The instrument for a program, from 0 to 127.
    pub fn of(program: u8) -> &'static Self {
        match program {
            4 | 5 => &ELECTRIC_PIANO,
            6 | 7 => &HARPSICHORD,
            0..=7 => &PIANO,
            12 | 13 | 108 => &MARIMBA,
            8..=15 => &BELL,
            16..=23 => &ORGAN,
            29 | 30 => &DISTORTED_GUITAR,
            24..=31 => &GUITAR,
            38 | 39 => &SYNTH_BASS,
            32..=39 => &BASS,
            45 | 46 => &HARP,
            47 | 116..=118 => &TIMPANI,
            40..=47 | 110 => &VIOLIN,
            52..=54 => &CHOIR,
            48..=55 => &ENSEMBLE,
            56..=63 => &BRASS,
            64..=71 | 109 | 111 => &REED,
            72..=79 => &FLUTE,
            80 => &SQUARE_LEAD,
            81..=87 => &SAW_LEAD,
            88..=95 => &PAD,
            96..=103 => &CRYSTAL,
            104..=111 => &SITAR,
            112..=118 => &STEEL_DRUM,
            _ => &SURF,
        }
    }

    const fn level(mut self, level: f32) -> Self {
        self.level = level;
        self
    }

    const fn brightness(mut self, first: f32, last: f32, time: f32) -> Self {
        self.brightness = [first, last, time];
        self
    }

    const fn vibrato(mut self, semitones: f32) -> Self {
        self.vibrato = semitones;
        self
    }

    const fn chorus(mut self, cents: f32, level: f32) -> Self {
        self.extra = Extra::Chorus { cents, level };
        self
    }

    const fn chime(mut self, ratio: f32, level: f32, decay: f32) -> Self {
        self.extra = Extra::Chime { ratio, level, decay };
        self
    }

    const fn breath(mut self, ratio: f32, level: f32) -> Self {
        self.extra = Extra::Breath { ratio, level };
        self
    }
}

const SAW: Spectrum = Falling { slope: 1.0, even: 1.0 };

static PIANO: Instrument = struck(Plucked { slope: 1.7, at: 0.13 }, 1.1, 0.07).chorus(2.0, 0.3);
static ELECTRIC_PIANO: Instrument =
    struck(Listed(&[1.0, 0.4, 0.12, 0.08]), 1.3, 0.08).chime(7.0, 0.12, 0.1);
static HARPSICHORD: Instrument =
    struck(Plucked { slope: 1.1, at: 0.09 }, 0.7, 0.04).brightness(1.0, 0.6, 0.4).level(1.0);
static BELL: Instrument =
    struck(Listed(&[1.0, 0.05, 0.0, 0.3]), 1.0, 0.3).chime(5.4, 0.25, 0.15).level(1.1);
static MARIMBA: Instrument = struck(Listed(&[1.0]), 0.25, 0.15).chime(3.93, 0.5, 0.04);
static ORGAN: Instrument =
    held(Listed(&[1.0, 0.8, 0.6, 0.4, 0.0, 0.25, 0.0, 0.2]), 0.006, 0.025).chorus(7.0, 0.25);
static GUITAR: Instrument = struck(Plucked { slope: 1.5, at: 0.22 }, 0.75, 0.05);
static DISTORTED_GUITAR: Instrument =
    held(Resonant { around: 6.0, even: 0.55 }, 0.004, 0.04).chorus(9.0, 0.4).level(0.75);
static BASS: Instrument =
    struck(Plucked { slope: 1.8, at: 0.27 }, 0.7, 0.03).brightness(1.0, 0.25, 0.15).level(1.5);
static SYNTH_BASS: Instrument = held(SAW, 0.003, 0.02).brightness(1.0, 0.12, 0.09).level(1.35);
static VIOLIN: Instrument = held(Resonant { around: 4.0, even: 1.0 }, 0.05, 0.08).vibrato(0.13);
static HARP: Instrument = struck(Plucked { slope: 2.0, at: 0.38 }, 0.45, 0.25);
static TIMPANI: Instrument =
    struck(Listed(&[1.0, 0.3, 0.1]), 0.25, 0.25).chime(1.5, 0.6, 0.25).level(1.5);
static ENSEMBLE: Instrument =
    held(SAW, 0.09, 0.16).brightness(0.3, 0.6, 0.2).chorus(11.0, 0.6).vibrato(0.04).level(0.7);
static CHOIR: Instrument =
    held(Listed(&[1.0, 0.7, 0.8, 0.2, 0.06, 0.04, 0.08, 0.1, 0.05]), 0.1, 0.16)
        .chorus(9.0, 0.5)
        .vibrato(0.08)
        .level(0.75);
static BRASS: Instrument =
    held(Resonant { around: 2.5, even: 1.0 }, 0.025, 0.05).brightness(0.0, 1.0, 0.05).vibrato(0.03);
static REED: Instrument =
    held(Resonant { around: 3.0, even: 0.3 }, 0.02, 0.04).breath(6.0, 0.04).vibrato(0.06);
static FLUTE: Instrument =
    held(Listed(&[1.0, 0.25, 0.1, 0.03]), 0.04, 0.06).breath(2.0, 0.09).vibrato(0.1).level(1.0);
static SQUARE_LEAD: Instrument =
    held(Falling { slope: 1.0, even: 0.0 }, 0.004, 0.035).vibrato(0.08).level(0.75);
static SAW_LEAD: Instrument =
    held(SAW, 0.004, 0.045).brightness(1.0, 0.7, 0.2).chorus(8.0, 0.45).vibrato(0.1).level(0.8);
static PAD: Instrument = held(Falling { slope: 1.3, even: 0.7 }, 0.3, 0.35)
    .brightness(0.0, 0.5, 0.8)
    .chorus(13.0, 0.6)
    .level(0.75);
static CRYSTAL: Instrument = held(Listed(&[1.0, 0.1, 0.4, 0.0, 0.25, 0.0, 0.0, 0.15]), 0.015, 0.4)
    .brightness(1.0, 0.2, 0.7)
    .chime(4.02, 0.4, 0.6)
    .level(0.7);
static SITAR: Instrument = struck(Resonant { around: 9.0, even: 1.0 }, 0.55, 0.12)
    .brightness(1.0, 0.7, 0.3)
    .chorus(4.0, 0.3);
static STEEL_DRUM: Instrument =
    struck(Listed(&[1.0, 0.7, 0.3, 0.15]), 0.3, 0.15).chime(2.76, 0.35, 0.12);
static SURF: Instrument = held(Listed(&[1.0]), 0.12, 0.25).breath(3.0, 8.0).level(0.1);
