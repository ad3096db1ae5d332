//! The controllers of one MIDI channel.

/// No registered parameter is chosen.
const NO_PARAMETER: [u8; 2] = [127, 127];
const BEND_RANGE: [u8; 2] = [0, 0];

/// Values are as MIDI gives them, from 0 to 127, unless they say otherwise.
#[derive(Clone, Copy)]
pub struct Channel {
    pub program: u8,
    /// From -1 to 1.
    pub bend: f32,
    pub is_sustained: bool,
    volume: u8,
    expression: u8,
    pan: u8,
    modulation: u8,
    reverb: u8,
    /// Semitones and cents.
    bend_range: [u8; 2],
    /// What data entry sets.
    parameter: [u8; 2],
}

/// What a channel's controllers do to its notes.
#[derive(Clone, Copy)]
pub struct Shape {
    pub gain: f32,
    /// From -1 to 1.
    pub pan: f32,
    /// In semitones.
    pub bend: f32,
    /// In semitones either way.
    pub vibrato: f32,
    /// The share that goes to the reverb.
    pub reverb: f32,
}

impl Channel {
    /// As General MIDI starts it.
    pub const NEW: Self = Self {
        program: 0,
        bend: 0.0,
        is_sustained: false,
        volume: 100,
        expression: 127,
        pan: 64,
        modulation: 0,
        reverb: 40,
        bend_range: [2, 0],
        parameter: NO_PARAMETER,
    };

    pub fn control(&mut self, controller: u8, value: u8) {
        match controller {
            1 => self.modulation = value,
            6 if self.parameter == BEND_RANGE => self.bend_range = [value, 0],
            38 if self.parameter == BEND_RANGE => self.bend_range[1] = value,
            7 => self.volume = value,
            10 => self.pan = value,
            11 => self.expression = value,
            64 => self.is_sustained = value >= 64,
            91 => self.reverb = value,
            // Data entry is now for some maker's own parameter.
            98 | 99 => self.parameter = NO_PARAMETER,
            100 => self.parameter[1] = value,
            101 => self.parameter[0] = value,
            // "Reset all controllers", which by the standard leaves these alone.
            121 => {
                let Self { program, volume, pan, reverb, bend_range, .. } = *self;
                *self = Self { program, volume, pan, reverb, bend_range, ..Self::NEW };
            }
            _ => {}
        }
    }

    pub fn shape(&self) -> Shape {
        let [semitones, cents] = self.bend_range.map(f32::from);
        Shape {
            gain: (share(self.volume) * share(self.expression)).powi(2),
            pan: ((f32::from(self.pan) - 64.0) / 63.0).max(-1.0),
            bend: self.bend * (semitones + cents / 100.0),
            vibrato: 0.5 * share(self.modulation),
            reverb: share(self.reverb),
        }
    }
}

/// A MIDI value as 0 to 1.
pub fn share(value: u8) -> f32 {
    f32::from(value) / 127.0
}
